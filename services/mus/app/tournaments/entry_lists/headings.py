"""What a column's heading means, in English, Spanish, Basque, French or Swedish."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from mus.app.tournaments.entry_lists.cells import words

Kind = Literal["player", "given", "surname", "players", "pair", "name", "club", "seed"]

_VOCABULARY = {
    "player": """player member participant jugador jugadora participante integrante miembro
        componente musolari musolaria jokalari jokalaria jokalariaren kide kidea partaide
        partaidea joueur joueuse membre spelare spelaren deltagare medlem p j""",
    "captain": "captain capitan capitana kapitaina capitaine kapten lagkapten",
    "partner": """partner teammate companero companera bikotekide bikotekidea bikotekidearen
        partenaire coequipier coequipiere equipier medspelare lagkamrat""",
    "players": """players members participants names jugadores jugadoras participantes
        integrantes miembros componentes nombres jokalariak kideak partaideak izenak
        musolariak joueurs joueuses membres noms spelarna""",
    "pair": """pair pairs team teams couple teamname pairname pareja parejas equipo equipos
        bikote bikotea bikoteak bikotearen talde taldea taldeak taldearen equipe equipes paire
        paires doublette binome lag laget lagets lagnamn par paret parets parnamn""",
    "name": "name nombre izen izena nom namn",
    "given": "firstname forename given prenom fornamn",
    "surname": """surname lastname last family apellido apellidos abizena abizenak deitura
        deiturak famille efternamn""",
    "club": """club clubs society association pena sociedad asociacion klub kluba elkarte
        elkartea societe klubb klubben forening""",
    "seed": """seed seeding seeded cabeza tete serie semilla siembra serieburu serieburua
        burua seedning seedad""",
    "1": "1 one first uno primer primero primera lehen lehena lehenengo premier premiere forsta i",
    "2": "2 two second dos segundo segunda bigarren bigarrena deuxieme seconde andra ii b",
    "3": "3 4 third tercer tercero hirugarren troisieme tredje",
    "": """of the s and full your de del la el y completo tu d l du et complet votre eta och
        pa for st nd o er ere e eme n no nr""",
}
_MEANINGS = {word: meaning for meaning, known in _VOCABULARY.items() for word in known.split()}
_ASIDES = re.compile(r"\((?:optional|required|opcional|obligatorio|facultatif|valfritt|a|e)\)|/a\b")
_WHOLE_NAME = re.compile(
    r"nombre (?:y |completo y )?apellidos?|apellidos? y nombre|izen.abizenak?|name and surname"
    r"|izena eta abizenak?|first and last name|för- och efternamn"
)


class Heading(Struct, frozen=True):
    kind: Kind
    player: int | None = None
    """Which player the column is about, from 1, if the heading says."""


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading | None:
    """Say what a heading means; None if any word is unknown, as in "Teléfono jugador 1"."""
    found = _words(text)
    meanings = {_MEANINGS.get(word) for word in found}
    if None in meanings or ({"n", "no", "nr"} & set(found[:1])):
        return None
    return _heading(meanings, _player(meanings))


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:100]).casefold()
    text = re.sub(r"first[ _-]name", "firstname", _ASIDES.sub("", text))
    text = re.sub(r"(?:primer|segundo) apellido", "apellido", text)
    text = _WHOLE_NAME.sub("player", text)
    # A final "a" is that of "Player A"; any other is an ordinal's, as in "1ª jugadora".
    return [word for word in words(re.sub(r"\ba$", "1", text)) if word != "a"]


def _player(meanings: set[str | None]) -> int | None:
    numbers = [int(digit) for digit in "123" if digit in meanings]
    if numbers:
        return numbers[-1]
    return 2 if "partner" in meanings else 1 if "captain" in meanings else None


def _heading(meanings: set[str | None], player: int | None) -> Heading | None:
    person = bool(meanings & {"player", "partner", "captain"})
    if "seed" in meanings or "club" in meanings:
        kind: Kind = "seed" if "seed" in meanings else "club"
        return None if person or player else Heading(kind)
    if "players" in meanings:
        return Heading("player", player) if player else Heading("players")
    if "surname" in meanings or "given" in meanings:
        if meanings >= {"name", "given"} or meanings >= {"given", "surname"}:
            return Heading("player", player)
        return Heading("surname" if "surname" in meanings else "given", player)
    if person:
        return Heading("player", player)
    if "pair" in meanings:
        return None if player else Heading("pair")
    return Heading("name", player) if "name" in meanings else None
