"""The views, and the schemas that describe them and the requests."""

import msgspec
import pytest
from marshmallow import ValidationError
from msgspec import convert

from mus.rules.views.events import plain
from mus.schemas import tournament as requests
from mus.schemas import tournament_replies as replies
from mus.schemas.bracket_replies import BracketSchema
from mus.schemas.plan_replies import PlanSchema
from mus.schemas.standings_replies import StandingsSchema
from mus.tournament import commands as c
from mus.tournament import views
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, read, win

PLAN = [
    LEAGUE | {"groups": [4, 5], "qualifiers": 3, "rules": {"target": 30}},
    SWISS | {"qualifiers": 5, "tiebreaks": ["buchholz", "lots"]},
    DOUBLE,
    CEROS | {"from": {"stage": 1, "take": "rest"}},
]


def described_views(state):
    yield replies.TournamentSchema, views.tournament_view(state, read)
    yield BracketSchema, views.bracket_view(state, read)
    yield StandingsSchema, views.standings_view(state, read)
    yield PlanSchema, views.plan_view(state.stages, state.pair_count)
    for pair in state.pairs:
        yield replies.PairSchema, views.pair_view(state, pair, read)
    for fixture in state.fixtures.values():
        yield replies.FixtureSchema, views.fixture_view(state, fixture, read)


def assert_views_fit_their_schemas(night):
    for schema, shown in described_views(night.state):
        assert schema().validate(plain(shown)) == {}
        assert msgspec.json.decode(msgspec.json.encode(shown), type=type(shown)) == shown


def test_the_reply_schemas_describe_the_views_at_every_point():
    assert_views_fit_their_schemas(Night(0, *PLAN, start=False))
    night = Night(9, *PLAN, tables=2)
    night.do(c.ReportResult("t-m1", "t-p1", win(0, stones=((40, 3), (40, 4)))))
    for stage in 1, 2, 3, 4:
        assert_views_fit_their_schemas(night)
        night.play_out(stage=stage)
    assert_views_fit_their_schemas(night)
    for event in night.events:
        shown = views.event_view(event, read) | {"seq": 1, "at": "2027-03-05T19:00:00Z"}
        assert replies.TournamentEventSchema().validate(shown) == {}


def test_the_bracket_tells_a_bye_from_a_slot_still_undecided():
    slots = Night(3).slots()
    assert [slot["status"] for slot in slots.values()] == ["bye", "scheduled", "undecided"]
    assert [side["kind"] for side in slots["R1.1"]["sides"]] == ["pair", "bye"]
    assert slots["R2.1"]["sides"] == [
        {
            "kind": "pair",
            "pair": "t-p1",
            "name": "Ane 1 / Jon 1",
            "from": {"slot": "R1.1", "take": "winner"},
        },
        {
            "kind": "undecided",
            "pair": None,
            "name": None,
            "from": {"slot": "R1.2", "take": "winner"},
        },
    ]


def test_the_bracket_shows_which_slot_feeds_which_in_double_elimination():
    slots = Night(4, DOUBLE).slots()
    assert [side["from"] for side in slots["L2.1"]["sides"]] == [
        {"slot": "W2.1", "take": "loser"},
        {"slot": "L1.1", "take": "winner"},
    ]
    assert {slot["section"] for slot in slots.values()} == {"winners", "losers", "final"}


def test_a_slots_games_follow_its_sides_even_after_opponents_swap():
    night = Night(2)
    night.do(c.SwapPairs(("t-p1", "t-p2"), "text:the window seat"))
    night.beat(2, 1)
    slot = night.slots()["R1.1"]
    assert (slot["sides"][slot["winner"]]["pair"], slot["games"][slot["winner"]]) == ("t-p2", 2)


def test_the_seed_is_secret_until_the_draw():
    night = Night(2, start=False)
    assert night.state.seed not in str(list(described_views(night.state)))
    assert night.state.seed not in str(views.event_view(night.events[0], read))
    night.do(c.StartTournament())
    assert views.tournament_view(night.state, read).seed == night.state.seed


def test_an_event_shows_names_and_reasons_as_text():
    night = Night(2, start=False)
    entered = views.event_view(night.events[1], read)
    withdrawn = views.event_view(night.do(c.Withdraw("t-p1", "text:flu"))[0], read)
    assert (entered["type"], entered["players"][0]["name"]) == ("pair_entered", "Ane 1")
    assert (withdrawn["type"], withdrawn["reason"]) == ("pair_withdrawn", "flu")


def test_a_request_becomes_a_command_and_its_stages_are_shown_as_given():
    body = requests.NewTournamentSchema().load({"name": "Cup", "stages": PLAN})
    assert body == {"name": "Cup", "stages": PLAN}
    create = convert(body | {"type": "create", "id": "t", "seed": "00"}, c.Command)
    night = Night(0, start=False, stages=create.stages)
    assert plain(views.tournament_view(night.state, read))["stages"] == PLAN


def test_a_date_is_loaded_in_utc():
    loaded = requests.PlacementSchema().load({"scheduled_at": "2027-03-05T20:00:00.5+01:00"})
    assert loaded == {"scheduled_at": "2027-03-05T19:00:00Z"}


@pytest.mark.parametrize(
    ("schema", "body"),
    [
        (requests.NewTournamentSchema, {}),
        (requests.TournamentChangeSchema, {"stages": []}),
        (requests.TournamentChangeSchema, {"tables": -1}),
        (requests.PlanQuerySchema, {"stages": [LEAGUE | {"groups": True}]}),
        (requests.PlanQuerySchema, {"stages": [LEAGUE | {"groups": [4, 1]}]}),
        (requests.PlanQuerySchema, {"stages": [SWISS | {"rounds": 10**9}]}),
        (requests.PlanQuerySchema, {"stages": [KNOCKOUT | {"from": {"take": "all"}}]}),
        (requests.NewPairSchema, {"players": ["Ane"]}),
        (requests.PairChangeSchema, {"seed": 0}),
        (requests.WithdrawalSchema, {"annul": "yes"}),
        (requests.ReplacementSchema, {"name": "Ane"}),
        (requests.SwapSchema, {"pairs": ["t-p1", "t-p2"]}),
        (requests.PlacementSchema, {"scheduled_at": "2027-03-05T20:00:00"}),
        (requests.PlacementSchema, {"scheduled_at": "0001-01-01T00:00:00+10:00"}),
    ],
)
def test_a_request_out_of_bounds_is_refused(schema, body):
    with pytest.raises(ValidationError):
        schema().load(body)
