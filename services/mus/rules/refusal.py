"""Refusals: a stable code, and a sentence with parameters that can be translated."""


class Refusal(Exception):
    """The request is invalid or against the rules.

    `template` is always a literal at the place of the refusal, because it is also the key
    under which translations are looked up.
    """

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.template = template
        self.params = params

    @property
    def detail(self) -> str:
        return self.template.format(**self.params)

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The input cannot be read at all."""


class Unauthenticated(Refusal):
    """A token is needed, or the one given is not valid."""


class Forbidden(Refusal):
    """The caller's token does not allow this."""


class NotFound(Refusal):
    """No such thing exists."""


class Conflict(Refusal):
    """The request might be fine, but not as things stand."""


class TooLarge(Refusal):
    """The input is past a stated limit."""


class TooFrequent(Refusal):
    """The caller is past a stated rate."""


class Unavailable(Refusal):
    """The service cannot answer just now; the same request may work later."""
