"""The words of the sheets that are read back, in each language of the pages.

They are here, and not in the pages' catalogues, so that a sheet which somebody has kept is still
understood after a translation is reworded. Add to them; never change one.
"""

from mus.app.tournaments.entry_lists.cells import words

_LANGUAGES = ("en", "es", "eu", "fr", "sv")
_HEADINGS = {
    "pair_name": ("Pair name", "Nombre de pareja", "Bikote izena", "Nom d’équipe", "Parnamn"),
    "player1": ("Player 1", "Jugador 1", "1. jokalaria", "Joueur 1", "Spelare 1"),
    "player2": ("Player 2", "Jugador 2", "2. jokalaria", "Joueur 2", "Spelare 2"),
    "club": ("Club", "Club", "Kluba", "Club", "Klubb"),
    "seed": ("Seed", "Cabeza de serie", "Serieburua", "Tête de série", "Seedning"),
    "reserve": ("Reserve", "Suplente", "Ordezkoa", "Remplaçant", "Reserv"),
    "group": ("Group", "Grupo", "Multzoa", "Poule", "Grupp"),
    "contact": ("Contact", "Contacto", "Kontaktua", "Contact", "Kontakt"),
    "paid": ("Paid", "Pagado", "Ordainduta", "Payé", "Betalt"),
    "present": ("Present", "Presente", "Bertan", "Présent", "Närvarande"),
    "status": ("Status", "Estado", "Egoera", "État", "Status"),
    "plays_with": ("Plays with", "Juega con", "Norekin", "Joue avec", "Spelar med"),
}
_CELLS = {
    "yes": ("yes", "sí", "bai", "oui", "ja"),
    "no": ("no", "no", "ez", "non", "nej"),
    "half": ("half", "la mitad", "erdia", "la moitié", "hälften"),
    "accepted": ("accepted", "con plaza", "onartua", "acceptée", "antagen"),
    "waiting": ("waiting", "en espera", "zain", "en attente", "väntar"),
    "entered": ("entered", "inscrita", "sartua", "engagée", "inskriven"),
    "withdrawn": ("withdrawn", "retirada", "erretiratua", "retirée", "utgått"),
    "cancelled": ("cancelled", "cancelada", "ezeztatua", "annulée", "avanmäld"),
}


def headings_in(language: str) -> dict[str, str]:
    return _in(language, _HEADINGS)


def cells_in(language: str) -> dict[str, str]:
    return _in(language, _CELLS)


def column_named(heading: str) -> str | None:
    """Give the column's key, whichever language the heading is in."""
    return _COLUMNS.get(_bare(heading))


def meaning_of(cell: str) -> str | None:
    """Give the API's word for a cell, whichever language it is in."""
    return _MEANINGS.get(_bare(cell))


def _in(language: str, table: dict[str, tuple[str, str, str, str, str]]) -> dict[str, str]:
    at = _LANGUAGES.index(language)
    return {key: texts[at] for key, texts in table.items()}


def _bare(text: str) -> str:
    return "".join(words(text))


_COLUMNS = {_bare(text): key for key, texts in _HEADINGS.items() for text in texts}
_MEANINGS = {_bare(text): key for key, texts in _CELLS.items() for text in texts}
