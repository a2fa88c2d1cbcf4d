"""Read a list into the entry book, and write the book as a list that reads back the same."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import GRANT_PREFIX, new_id
from mus.app.core.lookup import names_in
from mus.app.core.paging import EVERYTHING, Listing
from mus.app.tournaments.duplicates import named
from mus.app.tournaments.entry_lists.cells import contacts_in, folded
from mus.app.tournaments.entry_lists.choices import ListChoices
from mus.app.tournaments.entry_lists.entries import ListedPair
from mus.app.tournaments.entry_lists.limits import MAX_NAME
from mus.app.tournaments.entry_lists.own_sheets import BOOK_COLUMNS, PAIR_COLUMNS
from mus.app.tournaments.entry_lists.own_words import meaning_of
from mus.app.tournaments.entry_lists.roster import ListReading, Roster, read_roster
from mus.app.tournaments.signups.book import EntryBook, is_pending
from mus.app.tournaments.signups.changes import list_signups
from mus.app.tournaments.signups.keeping import read_book, writing_book
from mus.app.tournaments.signups.views import BookViews, SignupView, names_key
from mus.app.tournaments.spreadsheets.downloads import Format, written
from mus.app.tournaments.spreadsheets.wording import FOR_PROGRAMS, SheetWording
from mus.app.tournaments.spreadsheets.writing import Cell
from mus.rules.refusal import Refusal, quoting

_YES = """x y s yes si bai oui ja j ok true verdadero vrai sant egia paid pagado pagada pagados
    ordainduta paye payee regle betald betalt present presente bertan narvarande bizum efectivo
    cash swish ✓ ✔ ✅ ☑"""
_NO = """n no ez non nej false falso faux falskt gezurra unpaid pending pendiente debe falta zor
    impaye obetald obetalt absent ausente ✗ ✘ ❌ ☐"""
_TICKS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_AMOUNT = re.compile(r"[€$£]? ?(\d[\d.,]*) ?(?:[€$£e]|euros?|eur|kr|sek|:-)?")
_HALF = "half"


class BookChoices(ListChoices, frozen=True, kw_only=True):
    """As for any list, and which of its columns the book is to keep."""

    contact: str | None = None
    paid: str | None = None
    present: str | None = None
    keep_contacts: bool = False
    """Whether a pasted line's telephone or address is kept."""

    @property
    def columns(self) -> dict[str, str]:
        own = {"contact": self.contact, "paid": self.paid, "present": self.present}
        return super().columns | {role: column for role, column in own.items() if column}


class _Listed(Struct, frozen=True):
    """What a list's row puts in the book, beside its players."""

    name: str | None
    club: str | None
    reserve: str | None
    seed: int | None
    group: int | None
    contact: str | None
    paid_for: int
    present: bool
    accepted: bool


class BookImport(Listing[SignupView], frozen=True, kw_only=True):
    reading: ListReading
    already_listed: list[int]
    """The rows that were skipped, since the book or the tournament has them."""


def import_signups(
    context: RequestContext,
    tournament_id: str,
    data: bytes,
    choices: BookChoices,
    *,
    dry_run: bool = False,
) -> BookImport:
    """Add every new row of a list to the book, or none."""
    roles.require_organiser(context, tournament_id)
    roster = read_roster(data, choices, alone=True)
    if dry_run:
        return _import(context, read_book(context.service, tournament_id), roster, choices)
    with writing_book(context, tournament_id) as book:
        return _import(context, book, roster, choices)


def book_file(
    context: RequestContext, tournament_id: str, kind: Format, wording: SheetWording = FOR_PROGRAMS
) -> bytes:
    """Write the book for its organiser. It holds contacts, so no copy is kept on disk."""
    book = list_signups(context, tournament_id, EVERYTHING)
    return b"".join(written("Entry book", _rows([*book.items, *book.refunds]), kind, wording))


def _rows(signups: Sequence[SignupView]) -> Iterator[list[Cell]]:
    yield [*PAIR_COLUMNS, *BOOK_COLUMNS]
    for it in signups:
        first, second = (*it.players, None, None)[:2]
        paid = "yes" if it.paid else _HALF if it.paid_for else "no"
        pair: list[Cell] = [it.name, first, second, it.club, it.seed, it.reserve, it.group]
        yield [*pair, it.contact, paid, "yes" if it.present else "no", it.status, it.partner_name]


def _import(
    context: RequestContext, book: EntryBook, roster: Roster, choices: BookChoices
) -> BookImport:
    service, added, skipped = context.service, dict[str, ListedPair](), []
    read = names_in(service, book.tournament)
    known = Counter(named(pair, read).key for pair in book.tournament.listed_pairs)
    known.update(
        names_key(it.players, it.name) for it in book.signups.values() if it.alone or is_pending(it)
    )
    for entry in roster.entries:
        if known[key := names_key(entry.players, entry.name)] > 0:
            known[key] -= 1
            skipped.append(entry.row)
            continue
        signup = book.add(new_id(GRANT_PREFIX), service.clock.now(), entry.players)
        with quoting(roster.source):
            book.change(signup.id, **asdict(_listed(entry, roster, choices, signup.shares)))
        added[signup.id] = entry
    _join_partners(book, added)
    book.move_up()
    views = BookViews(service, book)
    shown = [views.for_organiser(book[signup_id]) for signup_id in added]
    return BookImport(shown, reading=roster.reading, already_listed=skipped)


def _listed(entry: ListedPair, roster: Roster, choices: BookChoices, shares: int) -> _Listed:
    contact, paid = entry.notes.get("contact"), entry.notes.get("paid", "")
    if choices.keep_contacts and roster.reading.format == "lines":
        contact = ", ".join(contacts_in(roster.source.rows[entry.row]))
    return _Listed(
        entry.name,
        entry.club,
        entry.reserve,
        entry.seed,
        entry.group,
        contact=contact[:MAX_NAME] if contact else None,
        paid_for=1 if meaning_of(paid) == _HALF else shares * _is_ticked(paid, entry.row),
        present=_is_ticked(entry.notes.get("present", ""), entry.row),
        accepted=shares == 2 and _had_a_place(entry),
    )


def _had_a_place(entry: ListedPair) -> bool:
    return meaning_of(entry.notes.get("status", "")) in ("accepted", "entered")


def _is_ticked(cell: str, row: int) -> bool:
    """Read a yes or a no in any of the pages' languages. Any amount but zero is a yes."""
    word = folded(cell).replace("\ufe0f", "").strip(" .!")
    if amount := _AMOUNT.fullmatch(word):
        return bool(amount[1].strip("0.,"))
    if word and word not in _TICKS:
        raise Refusal(
            "unclear_tick",
            "row {row} has “{text}” where a yes or a no belongs: write one of those",
            row=row,
            text=cell[:40],
        )
    return _TICKS.get(word, False)


def _join_partners(book: EntryBook, added: dict[str, ListedPair]) -> None:
    """Pair again those who were alone, and whose rows name each other."""
    seeking: dict[tuple[str, str], str] = {}
    for signup_id, entry in added.items():
        if book[signup_id].alone and (partner := entry.notes.get("plays_with")):
            if found := seeking.pop((partner, entry.players[0]), None):
                book.join(signup_id, found)
                if _had_a_place(entry):
                    book.accept(signup_id)
            else:
                seeking[entry.players[0], partner] = signup_id
