"""Tournaments in which one pair's report counts, through the API, the pages and the verifier."""

import json

import pytest

from mus.audit.faults import Fault
from mus.audit.verifier import verify
from tests.audit import forging
from tests.web.pages import Visitor


class Meeting:
    def __init__(self, local, reporting="either"):
        self.local, self.cup = local, local.tournament(4, reporting=reporting)
        match = self.cup.matches()[0]
        self.id, self.pairs = match["id"], match["pairs"]

    def report(self, side, **result):
        token = self.cup.token_of(self.pairs[side])
        return self.local.send("PUT", f"/matches/{self.id}/result", result, token=token)

    @property
    def now(self):
        listed = self.cup.matches()[0]
        assert listed["disputed"] == self.local.get(f"/matches/{self.id}")["disputed"]
        return listed["status"], listed["winner"], listed["disputed"]

    def page_of(self, app, side):
        pair = self.pairs[side]
        return Visitor(app, self.cup.token_of(pair)).open(f"/t/{self.cup.id}/pairs/{pair}")

    def export(self):
        self.local.work()
        return self.local.send("GET", f"{self.cup.path}/export").data

    def fault(self, forge=None):
        export = self.export()
        if forge:
            lines = forging.parsed(export)
            forge(lines)
            forging.rechain_all(lines, self.cup.id)
            export = forging.resigned(lines, self.local.service.keys.signer)
        try:
            verify(export.decode().splitlines())
        except Fault as fault:
            return str(fault)
        return None


@pytest.fixture
def meeting(local):
    return Meeting(local)


def test_either_pairs_report_counts_at_once_and_agreeing_closes_it(meeting):
    assert meeting.cup.read()["reporting"] == "either"
    meeting.report(1, stones=[[40, 3], [40, 9]])
    assert meeting.now == ("settled", 0, False)
    assert meeting.report(0, games=[2, 0]).status == 200
    assert meeting.report(0, games=[0, 2]).problem == (403, "result_stands")
    assert (meeting.now, meeting.fault()) == (("settled", 0, False), None)


def test_a_walkover_waits_and_so_does_a_report_that_contradicts_it(meeting):
    meeting.report(0, absent=[1])
    assert meeting.now == ("scheduled", None, False)
    meeting.report(1, games=[0, 2])
    assert meeting.now == ("scheduled", None, True)


def test_a_match_that_is_being_recorded_needs_both_pairs(local, meeting):
    local.play(meeting.id, {"type": "start", "mode": "tally"})
    meeting.report(0, games=[2, 0])
    assert meeting.now == ("playing", None, False)
    meeting.report(1, games=[2, 0])
    assert (meeting.now, meeting.fault()) == (("settled", 0, False), None)


@pytest.mark.parametrize("objector", [0, 1])
def test_a_differing_report_disputes_the_result_until_it_is_taken_back(meeting, objector):
    meeting.report(0, games=[2, 0])
    meeting.report(objector, games=[1, 2])
    assert meeting.now == ("settled", 0, True)
    meeting.report(objector, games=[2, 0])
    assert (meeting.now, meeting.fault()) == (("settled", 0, False), None)


@pytest.mark.parametrize(("games", "winner"), [([2, 0], 0), ([1, 2], 1)])
def test_only_the_organiser_decides_and_that_is_final(local, meeting, games, winner):
    meeting.report(0, games=[2, 0])
    meeting.report(1, games=[1, 2])
    local.result(meeting.id, [2, 0], token=meeting.cup.token("scorer"))
    assert meeting.now == ("settled", 0, True)
    local.result(meeting.id, games, reason="Asked the next table")
    assert meeting.report(1, games=[0, 2]).problem == (403, "result_stands")
    assert (meeting.now, meeting.fault()) == (("settled", winner, False), None)


def test_reopening_ends_the_dispute(local, meeting):
    meeting.report(0, games=[2, 0])
    meeting.report(1, games=[1, 2])
    local.post(f"/matches/{meeting.id}/reopen", {"reason": "Play it again"})
    assert meeting.now == ("scheduled", None, False)


@pytest.mark.parametrize(("form", "games"), [("uphold", [2, 0]), ("reports", [1, 2])])
def test_from_the_desks_setting_to_its_decision(app, admin, local, form, games):
    meeting = Meeting(local, "both")
    desk = f"/t/{meeting.cup.id}/desk"
    admin.open(f"{desk}/settings").send("save_settings", reporting="yes")
    winner = meeting.page_of(app, 0).send(f"report-{meeting.id}", result="games 2 0")
    assert "The result is in." in winner.text
    loser = meeting.page_of(app, 1)
    assert "on one pair’s report: Pair 1 won 2–0" in loser.text
    assert "will decide" in loser.send(f"report-{meeting.id}", result="games 1 2").text
    assert "The other pair reported: Pair 4 won 2–1" in meeting.page_of(app, 0).text

    assert "For you to decide" in admin.open(desk).text and "Pair 4 say:" in admin.text
    name = f"{form}-{meeting.id}"
    admin.path = next(at["action"] for _, at in admin.page.tags if at.get("id") == f"form-{name}")
    admin.send(name, result=json.dumps({"games": games}))
    if form == "reports":
        admin.send("confirm", confirmed="yes")
    assert admin.status == 200 and "For you to decide" not in admin.open(desk).text
    assert meeting.cup.matches()[0]["games"] == games
    assert "one pair’s report" not in meeting.page_of(app, 1).text
    told = "Disputed result left standing" if form == "uphold" else "A pair objected"
    assert told in admin.open(f"{desk}/records").text


def test_the_verifier_takes_a_lone_report_only_where_the_tournament_said_so(meeting):
    def unsay(lines):
        forging.edit(forging.find(lines, meeting.cup.id, "tournament_created"), reporting="both")

    def unsay_and_unmark(lines):
        unsay(lines)
        forging.edit(forging.find(lines, meeting.cup.id, "result_reported"), alone=False)

    meeting.report(0, games=[2, 0])
    assert meeting.fault() is None
    assert "only if the other pair confirms" in meeting.fault(unsay)
    assert "fixture_finished that" in meeting.fault(unsay_and_unmark)


def test_the_verifier_takes_no_lone_report_of_a_recorded_match(local, meeting):
    def drop_the_first_report(lines):
        lines.remove(forging.find(lines, meeting.cup.id, "result_reported"))
        forging.edit(forging.find(lines, meeting.cup.id, "result_reported"), alone=True)

    local.play(meeting.id, {"type": "start", "mode": "tally"})
    meeting.report(0, games=[2, 0])
    meeting.report(1, games=[2, 0])
    assert "result_entered that" in meeting.fault(drop_the_first_report)
