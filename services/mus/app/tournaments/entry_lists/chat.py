"""Read a list of one pair a line, as it is typed in a chat."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from mus.app.tournaments.entry_lists.cells import (
    is_blank,
    mostly,
    stands_apart,
    tidy,
    without_contacts,
)
from mus.app.tournaments.entry_lists.delimited import Line
from mus.app.tournaments.entry_lists.entries import Findings, ListedPair, Skip, entry_of
from mus.app.tournaments.entry_lists.joiners import split_players, splits
from mus.app.tournaments.entry_lists.wording import is_comment, is_personal, is_remark, is_title
from mus.rules.refusal import Refusal

_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{2,4})?"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
_STAMP = rf"(?:{_DATE},?\s{_TIME}|{_TIME},?\s{_DATE})"
# Without a sender, the line is the chat program's own: "Ana joined".
_MESSAGE = re.compile(
    rf"\u200e?(?:\[(?:{_STAMP}|{_TIME})\]|{_STAMP}\s-)\s(?:[^:]{{1,80}}:(?:\s|$)|.*)", re.IGNORECASE
)
_MARKER = re.compile(
    r"""(?:(?:pareja|pair|team|equipo|bikotea?|[ée]quipe|paire|lag|par|n[º°o]\.?)\ ?)
        (?P<labelled>\d{1,4})\ ?[.):–-]+\ ?
    | [(#]?(?P<number>\d{1,4})(?:\ufe0f?\u20e3\ ?|\ ?[.):ºª°–-]+(?!\d)\ ?|\ (?=\D)|$)
    | [-–—*•·‣◦▪>+]+\ ?(?!\d[+])""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADER = re.compile(r"([^\W\d]{3,}) ?1\W+(?:\w+ )?\1 ?2", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<!\w)([*_])(\S(?:[^*_]*\S)?)\1(?!\w)")


class _Item(Struct, frozen=True):
    row: int
    name: str
    players: str
    marker: str | None
    """Its number, or "" for a bullet."""

    @property
    def is_pair(self) -> bool:
        return self.marker is not None or (splits(self.players) and not is_title(self.players))


def without_senders(lines: Sequence[Line]) -> list[Line]:
    """Drop the time and sender that WhatsApp puts before each message."""
    return [
        (number, line[found.end() :] if (found := _MESSAGE.match(line)) else line)
        for number, line in lines
    ]


def without_marker(text: str) -> str:
    return _unmarked(text)[1]


def read_lines(lines: Sequence[Line]) -> Findings:
    findings = Findings()
    items = []
    for number, line in lines:
        text = tidy(line.replace("\t", " ; " if re.search(r"[^\W\d]\s*\t\s*\w", line) else " "))
        item = _item(number, text)
        if is_comment(text):
            findings.skipped[number] = "comment"
        elif item.name or not is_blank(item.players):
            items.append(item)
        elif text:
            findings.skipped[number] = "no_players"
    items = _with_hyphens_as_joiners(items)
    findings.skipped |= _header(items)
    items = [item for item in items if item.row not in findings.skipped]
    findings.skipped |= _surroundings(items)
    items = [item for item in items if item.row not in findings.skipped]
    findings.entries = [_entry(item) for item in items]
    _refuse_chatter(items, findings.entries)
    return findings


def _item(row: int, text: str) -> _Item:
    marker, text = _unmarked(without_contacts(_EMPHASIS.sub(r"\2", text)))
    text = without_emoji(text).rstrip(" ,;")
    if re.search(r"[^\W\d]{3}\.$", text):
        text = text[:-1]  # The sentence's full stop, not an initial's.
    name, colon, players = text.partition(":")
    if not colon or not players or players[0].isdigit():
        return _Item(row, "", text, marker)
    return _Item(row, name.strip(), players.strip(), marker)


def _unmarked(text: str) -> tuple[str | None, str]:
    bare = without_emoji(text)
    if found := _MARKER.match(bare):
        return found["labelled"] or found["number"] or "", bare[found.end() :]
    return None, bare


def without_emoji(text: str) -> str:
    pictures = {letter for letter in text if unicodedata.category(letter) in ("So", "Sk")}
    return text.strip("".join(pictures) + " \ufe0f\u200d")


def _with_hyphens_as_joiners(items: list[_Item]) -> list[_Item]:
    """Read "Jon-Ane" as two players if most lines are like it; else it is a "Jean-Pierre"."""
    joined = {item.row for item in items if item.players.count("-") == 1}
    joined -= {item.row for item in items if splits(item.players)}
    if len(joined) < 2 or not mostly(item.row in joined for item in items):
        return items
    return [
        _Item(item.row, item.name, item.players.replace("-", ";"), item.marker)
        if item.row in joined
        else item
        for item in items
    ]


def _header(items: list[_Item]) -> dict[int, Skip]:
    """Find a header such as "Jugador 1 y Jugador 2", unless the players have such names too."""
    headers = [item for item in items if _HEADER.fullmatch(item.players)]
    numbered = mostly(item.players[-1:].isdigit() for item in items if item not in headers[:1])
    return {headers[0].row: "header"} if headers and not numbered else {}


def _surroundings(items: list[_Item]) -> dict[int, Skip]:
    """Find the titles above the pairs and the remarks below. No line between is skipped."""
    pairs = [item for item in items if item.is_pair]
    if not pairs:
        return {item.row: "title" for item in items if _is_remark(item)}
    marked = [item for item in pairs if item.marker is not None]
    counted = bool(marked) and marked[0].marker == "1"
    listed = mostly(item.marker is not None for item in pairs)
    skipped: dict[int, Skip] = {}
    for at, item in enumerate(items):
        apart = stands_apart([one.row for one in items[at : at + 3]])
        above_pairs = item.row < pairs[0].row and (listed or apart or _is_remark(item))
        above_number_one = counted and listed and item.row < marked[0].row
        if above_pairs or (above_number_one and not _names_people(item)):
            skipped[item.row] = "title"
        elif item.row > pairs[-1].row and _is_remark(item):
            skipped[item.row] = "footer"
    return skipped


def _is_remark(item: _Item) -> bool:
    return is_remark(f"{item.name} {item.players}")


def _names_people(item: _Item) -> bool:
    try:
        return all(map(is_personal, split_players(item.players, item.row))) and not _is_remark(item)
    except Refusal:
        return False


def _entry(item: _Item) -> ListedPair:
    first, second = split_players(item.players, item.row)
    if second.endswith((")", "]")) and not first.endswith((")", "]")):
        raise Refusal(
            "ambiguous_row",
            "row {row} ends in brackets, which may hold a name, a club or a remark: "
            "remove them, or put the pair's name first, with a colon",
            row=item.row,
        )
    return entry_of(item.row, (first, second), item.name)


def _refuse_chatter(items: list[_Item], entries: list[ListedPair]) -> None:
    """Refuse an unmarked line that splits in two but names nobody, as "Gracias y suerte"."""
    personal = [all(map(is_personal, entry.players)) for entry in entries]
    if not mostly(personal):
        return
    for item, is_pair in zip(items, personal, strict=True):
        if not is_pair and item.marker is None:
            raise Refusal(
                "ambiguous_row",
                "row {row} reads like a remark: remove it, or number it if it is a pair",
                row=item.row,
            )
