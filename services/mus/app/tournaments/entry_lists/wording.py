"""Tell a person's name from a title, a remark or a club by its words."""

import re

from mus.app.tournaments.entry_lists.cells import words


def _set(known: str) -> frozenset[str]:
    return frozenset(known.split())


_NEVER_IN_A_NAME = _set(
    """mus tournament championship entries torneo campeonato inscritos inscritas inscripcion
    inscripciones apuntados parejas jugadores txapelketa bikoteak jokalariak tournoi championnat
    concours inscrits inscriptions equipes joueurs turnering masterskap klubbmasterskap anmalda
    anmalningar players pairs teams total totals totalt guztira summa"""
)
_IN_REMARKS = _NEVER_IN_A_NAME | _set(
    """list entry league cup open date place venue updated generated exported report page thanks
    note notes source name names pair team lista listado liga copa fecha lugar hora organiza
    gracias nota nombre nombres pareja equipo equipos participantes zerrenda izena izenak bikotea
    eskerrik liste coupe lieu merci nom noms equipe datum plats tack lag namn spelare deltagare"""
)
_ARTICLES = _set("los las les the team equipo equipe lag")
_PARTICLES = _set("de del la las los el le du des d y i e van von der den af da di dos bin al")
_CLUBS = _set("club pena sociedad bar casino kluba elkartea txoko etxea klubb forening societe")


def is_title(text: str) -> bool:
    """Whether the text is surely a title, even if it splits in two: "Torneo - Fiestas 2026"."""
    return text.endswith(":") or any(
        word in _NEVER_IN_A_NAME or re.fullmatch(r"20\d\d", word) for word in words(text)
    )


def is_remark(text: str) -> bool:
    """Whether the text is more like a title or a closing line than a player on their own."""
    numbered = re.search(r"\b\d+\b|[!?]", text)
    return bool(numbered) or is_title(text) or not _IN_REMARKS.isdisjoint(words(text))


def is_comment(text: str) -> bool:
    return bool(re.match(r"(?:#|//)(?! ?\d|[A-Z/0]+[!?]?$)|sep=.?$|```", text))


def is_personal(text: str) -> bool:
    """Whether it is written as a name: a few words, capitalised but for "de" and the like."""
    parts = text.split()
    if not 0 < len(parts) <= 7 or parts[0].casefold() in _ARTICLES or re.search(r"[!?:]", text):
        return False
    return all(part in _PARTICLES or not part.islower() for part in parts)


def is_club(text: str) -> bool:
    return not _CLUBS.isdisjoint(words(text)[:1]) or "club" in words(text)
