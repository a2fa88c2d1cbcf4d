"""The titles of stages, rounds and matches, in the reader's language."""

from flask_babel import gettext

from mus.rules.text import Reader
from mus.tournament.fixture import Fixture
from mus.tournament.formats import FORMATS, stage_format
from mus.tournament.formats.presentation import Phrase
from mus.tournament.limits import MAX_PAIRS
from mus.tournament.links import links_to
from mus.tournament.state import Tournament
from mus.tournament.views.byes import RoundOff
from mus.tournament.views.fixtures import FixtureView

_IN_A_MATCH = 24
"""How much of a stage's name a match's title has room for."""


def translate(phrase: Phrase) -> str:
    return str(gettext(phrase.text, **phrase.values))


def format_names() -> dict[str, str]:
    return {name: translate(each.title) for name, each in FORMATS.items()}


def stage_title(tournament: Tournament, number: int, read: Reader) -> str:
    if own := _own_title(tournament, number, read):
        return own
    if _has_groups(tournament, number):
        return str(gettext("Groups"))
    return translate(stage_format(tournament, number).title)


def _own_title(tournament: Tournament, number: int, read: Reader) -> str | None:
    """A stage's name; without one, what tells it from the main line of play, if anything does."""
    if name := tournament.stages[number - 1].name:
        return read(name)
    links = links_to(tournament.stages, number)
    if links and all(link.take == "rest" for link in links):
        return str(gettext("Consolation"))
    if len(links) == 1 and links[0].group:
        if (source := stage_format(tournament, links[0].source)).groups_are_ranked:
            return translate(source.group_title(links[0].group))
        return str(gettext("From group %(number)s", number=links[0].group))
    if len(links) == 1 and (places := links[0].places) and not links[0].leads:
        return _places_title(*places)
    return None


def _places_title(first: int, last: int) -> str:
    if first == last:
        return str(gettext("Place %(rank)s", rank=first))
    if last == MAX_PAIRS:
        return str(gettext("Place %(rank)s and below", rank=first))
    return str(gettext("Places %(first)s to %(last)s", first=first, last=last))


def match_title(tournament: Tournament, match: Fixture | FixtureView, read: Reader) -> str:
    stage = match.stage
    if match.status == "void" and tournament.redraws:
        # Its stage may have had another format, or be gone.
        return str(gettext("Round %(number)s", number=match.round))
    parts, format_ = _stage_part(tournament, stage, read), stage_format(tournament, stage)
    if match.group and (format_.groups_are_ranked or _has_groups(tournament, stage)):
        parts.append(translate(format_.group_title(match.group)))
    return " · ".join([*parts, round_title(tournament, stage, match.round, match.slot)])


def round_off_title(tournament: Tournament, off: RoundOff, read: Reader) -> str:
    """Name a bye or a missed round as a match of that round would be named."""
    round_ = round_title(tournament, off.stage, off.round, off.slot)
    return " · ".join([*_stage_part(tournament, off.stage, read), round_])


def _stage_part(tournament: Tournament, stage: int, read: Reader) -> list[str]:
    if not (own := _own_title(tournament, stage, read)):
        return []
    return [own if len(own) <= _IN_A_MATCH else own[: _IN_A_MATCH - 1].rstrip() + "…"]


def round_title(tournament: Tournament, stage: int, number: int, slot: str = "") -> str:
    """Name a round; with a slot, as that slot's part of the bracket counts it."""
    drawn = tournament.drawn.get(stage)
    own = stage_format(tournament, stage).round_title(drawn.draw if drawn else None, number, slot)
    return translate(own) if own else str(gettext("Round %(number)s", number=number))


def slot_code(tournament: Tournament, stage: int, slot: str) -> str:
    """Write a slot's key, such as W1.2, with the letter of the reader's language."""
    code = stage_format(tournament, stage).slot_codes.get(slot[:1])
    return str(gettext(code.text, place=slot[1:])) if code else slot


def _has_groups(tournament: Tournament, number: int) -> bool:
    groups = tournament.stages[number - 1].groups
    return (len(groups) if isinstance(groups, tuple) else groups or 1) > 1
