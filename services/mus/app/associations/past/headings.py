"""What a heading over results means, in English, Spanish, Basque, French or Swedish."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from mus.app.tournaments.entry_lists.cells import words

Topic = Literal[
    "date", "month", "year", "tournament", "games", "score", "points",
    "player", "players", "pair", "side",
]  # fmt: skip

_TOPICS: dict[Topic, str] = {
    "date": "date day when scheduled fecha dia data eguna egun jour datum dag speldatum speldag",
    "month": "month mes hilabetea hila mois manad",
    "year": "year ano anyo urtea urte annee ar",
    "tournament": """tournament competition event championship league cup torneo campeonato
        competicion evento liga copa txapelketa txapelketaren lehiaketa torneoa tournoi concours
        championnat epreuve turnering turneringen tavling masterskap""",
    "games": """games game sets set juegos juego partidas vacas jokoak joko jokoa partidak
        manches manche jeux parties spel partier omgangar g""",
    "score": """score scores result results resultado resultados marcador tanteo emaitza
        emaitzak markagailua resultat resultats marque stallning""",
    "points": "points pts puntos tantos piedras puntuak tantoak harriak poang",
    "player": """player name jugador jugadora nombre musolari musolaria jokalari jokalaria
        kidea izena joueur joueuse nom spelare namn p j partner companero companera bikotekidea
        partenaire medspelare""",
    "players": "players jugadores jugadoras jokalariak musolariak joueurs joueuses spelarna",
    "pair": """pair team side couple pareja equipo bikote bikotea bikotearen bikoteko talde
        taldea taldearen equipe paire doublette lag par""",
}
_OTHERS = {
    "1": "1 a i one first uno primer primero primera lehen lehena premier premiere forsta",
    "2": "2 b ii two second dos segundo segunda bigarren bigarrena deuxieme andra",
    "3": "3 c three third tercer tercero hirugarren troisieme tredje",
    "4": "4 d four fourth cuarto laugarren quatrieme fjarde",
    "home": """home local locales casa etxekoa etxekoak domicile locaux recevant hemma hemmalag
        hemmapar""",
    "away": """away visitor visitors opponent opponents visitante visitantes fuera rival rivales
        contrario contrarios kanpokoa kanpokoak bisitaria aurkaria aurkariak exterieur visiteur
        visiteurs adversaire adversaires borta bortalag bortapar motstandare""",
    "winner": """winner winners winning ganador ganadora ganadores ganadoras vencedor vencedores
        irabazle irabazlea irabazleak gagnant gagnante gagnants vainqueur vainqueurs vinnare
        segrare""",
    "loser": """loser losers losing perdedor perdedora perdedores perdedoras galtzaile galtzailea
        galtzaileak perdant perdante perdants forlorare""",
    "": """of the s at by won played match final de del la el ganados ganadas partida partido
        irabaziak partidaren du l gagnees gagnes partie vunna for st nd o er ere e eme""",
}
_MEANINGS = {
    word: meaning for meaning, known in (_TOPICS | _OTHERS).items() for word in known.split()
}
_SIDES = {"home": 0, "winner": 0, "away": 1, "loser": 1}
_YEAR_FIRST = frozenset(("data", "eguna", "egun", "datum", "dag", "speldatum", "speldag"))


class ResultHeading(Struct, frozen=True):
    topic: Topic
    numbers: tuple[int, ...] = ()
    """From 0, with A as 1 and B as 2 are. The side's own is not among them."""

    side: int | None = None
    """If the heading says which side it is about, as "Home" and "Pair 2, player 1" do."""

    outcome: bool = False
    """Whether it calls that side the winner or the loser."""


@lru_cache(maxsize=1024)
def read_result_heading(text: str) -> ResultHeading | None:
    """Say what a heading means; None if any word is unknown, as in "Date of birth"."""
    meanings = [_MEANINGS.get(word) for word in _words(text)]
    known = [meaning for meaning in meanings if meaning]
    named = next((meaning for meaning in known if meaning in _SIDES), None)
    topic = next((topic for topic in _TOPICS if topic in known), None)
    if None in meanings or not (topic or named):
        return None
    if topic == "player" and "pair" in known and not any(map(_is_a_player, _words(text))):
        topic = "pair"  # "Name of pair 1"
    numbers = [int(meaning) - 1 for meaning in known if meaning.isdigit()]
    side = _SIDES[named] if named else _side_of_pair(known, numbers)
    return ResultHeading(topic or "side", tuple(numbers), side, named in ("winner", "loser"))


def writes_year_first(heading: str) -> bool:
    """Whether a date's heading is Basque or Swedish, whose dates may begin with a short year."""
    return not _YEAR_FIRST.isdisjoint(words(heading))


def _words(text: str) -> list[str]:
    text = re.sub(r"\((?:[^)]{2,})\)|/a\b|[ªº]", " ", text[:100])
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


def _is_a_player(word: str) -> bool:
    return _MEANINGS[word] == "player" and word not in ("name", "nombre", "izena", "nom", "namn")


def _side_of_pair(known: list[str], numbers: list[int]) -> int | None:
    """Take the pair's number out of `numbers`. They come in the order of what they number."""
    if "pair" not in known or not numbers:
        return None
    after_player = "player" in known[: known.index("pair")]
    return numbers.pop(-1 if after_player else 0)
