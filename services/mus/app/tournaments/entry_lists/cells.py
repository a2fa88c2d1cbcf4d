"""Rows and cells, whatever file they came from, and what a cell's text looks like."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from mus.app.tournaments.entry_lists.limits import MAX_COLUMNS, MAX_NAME

UNCALCULATED = "#FORMULA!"
"""Stands for a formula whose value the workbook does not hold."""

# Chat programs and web pages leave direction marks, soft hyphens and zero-width spaces behind.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTACT = re.compile(
    r"""(?:\b(?:t[eé]l|tfn?o?|tlfn?o?|tel[eé]fono|phone|m[oó]vil|mobil|e-?mail)\b[.:]*\ ?)?
    (?: (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+
      | (?<!\w)\(?\+?\d(?:[ .()-]{0,2}\d){6,}(?!\w) )""",
    re.VERBOSE | re.IGNORECASE,
)
_PLACEHOLDERS = {"n/a", "tbd", "tba"}
_TICKS = {"x", "si", "no", "yes", "bai", "ez", "oui", "non", "ja", "nej", "ok", "true", "false"}
_PAYMENTS = {"paid", "unpaid", "pagado", "pendiente", "ordainduta", "paye", "betald", "betalt"}


class SheetRow(Struct, frozen=True):
    number: int
    """Counted from 1, empty rows included, as a spreadsheet shows it."""
    cells: tuple[str, ...]
    struck: frozenset[int] = frozenset()
    """The columns whose text is struck through."""
    hidden: bool = False

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def row_of(number: int, cells: Sequence[str]) -> SheetRow:
    return SheetRow(number, tuple(map(tidy, cells[:MAX_COLUMNS])))


def tidy(text: str) -> str:
    """Make text one evenly spaced line, and cut what is far longer than any name may be."""
    text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text[: 5 * MAX_NAME])


def folded(text: str) -> str:
    """Remove case and accents, for looking words up."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(text))


def without_contacts(text: str) -> str:
    """Drop telephone numbers and e-mail addresses, with the punctuation that set them off."""
    rest, found = _CONTACT.subn("\0", text)
    if not found:
        return text
    rest = re.sub(r"(?:[,;:–-] ?)?[(<\[]?\0[)>\]]?", " ", rest)
    return " ".join(rest.split()).strip(" ,;:/-–")


def contacts_in(text: str) -> list[str]:
    return [found.strip() for found in _CONTACT.findall(text)]


def is_blank(text: str) -> bool:
    """Whether the text is empty, or a placeholder such as a dash."""
    return not any(map(str.isalnum, text)) or text.casefold() in _PLACEHOLDERS


def is_wording(text: str) -> bool:
    """Whether it could be a name: not a number, date, amount, tick, telephone or address."""
    rest = folded(without_contacts(text))
    if rest in _TICKS or rest in _PAYMENTS or re.fullmatch(r"[\d\W]+(t[\d\W]+z?|kr|eur)", rest):
        return False
    return any(map(str.isalpha, rest))


def column_letter(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + letter)


def stands_apart(numbers: Sequence[int]) -> bool:
    """Whether the first row is set off as a title is: a gap follows it, but not the second."""
    return len(numbers) > 2 and numbers[0] + 1 < numbers[1] == numbers[2] - 1


def mostly(findings: Iterable[object]) -> bool:
    """Whether more than half are true."""
    votes = [bool(finding) for finding in findings]
    return 2 * sum(votes) > len(votes)
