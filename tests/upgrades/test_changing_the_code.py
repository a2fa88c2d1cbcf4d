"""Changes that a later release may make leave old tournaments alone, and new ones too."""

import pytest
from msgspec.structs import asdict, replace

from mus.audit.verifier import verify
from mus.rules import commands as cmd
from mus.rules import match, ruleset
from mus.rules.events import MatchOpened, Player, StonesTallied
from mus.rules.replay import replay
from mus.rules.series import owed, pay
from mus.tournament import limits
from mus.tournament.events import TableAssigned
from mus.tournament.formats import FORMATS, VERSIONS, drawing
from mus.tournament.formats.single_elimination import SingleElimination
from mus.tournament.handlers import tables
from mus.tournament.replay import first_fault
from mus.tournament.standings import ranking
from mus.tournament.standings.tiebreaks import TIEBREAKS
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, SWISS, Night
from tests.upgrades.frozen import MOMENTS, events_of, export_of
from tests.upgrades.scripts import PLANS
from tests.upgrades.test_old_tournaments import assert_ranks_as_then


def another_preset(patch):
    patch.setitem(ruleset.PRESETS, "standard", replace(ruleset.STANDARD, min_discard=0))


def lower_limits(patch):
    for name, most in {"PAIRS": 8, "MATCHES": 20, "STAGES": 1, "TABLES": 1, "ROUNDS": 1}.items():
        patch.setattr(limits, f"MAX_{name}", most)


def tables_from_the_top(patch):
    patch.setattr(
        tables, "_free_tables", lambda state, free=tables._free_tables: reversed([*free(state)])
    )


def other_defaults(patch):
    for name, options in {
        "single_elimination": {"third_place": True},
        "double_elimination": {"reset": False},
        "round_robin": {"legs": 2, "tiebreaks": ("games_won",)},
        "swiss": {"tiebreaks": ("game_difference",)},
        "ceros": {"lives": 3},
    }.items():
        for option, default in options.items():
            patch.setitem(FORMATS[name].options, option, default)


def buchholz_without_byes(patch):
    def measure(tied, rows, play):
        return [sum(rows[pair].won for pair in row.opponents) for row in tied]

    patch.setitem(TIEBREAKS["buchholz"], max(TIEBREAKS["buchholz"]) + 1, measure)


def knockout_with_other_slots(patch):
    class Renamed(SingleElimination):
        version = FORMATS["single_elimination"].version + 1

        def nodes(self, stage, rounds, pairs):
            *earlier, last = super().nodes(stage, rounds, pairs)
            return (*earlier, replace(last, key="last"))

    patch.setitem(VERSIONS[Renamed.name], Renamed.version, Renamed())
    patch.setitem(FORMATS, Renamed.name, Renamed())


def another_draw(patch):
    first = drawing.DRAWS[1]
    backwards = replace(first, first_entrants=lambda state: first.first_entrants(state)[::-1])
    patch.setitem(drawing.DRAWS, max(drawing.DRAWS) + 1, backwards)


def another_ranking(patch):
    def rank(state, standings):
        return ranking.RANKINGS[1](state, standings)[:3]

    patch.setitem(ranking.RANKINGS, max(ranking.RANKINGS) + 1, rank)


def another_engine(patch):
    """Under it a tallied stone counts twice."""

    def tally(draft, command):
        draft.emit(StonesTallied(command.side, command.stones))
        pay(draft, owed(command.side, 2 * command.stones, "tally"))

    first = match.ENGINES[1]
    second = replace(first, of_the_table=first.of_the_table | {cmd.Stones: tally})
    patch.setitem(match.ENGINES, max(match.ENGINES) + 1, second)


OF_TOURNAMENTS = [
    another_preset,
    tables_from_the_top,
    other_defaults,
    buchholz_without_byes,
    knockout_with_other_slots,
    another_draw,
    another_ranking,
]


def by_name(changes):
    return pytest.mark.parametrize("change", changes, ids=lambda change: change.__name__)


def begun():
    """A tournament with all its stages drawn, and the last still to play."""
    plan = LEAGUE | {"groups": 2, "qualifiers_total": 9}, SWISS | {"qualifiers": 7}
    plan += CEROS | {"qualifiers": 6}, KNOCKOUT | {"rules": {"preset": "standard"}}
    night = Night(11, *plan, tables=3, draw="random")
    for stage in 1, 2, 3:
        night.play_out(stage=stage)
    return night


def without_tables(events):
    return [event for event in events if not isinstance(event, TableAssigned)]


@by_name([*OF_TOURNAMENTS, lower_limits, another_engine])
def test_the_first_release_s_tournaments_verify_and_rank_as_before(monkeypatch, change):
    change(monkeypatch)
    for name in PLANS:
        for moment in MOMENTS:
            assert_ranks_as_then(moment, name)
        assert first_fault(events_of("finished", name)) is None
    assert verify(export_of("finished", "groups_knockout_consolation")).champions


@by_name([*OF_TOURNAMENTS, lower_limits])
def test_a_tournament_drawn_today_goes_on_unchanged(monkeypatch, change):
    undisturbed, night = begun().play_out(), begun()
    change(monkeypatch)
    assert without_tables(night.play_out().events) == without_tables(undisturbed.events)
    assert first_fault(night.events) is None


@by_name(OF_TOURNAMENTS)
def test_a_new_tournament_takes_the_change_and_verifies(monkeypatch, change):
    before = begun().play_out()
    change(monkeypatch)
    after = begun().play_out()
    assert after.events != before.events
    assert first_fault(after.events) is None


def tallied(opened):
    events = [opened]
    for command in cmd.Start("tally"), cmd.Stones(0, 5):
        events += match.decide(match.fold(events), command)
    assert replay(events).divergence is None
    return match.fold(events).score.stones


def test_a_match_stays_with_the_engine_that_opened_it(monkeypatch):
    players = tuple(Player(f"j{seat}", "text:name") for seat in range(4))
    old = match.match_opened(ruleset.BASIC, players)
    another_engine(monkeypatch)
    assert tallied(old) == (5, 0)
    assert tallied(match.match_opened(ruleset.BASIC, players)) == (10, 0)
    assert MatchOpened(ruleset.BASIC, players).engine == 1


def test_a_stored_history_is_allowed_whatever_today_allows():
    ceiling = asdict(limits.CEILING)
    assert all(most <= ceiling[name] for name, most in asdict(limits.today()).items())
