"""Explain a refusal in the reader's language, down to the words and causes inside it."""

from collections.abc import Callable

from flask_babel import gettext as _
from flask_babel import pgettext
from marshmallow.validate import Length, OneOf, Range

from mus.rules.refusal import Refusal
from mus.schemas.causes import Cause, Invalid
from mus.schemas.fields import CONTROL_CHARACTERS
from mus.web.common import titles
from mus.web.i18n import languages, words


def explain(refusal: Refusal) -> str:
    sentence = _translated(refusal)
    return sentence[:1].upper() + sentence[1:] + ("" if sentence.endswith((".", "?")) else ".")


def _translated(refusal: Refusal) -> str:
    params, cause = dict(refusal.params), refusal.__cause__
    # English sentences are written around the codes: "seat 2 cannot bet in pares".
    if languages.current() != "en":
        params |= {k: _in_words(k, v) for k, v in params.items() if isinstance(v, str)}
    if "cause" in params and isinstance(cause, Refusal):
        params["cause"] = _translated(cause)
    if isinstance(refusal, Invalid):
        params["causes"] = " ".join(dict.fromkeys(map(_labelled, refusal.causes)))
    return str(_(refusal.template).format(**params))


def _in_words(param: str, value: str) -> str:
    vocabulary = _VOCABULARIES.get(param, dict)()
    return ", ".join(vocabulary.get(code, code) for code in value.split(", "))


def _labelled(cause: Cause) -> str:
    label = _labels().get(cause.field, cause.field)
    return f"{label}: {_complaint(cause)}" if label else _complaint(cause)


def _complaint(cause: Cause) -> str:
    if cause.missing:
        return str(_("This is needed."))
    if cause.message == CONTROL_CHARACTERS:
        return str(_("Remove the invisible control characters."))
    match cause.constraint:
        case Length(min=int(least), max=int(most)):
            return str(_("The length must be from %(least)s to %(most)s.", least=least, most=most))
        case Range(min=int(least), max=int(most)):
            return str(_("It must be from %(least)s to %(most)s.", least=least, most=most))
        case OneOf():
            return str(_("Choose one of those on offer."))
    if languages.current() == "en" or _(cause.message) != cause.message:
        return str(_(cause.message))
    return str(_("This cannot be used."))


def _labels() -> dict[str, str]:
    return {
        "name": _("Name"),
        "players": _("Players"),
        "player_names": _("Players"),
        "club": _("Club"),
        "reason": _("Reason"),
        "stones": _("Stones"),
        "games": _("Games"),
        "vacas": _("Vacas"),
        "table": _("Table"),
        "tables": _("Tables in the room"),
        "pairs": _("Pairs"),
        "groups": _("Groups"),
        "target": _("Stones to win a game"),
        "games_to_win": _("Games to win"),
        "vacas_to_win": _("Vacas to win"),
        "min_bet": _("Smallest bet"),
        "min_discard": _("Fewest cards thrown"),
        "signals": _("Signals"),
        "url": _("Address to call"),
        "events": _("When"),
    }


def _moves() -> dict[str, str]:
    return {
        "mus": pgettext("move", "mus"),
        "cut": pgettext("move", "cut"),
        "discard": pgettext("move", "discard"),
        "declare": pgettext("move", "declare"),
        "pass": pgettext("move", "pass"),
        "bet": pgettext("move", "bet"),
        "raise": pgettext("move", "raise"),
        "ordago": pgettext("move", "órdago"),
        "accept": pgettext("move", "accept"),
        "decline": pgettext("move", "decline"),
        "signal": pgettext("move", "signal"),
        "look": pgettext("move", "look"),
        "deal": pgettext("move", "deal"),
        "show": pgettext("move", "show"),
        "undo": pgettext("move", "undo"),
        "stones": pgettext("move", "add stones"),
        "win_game": pgettext("move", "win the game"),
    }


def _modes() -> dict[str, str]:
    return {
        "dealt": pgettext("mode", "dealt"),
        "scribed": pgettext("mode", "scribed"),
        "tally": pgettext("mode", "tally"),
    }


_VOCABULARIES: dict[str, Callable[[], dict[str, str]]] = {
    **dict.fromkeys(("phase", "actual", "round"), words.phases),
    **dict.fromkeys(("move", "moves", "what"), _moves),
    **dict.fromkeys(("meaning", "meanings"), words.meanings),
    "gestures": words.gestures,
    "mode": _modes,
    "format": titles.format_names,
}
