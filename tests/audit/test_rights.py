"""Each event is held to its actor's rights, also against a forger who has the server's key."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from mus.app.core.context import RequestContext
from mus.app.matches.requests import ResultRequest
from mus.app.matches.results import put_result
from mus.audit.rights import FOLLOWS, RIGHTS
from mus.audit.verifier import verify
from mus.rules import events as match_events
from mus.rules.refusal import Unauthenticated
from mus.rules.replay import _RECORDED_BY
from mus.tournament import events as tournament_events
from mus.tournament.replay import _CAUSES
from tests.audit.conftest import play_a_dealt_deal
from tests.audit.forging import edit, events_of, find, rechain, rechain_all
from tests.upgrades.frozen import export_of

WIN = {"type": "win_game", "side": 0}


def test_every_type_of_event_has_its_entry_in_the_table_of_rights():
    types = {*match_events.EVENT_TYPES, *tournament_events.EVENT_TYPES}
    assert types == RIGHTS.keys(), "add it to RIGHTS in mus/audit/rights.py"
    commands = {*_CAUSES, *_RECORDED_BY, match_events.MatchOpened, match_events.SwitchedToTally}
    assert {kind for kind in types if RIGHTS[kind] is not FOLLOWS} == commands


def id_of(token):
    return token.partition("_")[0]


def request_of(lines, stream, event_type):
    """All the events that were written with the first one of this type."""
    at = find(lines, stream, event_type)["at"]
    return [line for line in lines if line["kind"] == "event" and line["at"] == at]


def blame(lines, events, actor, role):
    """Make these events the actor's, and mend the file."""
    for event in events:
        event["actor"] = actor
    lines[:] = [line for line in lines if (line["kind"], line.get("id")) != ("actor", actor)]
    place = next(n for n, line in enumerate(lines) if line["kind"] == "actor")
    lines.insert(place, {"kind": "actor", "id": actor, "role": role, "label": None})
    rechain_all(lines, lines[0]["scope"])
    return lines


def shift(events, **by):
    for event in events:
        moved = datetime.fromisoformat(event["at"]) + timedelta(**by)
        event["at"] = moved.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def test_a_settled_final_overturned_by_a_pairs_own_token_does_not_verify(local, check):
    cup = local.tournament(2).play_out()
    others = {role: id_of(cup.token(role)) for role in ("scorer", "viewer", "organiser")}
    local.result(f"{cup.id}-m1", [0, 2], reason="Misheard")
    loser = id_of(cup.pairs[1]["token"])

    def overturned_by(actor, role):
        lines = check.lines(cup.path)
        events = request_of(lines, cup.id, "fixture_corrected")
        for event in events:
            if "reason" in json.loads(event["body"]):
                edit(event, reason=None)
        return check.report(blame(lines, events, actor, role))

    report = overturned_by(loser, "pair")
    assert (report["code"], report["params"]["type"]) == ("no_right", "fixture_corrected")
    assert overturned_by(loser, "organiser")["code"] == "actor_misdescribed"
    assert overturned_by("gneverissued", "organiser")["code"] == "never_granted"
    assert overturned_by("worker", "worker")["code"] == "no_right"
    for role, actor in others.items():
        assert overturned_by(actor, role)["verified"] == (role == "organiser")
    assert (
        overturned_by("gsecretary00", "secretary")["interventions"][-1]["by"]["role"] == "secretary"
    )


def test_a_file_without_actor_lines_does_not_pass_as_checked(local, check):
    lines = check.lines(local.tournament(2).play_out().path)
    assert check.fault([line for line in lines if line["kind"] != "actor"]) == "actor_missing"


def test_what_follows_from_a_command_has_its_actor(local, check):
    cup = local.tournament(2)
    lines = check.lines(cup.path)
    drawn = find(lines, cup.id, "stage_drawn")
    assert check.fault(blame(lines, [drawn], "worker", "worker")) == "other_actor"


