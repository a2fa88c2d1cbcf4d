"""What a print-out says beside its matches: who sits a round out, and the rules in force."""

from flask_babel import gettext
from msgspec import Struct

from mus.rules.ruleset import Ruleset
from mus.web.common.tournament_page import TournamentPage


class Unmatched(Struct, frozen=True):
    """The names of the pairs that have no match in a round."""

    byes: list[str]
    resting: list[str]
    """In a league, where sitting out is no bye."""

    waiting: list[str]
    """Their opponent is not known yet."""


def unmatched(page: TournamentPage, stage: int, number: int) -> Unmatched:
    slots = [slot for slot in page.slots_without_match(stage) if slot.round == number]
    status = {side: "bye" if None in s.sides else "undecided" for s in slots for side in s.sides}
    if page.format(stage).layout == "cross_tables":
        # A league has no slot for the pair that rests.
        matches = map(page.state.fixture, page.rounds.get((stage, number), ()))
        playing = {pair for match in matches for pair in match.pairs}
        members = {pair.pair for group in page.stage(stage).groups for pair in group.pairs}
        status |= dict.fromkeys(members - playing - status.keys(), "resting")
    present = [pair for pair in page.pairs.values() if not pair.withdrawn]
    return Unmatched(
        byes=[pair.name for pair in present if status.get(pair.id) == "bye"],
        resting=[pair.name for pair in present if status.get(pair.id) == "resting"],
        waiting=[pair.name for pair in present if status.get(pair.id) == "undecided"],
    )


def rules_in_force(page: TournamentPage) -> list[tuple[Ruleset, list[str]]]:
    """Each different way to play, with the titles of the stages and rounds that use it."""
    stages, uses = page.state.stages, []
    for number in range(1, len(stages) + 1):
        rules, title = page.rules(number), page.stage_title(number)
        uses.append((rules.stage, title))
        late = ((rules.semifinal, gettext("Semi-final")), (rules.final, gettext("Final")))
        for own, level in late if page.format(number).levels else ():
            if own != rules.stage:
                uses.append((own, f"{title} · {level}" if stages[1:] else level))
    # A ruleset with a club's own signals has no hash.
    ways = [rules for rules, _ in uses]
    distinct = (rules for place, rules in enumerate(ways) if ways.index(rules) == place)
    return [(way, [title for rules, title in uses if rules == way]) for way in distinct]
