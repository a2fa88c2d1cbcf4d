"""Read models made with a memo are those made afresh, and only what changed is made and stored."""

from collections import Counter

import pytest
from msgspec import json

from mus.app.core.read_models import STORED_AS, project_tournament, render
from mus.tournament import commands as c
from mus.tournament.decider import evolve
from mus.tournament.memo import Memo
from mus.tournament.standings import ordering, rows
from mus.tournament.views import bracket, bracket_view, standings_view
from tests.tournament.mayhem import Mayhem
from tests.tournament.night import KNOCKOUT, LEAGUE, Night, read, win
from tests.tournament.plans import PLANS


class Memoised:
    """Projects state after state, as a worker does."""

    def __init__(self):
        self.memo = Memo()

    def __call__(self, state, read=read):
        self.memo = Memo(self.memo)
        model = project_tournament(state, read, self.memo)
        self.memo.close()
        return model


class Forgetful(Memo):
    def get(self, key, inputs, make):
        return make()


class Compared(Mayhem):
    """Adds changes of name to the troubles, and compares after every command."""

    def __init__(self, plan, pairs):
        super().__init__(plan, pairs, seed=2)
        self.erased, self.memoised, self.do = set(), Memoised(), self.night.do
        self.night.do = self.do_and_compare
        self.troubles += [self.rename, self.erase, self.substitute]

    def read(self, ref):
        return "(erased)" if ref in self.erased else read(ref)

    def do_and_compare(self, command):
        events = self.do(command)
        afresh = project_tournament(self.night.state, self.read, Forgetful())
        assert self.memoised(self.night.state, self.read) == afresh
        return events

    def rename(self):
        self.night.do(c.AmendPair(self.any_pair(), name=f"text:Renamed {self.night.state.seq}"))

    def erase(self):
        player = self.night.state.pairs[self.any_pair()].players[0]
        self.erased.add(player.name)
        self.night.do(c.NoteErasure((player.name,)))

    def substitute(self):
        pair = self.night.state.pairs[self.any_pair()]
        self.night.do(c.ReplacePlayer(pair.id, pair.players[1].id, "text:Miren"))


@pytest.mark.parametrize("plan", PLANS)
def test_memoised_equals_afresh_through_any_trouble(plan):
    nights = [Compared(plan, pairs).run(troubles=30) for pairs in (5, 8, 11)]
    kinds = {type(event).__name__ for night in nights for event in night.events}
    assert {"TextsErased", "FixtureCorrected", "DrawTakenBack", "PairAmended"} <= kinds


@pytest.mark.parametrize("plan", PLANS)
def test_a_memo_of_another_history_does_no_harm(plan):
    memoised = Memoised()
    for seed in range(4):
        state = None
        for event in Mayhem(plan, 8, seed).run(troubles=3).events:
            state = evolve(state, event)
        assert memoised(state) == project_tournament(state, read, Forgetful())


@pytest.mark.parametrize(
    ("name", "view"), [("bracket", bracket_view), ("standings", standings_view)]
)
def test_the_parts_of_a_document_add_up_to_its_json_whatever_the_names(name, view):
    night = Mayhem("groups and two brackets", 9, seed=0).run(troubles=0)
    joined = render(name, night.state, lambda ref: f"\0{ref}", Memo()).joined()
    assert joined.body == json.encode(view(night.state, lambda ref: f"\0{ref}"))


def test_a_result_redoes_two_rows_one_group_and_one_round(monkeypatch):
    night, memoised, calls = Night(24, LEAGUE | {"groups": 4}), Memoised(), Counter()
    memoised(night.state)
    for module, name in (rows, "_added_up"), (ordering, "_ranked"), (bracket, "_round"):

        def counted(*arguments, name=name, real=getattr(module, name)):  # noqa: B008
            calls[name] += 1
            return real(*arguments)

        monkeypatch.setattr(module, name, counted)
    night.result(night.live()[0], win(0))
    memoised(night.state)
    assert calls == {"_added_up": 2, "_ranked": 1, "_round": 1}


def test_a_memo_keeps_only_what_its_last_pass_used():
    first = Memo()
    first.get("old", (), lambda: 1)
    second = Memo(first)
    second.close()
    assert (second.get("old", (), lambda: 2), Memo(first).get("old", (), lambda: 2)) == (2, 1)


def stored_rows(service):
    return set(service.database.rows("SELECT name, xmin::text FROM documents"))


def test_a_result_stores_one_round_of_the_bracket(local, service):
    cup = local.tournament(8, stages=[LEAGUE], tables=0)
    local.work()
    before = stored_rows(service)
    local.result(cup.matches()[0]["id"])
    local.work()
    after = stored_rows(service)
    assert sorted(name.partition("/")[0] for name, _ in after - before) == sorted(
        STORED_AS.values()
    )
    assert len(after) == len(before) > 7


def test_standings_give_their_reasons_only_when_asked(local):
    cup = local.tournament(6, stages=[LEAGUE | {"groups": 2, "qualifiers_total": 3}, KNOCKOUT])
    while matches := cup.matches(status="scheduled"):
        local.result(matches[0]["id"])
        local.work()
    for moment in {}, {"at": local.get(cup.path)["seq"]}:
        asked = local.get(f"{cup.path}/standings", reasons="true", **moment)
        assert asked["stages"][0].pop("between_groups")
        rows = [row for group in asked["stages"][0]["groups"] for row in group["rows"]]
        assert all(row.pop("reasons") for row in rows)
        assert any([place.pop("reasons", None) for place in asked["final"]])  # noqa: C419
        assert local.get(f"{cup.path}/standings", **moment) == asked


def test_parts_that_are_gone_from_the_database_are_stored_again(local, service):
    cup = local.tournament(8, stages=[LEAGUE])
    local.work()
    service.database.run("DELETE FROM documents")
    local.patch(cup.path, {"private": True})
    local.work()
    state = service.tournaments.current(cup.id).now
    afresh = render("bracket", state, service.text_cache.reader(cup.id), Memo()).joined()
    assert service.read_models.documents([cup.id], STORED_AS["bracket"]) == {cup.id: afresh}


def test_making_a_tournament_private_reaches_every_part(local, service):
    cup = local.tournament(8, stages=[LEAGUE])
    local.work()
    local.patch(cup.path, {"private": True})
    local.work()
    assert service.database.rows("SELECT DISTINCT private FROM documents") == [(True,)]


def test_a_memo_weighs_in_its_cache_what_its_documents_do(local, service):
    cup = local.tournament(8)
    local.work()
    _, weight = service.memos.get(cup.id)
    assert (weight,) == service.database.row("SELECT sum(length(body)) FROM documents")


def test_a_huge_memo_and_small_ones_are_kept_side_by_side(service):
    sizes = {"league": 30 * 2**20, "cup": 2**20, "another": 2**20}
    for name, size in sizes.items():
        service.memos.put(name, (Memo(), size))
    assert all(service.memos.get(name) for name in sizes)
