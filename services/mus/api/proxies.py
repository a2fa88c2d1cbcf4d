"""The caller's own address and scheme, when a trusted proxy stands in between."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mus.app.ops.settings import Networks, is_within, parse_address


class BehindProxies:
    """Middleware that believes forwarding headers only from trusted addresses.

    Werkzeug's ProxyFix counts hops, and so would believe anyone who reaches the port.
    """

    def __init__(self, application: WSGIApplication, trusted: Networks) -> None:
        self._application = application
        self._trusted = trusted

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        forwarded = "HTTP_X_FORWARDED_FOR" in environ or "HTTP_X_FORWARDED_PROTO" in environ
        if forwarded and is_within(environ.get("REMOTE_ADDR"), self._trusted):
            environ["REMOTE_ADDR"] = self._caller(environ)
            scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
            if scheme in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme
        return self._application(environ, start_response)

    def _caller(self, environ: WSGIEnvironment) -> str:
        """The rightmost address that is no trusted proxy. Any left of it could be invented."""
        caller: str = environ["REMOTE_ADDR"]
        for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            if not is_within(caller, self._trusted) or parse_address(hop) is None:
                break
            caller = hop.strip()
        return caller
