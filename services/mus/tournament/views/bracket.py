from collections import defaultdict

from mus.rules.text import Json, Reader
from mus.tournament.draw import Occupant, is_pair
from mus.tournament.formats import format_of
from mus.tournament.play import Feed, Slot, StagePlay
from mus.tournament.state import Tournament
from mus.tournament.views.overview import stage_heading
from mus.tournament.views.pairs import pair_names

Names = dict[str, str]


def bracket_view(state: Tournament, read: Reader) -> Json:
    names = pair_names(state, read)
    numbers = range(1, len(state.stages) + 1)
    return {"status": state.status, "stages": [_stage(state, n, names) for n in numbers]}


def _stage(state: Tournament, number: int, names: Names) -> Json:
    heading = stage_heading(state, number)
    if number not in state.drawn:
        return heading | {"draw_kept": False, "groups": [], "rounds": []}
    play = StagePlay.of(state, number)
    kept = play.draw.kept_for is not None
    return heading | {
        "draw_kept": kept,
        "groups": _groups(play, names),
        "rounds": _rounds(play, names),
    }


def _groups(play: StagePlay, names: Names) -> list[Json]:
    members = (play.draw.members(group) for group in range(1, len(play.draw.groups) + 1))
    return [
        {"group": group, "pairs": [{"pair": p, "name": names[p]} for p in filter(is_pair, pairs)]}
        for group, pairs in enumerate(members, 1)
    ]


def _rounds(play: StagePlay, names: Names) -> list[Json]:
    rounds: dict[int, list[Json]] = defaultdict(list)
    for slot in format_of(play).slots(play):
        rounds[slot.round].append(_slot(play, slot, names))
    rematches = {number: drawn.rematches for number, drawn in enumerate(play.draw.rounds, 1)}
    return [
        {"round": number, "rematches": rematches.get(number, 0), "slots": slots}
        for number, slots in sorted(rounds.items())
    ]


def _slot(play: StagePlay, slot: Slot, names: Names) -> Json:
    fixture = play.fixture(slot.key, slot.sides)
    outcome = fixture and (fixture.outcome or fixture.provisional)
    sides, feeds = slot.sides, slot.feeds
    # After a swap a match may stand with its sides the other way round; its own order rules.
    if fixture and fixture.pairs != sides:
        sides, feeds = sides[::-1], feeds[::-1]
    return {
        "slot": slot.key,
        "section": slot.section,
        "group": slot.group,
        "level": slot.level,
        "conditional": slot.conditional,
        "status": fixture.status if fixture else _status_without_match(slot),
        "match": fixture and fixture.id,
        "table": fixture and fixture.table,
        "scheduled_at": fixture and fixture.scheduled_at,
        "sides": [_side(sides[0], feeds[0], names), _side(sides[1], feeds[1], names)],
        "games": list(outcome.games) if outcome else None,
        "winner": outcome.winner if outcome else None,
        "absent": list(outcome.absent) if outcome else [],
        "draw_kept": bool(fixture and fixture.kept),
    }


def _status_without_match(slot: Slot) -> str:
    if slot.sides == (None, None):
        return "empty"
    return "bye" if None in slot.sides else "undecided"


def _side(occupant: Occupant, feed: Feed | None, names: Names) -> Json:
    source = feed and {"slot": feed.slot, "take": "winner" if feed.winner else "loser"}
    if occupant in names:
        return {"kind": "pair", "pair": occupant, "name": names[occupant], "from": source}
    return {"kind": "undecided" if occupant else "bye", "pair": None, "name": None, "from": source}
