"""A refusal's parameters in the reader's words: names for seats, labels for options, and so on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from flask import request
from flask_babel import gettext as _
from flask_babel import pgettext

from mus.app.core.ids import match_scope
from mus.app.matches.queries import get_match
from mus.rules.refusal import Refusal, RowTexts
from mus.web.common import deck, titles
from mus.web.common.keyring import context_for
from mus.web.common.short_names import told_apart
from mus.web.i18n import words
from mus.web.i18n.labels import labels

Wording = Callable[[Any, Refusal], str]

LONGEST_QUOTE = 80

NUMBERS = frozenset(
    """a_deal a_match count deal first game games group groups least matches most n needed
    pairs places second seconds seen seq source stage stones table tables target""".split()  # noqa: SIM905
)
AS_TYPED = frozenset(
    """choices item kind label name one other players text word""".split()  # noqa: SIM905
)
"""The user's own text, or the name or keyword of a kind of file."""


def in_words(name: str, value: object, refusal: Refusal) -> str:
    """Word one parameter of a refusal, or of a refusal that caused it."""
    if (refusal.code, name) == ("duplicate_pair", "first"):
        name = "row"
    return WORDINGS[name](value, refusal) if name in WORDINGS else str(value)


def quote(source: RowTexts, row: int) -> str:
    """Quote a row. Only a file that people see numbered has its number told as well."""
    text = " ".join(source.rows.get(row, "").split())
    if not text:
        return str(pgettext("the number of a row", "%(number)s", number=row))
    text = "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    quoted = str(_("“%(text)s”", text=text))
    return f"{quoted} ({row})" if source.numbered else quoted


def _row(row: int, refusal: Refusal) -> str:
    return quote(refusal.source or RowTexts(), row)


def _player(seat: int, refusal: Refusal) -> str:
    names = refusal.players or _players_of_the_match(refusal)
    return names[seat] if seat in range(len(names)) else str(_("that player"))


def _pair(side: int, refusal: Refusal) -> str:
    return f"{_player(side, refusal)} / {_player(side + 2, refusal)}"


def _players_of_the_match(refusal: Refusal) -> Sequence[str]:
    """Name, by seat, the players of the match that the refusal, address or form names."""
    named = refusal.params.get("match") or (request.view_args or {}).get("m")
    match_id = str(named or request.form.get("match", ""))
    with suppress(Refusal):
        match = get_match(context_for(match_scope(match_id)), match_id)
        names, ids = [each.name for each in match.players], [each.id for each in match.players]
        return [name + mark for name, mark in zip(names, told_apart(names, ids), strict=True)]
    return ()


def _each(word: Callable[[str], str], separator: str = ", ") -> Wording:
    return lambda codes, _refusal: ", ".join(map(word, codes.split(separator)))


def _looked_up(vocabulary: Callable[[], dict[str, str]]) -> Wording:
    return _each(lambda code: vocabulary().get(code, code))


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
    }


WORDINGS: dict[str, Wording] = {
    **dict.fromkeys(("row", "header", "line"), _row),
    **dict.fromkeys(("seat", "turn"), _player),
    "side": _pair,
    **dict.fromkeys(("phase", "actual", "round"), _looked_up(words.phases)),
    **dict.fromkeys(("move", "moves"), _looked_up(_moves)),
    **dict.fromkeys(("field", "option", "options"), _looked_up(labels)),
    **dict.fromkeys(("card", "cards"), _each(deck.card_name, " ")),
    "preset": _looked_up(words.presets),
    "format": _looked_up(titles.format_names),
    "gestures": _each(words.gesture),
    "meaning": _each(words.meaning),
}
