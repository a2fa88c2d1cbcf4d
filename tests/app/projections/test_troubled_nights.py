"""Seeded random trouble through the whole stack, with the workers often a few steps behind."""

from random import Random
from types import SimpleNamespace

import pytest

from mus.app.projections.rebuild import rebuild_read_models
from mus.app.tournaments import setup
from mus.audit.verifier import verify
from tests.support.tampering import read_models

KNOCKOUT = {"format": "single_elimination", "third_place": True}
PLANS = [
    [KNOCKOUT, {"format": "single_elimination", "from": {"stage": 1, "take": "rest"}}],
    [{"format": "double_elimination"}],
    [{"format": "round_robin", "groups": 2, "qualifiers": 2}, KNOCKOUT],
    [{"format": "swiss", "rounds": 3, "qualifiers": 2}, KNOCKOUT],
    [{"format": "ceros", "lives": 2}],
]
STEPS = 40


class Night:
    def __init__(self, api, stages, seed):
        self.api, self.random = api, Random(seed)
        self.cup = api.tournament(self.random.randint(6, 9), stages=stages, tables=3)

    def step(self):
        trouble = [self.result, self.tally, self.report, self.work] * 4
        trouble += [self.correct, self.undo, self.rule, self.pair_changes, self.swap, self.late] * 2
        self.random.choice(trouble)()

    def attempt(self, method, path, body=None, token=None):
        """A refusal is as good as a yes here, but a failure is not."""
        reply = self.api.send(method, path, body, token=token or self.api.admin)
        assert reply.status in (200, 201, 403, 409, 422), reply.data
        if reply.status == 409 and reply.json["code"] == "would_void":
            consent = self.random.choice([{"void": reply.json["matches"]}, {"keep_draw": True}])
            self.api.ok(method, path, body | consent)

    def match(self, *statuses):
        matches = self.api.get(f"{self.cup.path}/matches", limit=1000)["items"]
        return self.random.choice([m for m in matches if m["status"] in statuses] or matches)

    def command(self, match, command):
        self.attempt("POST", f"/matches/{match['id']}/commands", command)

    def outcome(self):
        return self.random.choice(
            [{"games": [2, 0]}, {"games": [1, 2]}, {"stones": [[3, 40], [39, 40]]}] * 3
            + [{"absent": [0]}, {"absent": [0, 1]}]
        )

    def work(self):
        self.api.work()

    def result(self):
        self.attempt(
            "PUT", f"/matches/{self.match('scheduled', 'playing')['id']}/result", self.outcome()
        )

    def tally(self):
        match = self.match("scheduled", "playing")
        self.command(match, {"type": "start", "mode": "tally"})
        for _ in range(self.random.randint(0, 3)):
            self.command(match, {"type": "win_game", "side": self.random.randint(0, 1)})

    def report(self):
        match, outcome = self.match("scheduled", "playing"), self.outcome()
        for pair in match["pairs"][: self.random.randint(1, 2)]:
            self.attempt("PUT", f"/matches/{match['id']}/result", outcome, self.cup.token_of(pair))

    def correct(self):
        path = f"/matches/{self.match('finished', 'settled')['id']}/result"
        self.attempt("PUT", path, self.outcome() | {"reason": "misheard"})

    def undo(self):
        self.command(self.match("finished", "settled"), {"type": "undo", "reason": "slip"})

    def rule(self):
        ruling = {"type": "rule", "award": self.random.choice(["game", "match"]), "reason": "r"}
        match = self.match("scheduled", "playing", "settled")
        self.command(match, ruling | {"side": self.random.randint(0, 1)})

    def pair_changes(self):
        pair = self.random.choice(self.api.get(f"{self.cup.path}/pairs")["items"])
        path = f"{self.cup.path}/pairs/{pair['id']}"
        changes = [
            ("POST", f"{path}/withdraw", {"annul": self.random.random() < 0.5}),
            ("POST", f"{path}/reinstate", {}),
            ("POST", f"{path}/replace", {"player": pair["players"][0]["id"], "name": "Sub"}),
            ("PATCH", path, {"player_names": ["Mended", "Name"]}),
            ("POST", f"{self.cup.path}/players/{pair['players'][1]['id']}/erase", {}),
        ]
        for change in self.random.sample(changes, 2):
            self.attempt(*change)

    def swap(self):
        pairs = [pair["id"] for pair in self.random.sample(self.cup.pairs, 2)]
        self.attempt("POST", f"{self.cup.path}/swap", {"pairs": pairs, "reason": "family"})

    def late(self):
        entry = {"players": ["Late", "Later"]}
        reply = self.api.send("POST", f"{self.cup.path}/pairs", entry, token=self.api.admin)
        assert reply.status in (201, 409, 422), reply.data
        self.cup.pairs += [reply.json] if reply.status == 201 else []

    def verify(self):
        return verify(self.api.send("GET", f"{self.cup.path}/export").data.decode().splitlines())

    def finish(self):
        while live := [m for m in self.cup.matches() if m["status"] in ("scheduled", "playing")]:
            for match in live:
                self.api.result(match["id"], [2, 1])


def run_night(api, stages, seed):
    night = Night(api, stages, seed)
    for _ in range(STEPS):
        night.step()
    night.verify()
    night.finish()
    assert night.cup.read()["status"] == "finished"
    assert len(night.cup.read("/standings")["final"]) == len(night.cup.pairs)
    assert night.verify().matches == len(night.cup.matches())


@pytest.mark.parametrize("plan", range(len(PLANS)))
def test_it_finishes_verifies_and_is_the_same_after_a_rebuild(local, service, plan, monkeypatch):
    monkeypatch.setattr(setup, "secrets", SimpleNamespace(token_hex=lambda n: f"{plan:02}" * n))
    run_night(local, PLANS[plan], seed=plan)
    before = read_models(service)
    assert not any(result.fault for result in rebuild_read_models(service))
    assert read_models(service) == before


def test_a_walkover_corrected_after_a_substitution_still_verifies(local):
    night = Night(local, PLANS[0], seed=0)
    match = night.cup.matches()[0]
    pair = f"{night.cup.path}/pairs/{match['pairs'][0]}"
    local.post(f"{pair}/withdraw")
    local.post(f"{pair}/reinstate")
    local.post(f"{pair}/replace", {"player": match["players"][0]["id"], "name": "Sub"})
    local.result(match["id"], reason="they played after all")
    local.work()
    assert night.verify().matches