def test_a_table_a_seat_and_a_pair_are_held_to_their_own_match(local, check):
    cup = local.tournament(4, tables=2)
    own, far = (cup.token("table", table=number) for number in (1, 2))
    tallied, dealt = sorted(cup.matches(), key=lambda match: match["table"])
    date = {"scheduled_at": f"{datetime.now(UTC).year + 1}-01-01T10:00:00Z"}
    local.post(f"/matches/{dealt['id']}/date", date, token=cup.token_of(dealt["pairs"][0]))
    local.play(tallied["id"], {"type": "start", "mode": "tally"}, token=own)
    local.play(tallied["id"], WIN, token=own)
    local.play(tallied["id"], WIN, token=own)
    play_a_dealt_deal(local, dealt["id"])
    for pair in dealt["pairs"]:
        local.result(dealt["id"], token=cup.token_of(pair))
    honest = check.lines(cup.path)
    assert check.fault(honest) is None
    seats = [e for e in events_of(honest, dealt["id"]) if e["type"] == "seat_claimed"]
    opponent = id_of(cup.token_of(dealt["pairs"][1]))
    for stream, event_type, actor, role in (
        (tallied["id"], "game_tallied", id_of(far), "table"),
        (dealt["id"], "mus_cut", json.loads(seats[1]["body"])["grant"], "seat"),
        (dealt["id"], "mus_cut", id_of(cup.organiser), "organiser"),
        (dealt["id"], "seat_claimed", opponent, "pair"),
        (cup.id, "date_proposed", opponent, "pair"),
        (cup.id, "result_reported", opponent, "pair"),
        (cup.id, "fixture_settled", id_of(cup.organiser), "organiser"),
    ):
        lines = json.loads(json.dumps(honest))
        report = check.report(blame(lines, request_of(lines, stream, event_type), actor, role))
        assert (report["code"], report["params"]["type"]) == ("no_right", event_type)


def test_a_table_may_take_back_the_last_tap_only_at_once(local, check):
    cup = local.tournament(2, tables=1)
    match, table = f"{cup.id}-m1", cup.token("table", table=1)
    local.play(match, {"type": "start", "mode": "tally"}, WIN, WIN, token=table)
    local.work()
    local.play(match, {"type": "undo"}, token=table)
    lines = check.lines(cup.path)
    assert check.fault(lines) is None
    shift(request_of(lines, cup.id, "fixture_corrected"), minutes=3)
    rechain(lines, cup.id)
    assert check.fault(lines) == "no_right"


def test_a_revoked_token_is_in_the_history_and_may_do_no_more(local, check):
    cup = local.tournament(2)
    scorer = cup.token("scorer")
    local.ok("DELETE", f"{cup.path}/tokens/{id_of(scorer)}")
    granted, revoked = cup.events()[-2:]
    assert granted["grants"] == [{"id": id_of(scorer), "role": "scorer"}]
    assert (revoked["type"], revoked["ids"]) == ("tokens_revoked", [id_of(scorer)])
    lines = check.lines(cup.play_out().path)
    blame(lines, request_of(lines, cup.id, "fixture_finished"), id_of(scorer), "scorer")
    assert check.fault(lines) == "revoked_actor"


def test_a_token_revoked_while_its_request_waited_writes_nothing(local):
    cup = local.tournament(2)
    scorer = cup.token("scorer")
    waiting = RequestContext(local.service, scorer)
    assert waiting.grant
    local.ok("DELETE", f"{cup.path}/tokens/{id_of(scorer)}")
    with pytest.raises(Unauthenticated):
        put_result(waiting, f"{cup.id}-m1", ResultRequest(games=(2, 0)))


def test_time_that_runs_backwards_is_reported_and_fails_nothing(local, check):
    cup = local.tournament(2).play_out()
    lines = check.lines(cup.path)
    assert check.report(lines)["warnings"] == []
    shift(events_of(lines, f"{cup.id}-m1")[1:], hours=-1)
    rechain_all(lines, cup.id)
    (warning,) = check.report(lines)["warnings"]
    facts = warning["params"]
    assert (warning["code"], facts["seconds"], facts["version"]) == ("time_ran_backwards", 3600, 2)
    assert "time runs backwards by 3600 s" in check.text(lines).stdout
    find(lines, cup.id, "stage_drawn")["at"] = "yesterday"
    rechain_all(lines, cup.id)
    assert "has no valid time" in check.report(lines)["fault"]


def test_an_export_of_the_first_release_verifies_and_says_what_was_not_checked():
    report = verify(export_of("finished", "single_elimination"))
    assert {"grants_not_recorded", "subjects_unknown"} <= {each.code for each in report.limits}
