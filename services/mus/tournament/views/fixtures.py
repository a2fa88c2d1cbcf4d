"""A match as its tournament knows it: who, where, when, and the result."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from mus.rules.events import Player
from mus.rules.outcome import Outcome, Score
from mus.rules.ruleset import Ruleset
from mus.rules.state import Relief, Status, relieved
from mus.rules.text import Reader
from mus.rules.views.match import Substitution, substitutions
from mus.rules.views.score import MatchScore, score_of_outcome
from mus.tournament.fixture import Fixture
from mus.tournament.formats import stage_format
from mus.tournament.pair import Pair
from mus.tournament.state import Tournament
from mus.tournament.views.clocks import face_of, match_clock
from mus.tournament.views.pairs import NamedPlayer, named_players, pair_name


class OutcomeView(Struct, frozen=True, kw_only=True):
    """A result. The three scores mean what they do in `MatchScore`."""

    winner: int | None
    score: Score
    total_games: Score
    vaca_games: Score
    games: Score
    """For older clients: `total_games`, but `vaca_games` in a list's match that is in play."""

    finished_games: tuple[Score, ...] | None
    finished_vacas: tuple[Score, ...]
    absent: tuple[int, ...]
    unfinished_game: Score | UnsetType = UNSET


class ReportView(OutcomeView, frozen=True, kw_only=True):
    """The result that one pair has reported."""

    pair: str


class ProposalView(Struct, frozen=True):
    """The date that one pair has proposed."""

    pair: str
    scheduled_at: str


class FixtureView(OutcomeView, frozen=True, kw_only=True):
    id: str
    number: int
    tournament: str
    stage: int
    group: int | None
    round: int
    table: int | None
    scheduled_at: str | None
    slot: str
    status: Status
    pairs: tuple[str, str]
    names: tuple[str, str]
    players: tuple[NamedPlayer, ...]
    rules: Ruleset
    vacas: Score | UnsetType = UNSET
    report: ReportView | None
    reports: tuple[ReportView, ...]
    disputed: bool
    corrections: int
    substitutions: tuple[Substitution, ...] = ()
    annulled: bool = False
    """The result counts for nobody, as one of the pairs had its results annulled."""

    draw_kept: bool = False
    """The bracket follows an earlier result of this match, with another winner."""

    booked: bool = False
    """Its table is only booked: it has not been called there yet."""

    proposals: tuple[ProposalView, ...] = ()
    ends_at: datetime | None = None
    seconds_at_pause: int | None = None
    unnamed: tuple[int, ...] = ()
    """The sides whose players are not known yet: their names in `players` only stand in."""

    chance: tuple[float, float] | UnsetType | None = UNSET
    """Each side's chance to win. Lists add it, with the running score."""

    @property
    def over(self) -> bool:
        return self.status in ("finished", "settled")


def fixture_view(state: Tournament, fixture: Fixture, read: Reader) -> FixtureView:
    first, second = (state.pairs[pair] for pair in fixture.pairs)
    # A name put right after the match began is put right here too.
    known = {p.id: p for pair in (first, second) for p in (*pair.players, *pair.former_players)}
    lineup = fixture.lineup or fixture.billed or state.lineup(fixture)
    players = tuple(known[player.id] for player in lineup)
    reliefs = tuple(
        Relief(known[r.player.id], known[r.substitute.id])
        for r in fixture.reliefs
        if fixture.lineup
    )
    seated = relieved(players, reliefs)
    outcome, reports = fixture.outcome or fixture.provisional, report_views(fixture)
    score = score_of_outcome(outcome, fixture.rules)
    return FixtureView(
        **asdict(_shown(outcome, score)),
        **asdict(face_of(match_clock(state, fixture))),
        id=fixture.id,
        number=fixture.number,
        tournament=state.id,
        stage=fixture.stage,
        group=fixture.group,
        round=fixture.round,
        table=fixture.listed_table,
        scheduled_at=fixture.scheduled_at,
        slot=fixture.slot,
        status=fixture.status,
        pairs=fixture.pairs,
        names=(_name(first, seated, read), _name(second, seated, read)),
        players=named_players(players, read),
        rules=fixture.rules,
        vacas=score.vacas or UNSET,
        report=reports[0] if reports and fixture.live else None,
        reports=reports,
        disputed=fixture.disputed,
        corrections=fixture.corrections,
        substitutions=substitutions(players, reliefs, read),
        annulled=(first.annulled or second.annulled) and _may_be_annulled(state, fixture),
        draw_kept=fixture.draw_kept,
        booked=fixture.booked,
        proposals=proposal_views(fixture),
        unnamed=tuple(side for side, pair in enumerate((first, second)) if pair.unnamed),
    )


def _name(pair: Pair, seated: tuple[Player, ...], read: Reader) -> str:
    """The pair's name in this match: without one of its own, that of those who played it."""
    if pair.name or not pair.former_players:
        return pair_name(pair, read)
    own = {*pair.players, *pair.former_players}
    return " / ".join(read(player.name) for player in seated if player in own)


def _may_be_annulled(state: Tournament, fixture: Fixture) -> bool:
    return fixture.outcome is not None and not stage_format(state, fixture.stage).follows_results


def outcome_view(outcome: Outcome, rules: Ruleset) -> OutcomeView:
    return _shown(outcome, score_of_outcome(outcome, rules))


def report_views(fixture: Fixture) -> tuple[ReportView, ...]:
    """What the pairs have reported, while the match has no result or a disputed one."""
    return tuple(
        ReportView(**asdict(outcome_view(told, fixture.rules)), pair=pair)
        for pair, told in zip(fixture.pairs, fixture.reports, strict=True)
        if told and (fixture.live or fixture.disputed)
    )


def proposal_views(fixture: Fixture) -> tuple[ProposalView, ...]:
    """The dates that the pairs have proposed, until the match begins."""
    if fixture.proposals == (None, None) or not fixture.unplayed:
        return ()
    proposed = zip(fixture.pairs, fixture.proposals, strict=True)
    return tuple(ProposalView(pair, date) for pair, date in proposed if date)


def _shown(outcome: Outcome | None, score: MatchScore) -> OutcomeView:
    return OutcomeView(
        winner=score.winner,
        score=score.score,
        total_games=score.total_games,
        vaca_games=score.vaca_games,
        games=score.total_games,
        finished_games=outcome.stones if outcome else None,
        finished_vacas=score.finished_vacas,
        absent=score.absent,
        unfinished_game=score.unfinished_game or UNSET,
    )
