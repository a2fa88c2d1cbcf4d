"""A refusal in the reader's language, down to the words and causes inside it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from flask_babel import gettext as _
from flask_babel import pgettext
from marshmallow import ValidationError

from mus.rules.refusal import Refusal
from mus.schemas.loading import MOST_CAUSES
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
    if "causes" in params and isinstance(cause, ValidationError):
        params["causes"] = " ".join(list(dict.fromkeys(_causes(cause.messages)))[:MOST_CAUSES])
    return str(_(refusal.template).format(**params))


def _in_words(param: str, value: str) -> str:
    vocabulary = _VOCABULARIES.get(param, dict)()
    return ", ".join(vocabulary.get(code, code) for code in value.split(", "))


def _causes(messages: Any, field: str = "") -> Iterator[str]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _causes(inner, key if isinstance(key, str) and key != "_schema" else field)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _causes(inner, field)
    else:
        label = _labels().get(field, field[:40])
        yield f"{label}: {_complaint(messages)}" if label else _complaint(messages)


def _complaint(english: str) -> str:
    """marshmallow gives only finished sentences, so the bounds are read back out of them."""
    least, most = ["", "", *re.findall(r"-?\d+", english)][-2:]
    known = {
        "Missing data|Field may not be null|Needed for": _("This is needed."),
        "Length must be between": _(
            "The length must be from %(least)s to %(most)s.", least=least, most=most
        ),
        "Must be greater than .* and less": _(
            "It must be from %(least)s to %(most)s.", least=least, most=most
        ),
        "Must be one of": _("Choose one of those on offer."),
        "Must not hold control": _("Remove the invisible control characters."),
    }
    for start, sentence in known.items():
        if re.match(start, english):
            return str(sentence)
    if languages.current() == "en":
        return english
    return str(_(english) if _(english) != english else _("This cannot be used."))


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
