"""Every stage's groups, rounds and slots."""

from collections import defaultdict
from functools import partial
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from mus.rules.outcome import Score
from mus.rules.state import Status
from mus.rules.text import Reader
from mus.rules.views.score import score_of_outcome
from mus.tournament.draw import Occupant
from mus.tournament.formats import format_of
from mus.tournament.memo import Memo
from mus.tournament.play import Feed, Slot, StagePlay
from mus.tournament.stage import Level
from mus.tournament.state import Tournament
from mus.tournament.views.overview import StageHeading, TournamentStatus, stage_heading
from mus.tournament.views.pairs import pair_names

SlotStatus = Literal[Status, "undecided", "bye", "empty"]
"""Its match's status, or why it has no match."""


class SlotFeed(Struct, frozen=True, gc=False):
    slot: str
    take: Literal["winner", "loser"]


class SlotSide(Struct, frozen=True, gc=False):
    kind: Literal["pair", "bye", "undecided"]
    pair: str | None
    name: str | None
    source: SlotFeed | None = field(name="from")


PlainSides = dict[Occupant, SlotSide]

_BYE = SlotSide("bye", None, None, None)
_UNDECIDED = SlotSide("undecided", None, None, None)


class SlotView(Struct, frozen=True, gc=False):
    """A place for one match. Its scores are None until it has a result."""

    slot: str
    section: str
    group: int | None
    level: Level
    conditional: bool
    status: SlotStatus
    match: str | None
    table: int | None
    scheduled_at: str | None
    sides: tuple[SlotSide, SlotSide]
    score: Score | None
    total_games: Score | None
    vaca_games: Score | None
    games: Score | None
    """For older clients: `total_games`."""

    winner: int | None
    absent: tuple[int, ...]
    draw_kept: bool


class BracketRound(Struct, frozen=True):
    round: int
    rematches: int
    slots: list[SlotView]


class NamedPair(Struct, frozen=True):
    pair: str
    name: str


class BracketGroup(Struct, frozen=True):
    group: int
    pairs: list[NamedPair]


class BracketStage(StageHeading, frozen=True):
    draw_kept: bool
    groups: list[BracketGroup]
    rounds: list[BracketRound]


class BracketView(Struct, frozen=True):
    status: TournamentStatus
    stages: list[BracketStage]


def bracket_view(state: Tournament, read: Reader, memo: Memo | None = None) -> BracketView:
    memo = memo or Memo()
    names = memo.once("names", partial(pair_names, state, read))
    headings = (stage_heading(state, n, read) for n in range(1, len(state.stages) + 1))
    return BracketView(state.status, [_stage(state, each, names, memo) for each in headings])


def _stage(
    state: Tournament, heading: StageHeading, names: dict[str, str], memo: Memo
) -> BracketStage:
    play = StagePlay.of(state, heading.stage, memo) if heading.stage in state.drawn else None
    return BracketStage(
        **asdict(heading),
        draw_kept=play is not None and play.draw.kept_for is not None,
        groups=_groups(play, names) if play else [],
        rounds=_rounds(play, names) if play else [],
    )


def stage_outline(state: Tournament, number: int, read: Reader) -> BracketStage:
    """A stage with its groups but no rounds, which takes no longer for having many matches."""
    play = StagePlay.of(state, number) if number in state.drawn else None
    return BracketStage(
        **asdict(stage_heading(state, number, read)),
        draw_kept=play is not None and play.draw.kept_for is not None,
        groups=_groups(play, pair_names(state, read)) if play else [],
        rounds=[],
    )


def stage_view(state: Tournament, number: int, read: Reader) -> BracketStage:
    return _stage(state, stage_heading(state, number, read), pair_names(state, read), Memo())


def _groups(play: StagePlay, names: dict[str, str]) -> list[BracketGroup]:
    return [
        BracketGroup(group, [NamedPair(pair, names[pair]) for pair in pairs])
        for group, pairs in enumerate(format_of(play).members(play), 1)
    ]


def _rounds(play: StagePlay, names: dict[str, str]) -> list[BracketRound]:
    """The stage's rounds. One is made again only if its slots, fixtures or any name changed."""
    memo, stage, rounds = play.memo, play.number, []
    plain = memo.get("sides", (names,), partial(_plain_sides, names))
    rematches = {number: drawn.rematches for number, drawn in enumerate(play.draw.rounds, 1)}
    for number, slots in _layout(play):
        inputs = number, rematches.get(number, 0), slots, plain
        fixtures = play.state.rounds.get((stage, number))
        make = partial(_round, play, *inputs)
        rounds.append(memo.get(("round", stage, number), (*inputs, fixtures), make))
    return rounds


def _plain_sides(names: dict[str, str]) -> PlainSides:
    """The sides that have no feed. They are the most, so they are made once and shared."""
    return {pair: SlotSide("pair", pair, name, None) for pair, name in names.items()}


def _layout(play: StagePlay) -> list[tuple[int, list[Slot]]]:
    """Each round's slots. They follow from the draw, and in an elimination from the results."""

    def by_round() -> list[tuple[int, list[Slot]]]:
        rounds: dict[int, list[Slot]] = defaultdict(list)
        for slot in format_of(play).slots(play):
            rounds[slot.round].append(slot)
        return sorted(rounds.items())

    results = play.state.drawn[play.number] if format_of(play).follows_results else None
    inputs = play.stage, play.method, play.draw, results
    return play.memo.get(("layout", play.number), inputs, by_round)


def _round(
    play: StagePlay, number: int, rematches: int, slots: list[Slot], plain: PlainSides
) -> BracketRound:
    return BracketRound(number, rematches, [_slot(play, slot, plain) for slot in slots])


def _slot(play: StagePlay, slot: Slot, plain: PlainSides) -> SlotView:
    fixture = play.fixture(slot.key, slot.sides)
    sides, feeds, score = slot.sides, slot.feeds, None
    if fixture and (outcome := fixture.outcome or fixture.provisional):
        score = score_of_outcome(outcome, fixture.rules)
    # After a swap a match may stand with its sides the other way round; its own order rules.
    if fixture and fixture.pairs != sides:
        sides, feeds = sides[::-1], feeds[::-1]
    return SlotView(
        slot=slot.key,
        section=slot.section,
        group=slot.group,
        level=slot.level,
        conditional=slot.conditional,
        status=fixture.status if fixture else _status_without_match(slot),
        match=fixture.id if fixture else None,
        table=fixture.listed_table if fixture else None,
        scheduled_at=fixture.scheduled_at if fixture else None,
        sides=(_side(sides[0], feeds[0], plain), _side(sides[1], feeds[1], plain)),
        score=score.score if score else None,
        total_games=score.total_games if score else None,
        vaca_games=score.vaca_games if score else None,
        games=score.total_games if score else None,
        winner=score.winner if score else None,
        absent=score.absent if score else (),
        draw_kept=bool(fixture and fixture.kept),
    )


def _status_without_match(slot: Slot) -> SlotStatus:
    if slot.sides == (None, None):
        return "empty"
    return "bye" if None in slot.sides else "undecided"


def _side(occupant: Occupant, feed: Feed | None, plain: PlainSides) -> SlotSide:
    side = plain.get(occupant) or (_UNDECIDED if occupant else _BYE)
    if feed is None:
        return side
    source = SlotFeed(feed.slot, "winner" if feed.winner else "loser")
    return SlotSide(side.kind, side.pair, side.name, source)
