"""Receipts pooled from two players expose two histories, with an export or without."""

import json

import msgspec
import pytest

from mus.audit.commitments import signed_commitment
from mus.audit.signing import Signer
from tests.audit.forks import two_histories
from tests.support.servers import call_mus
from tests.support.sharing import local

__all__ = ["local"]


@pytest.fixture(scope="module")
def shown(local):
    return two_histories(local)


@pytest.fixture
def pool(local, tmp_path, monkeypatch):
    """Runs `mus verify` with a file for each keyword, named after it."""
    monkeypatch.chdir(tmp_path)
    own_key = local.service.keys.signer.public_key.hex()

    def run(export=None, key=own_key, as_json=True, **kept):
        words = ["--key", key] * bool(key) + ["--json"] * as_json
        for name, evidence in kept.items():
            (tmp_path / name).write_bytes(msgspec.json.encode(evidence))
            words += ["--receipt", name]
        if export:
            (tmp_path / "export").write_bytes(export)
        done = call_mus("verify", *["export"] * bool(export), *words)
        assert done.exit_code == 1, done.stdout
        return json.loads(done.stdout) if as_json else done.stdout

    return run


def sides(report, *fields):
    return [tuple(each[field] for field in ("source", *fields)) for each in report["signed"]]


def test_two_receipts_for_one_moment_need_no_export(pool, shown):
    first, second = shown
    report = pool(ane=first.semi, bo=second.semi)
    assert report["code"] == "two_histories"
    assert sides(report, "games", "in_export") == [("ane", [2, 0], None), ("bo", [1, 2], None)]
    said = pool(ane=first.semi, bo=second.semi, as_json=False)
    for part in ("two histories", "in ane (", "2-0 in games", "in bo (", "1-2 in games"):
        assert part in said


@pytest.mark.parametrize(("history", "order"), [(0, ["ane", "bo"]), (1, ["bo", "ane"])])
def test_an_export_that_agrees_with_one_of_them_hides_nothing(pool, shown, history, order):
    report = pool(shown[history].export, ane=shown[0].semi, bo=shown[1].semi)
    assert report["code"] == "two_histories"
    names = ["Pair 1", "Pair 4"]
    assert sides(report, "in_export", "names") == [
        (order[0], True, names),
        (order[1], False, names),
    ]


def test_receipts_of_different_matches_are_told_apart_by_the_export(pool, shown):
    first, second = shown
    kept = {"ane": first.semi, "bo": second.other_semi}
    assert pool(**kept)["code"] == "export_needed"
    report = pool(second.export, **kept)
    assert (report["code"], sides(report, "in_export")) == (
        "two_histories",
        [("bo", True), ("ane", False)],
    )


def test_one_player_whose_receipt_is_contradicted_is_told_which_it_is(pool, shown):
    first, second = shown
    report = pool(second.export, ane=first.semi)
    assert (report["code"], sides(report, "games")) == ("receipt_contradicted", [("ane", [2, 0])])


def test_a_damaged_export_hides_no_fork_and_accuses_nobody_by_itself(pool, shown):
    first, second = shown
    cut = second.export[: second.export.rindex(b'{"kind":"signature"')]
    assert pool(cut, ane=first.semi, bo=second.semi)["code"] == "two_histories"
    assert pool(cut, ane=first.semi)["code"] == "cut_short"


def test_a_fork_is_claimed_only_of_signatures_that_were_checked(local, pool, shown):
    true, key = shown[0].semi, local.get("/key")
    assert pool(key=None, ane=true, bo=shown[1].semi)["code"] == "public_key_needed"
    assert pool(key=key["key_id"], ane=[true, key], bo=shown[1].semi)["code"] == "two_histories"
    made_up = true | {"hash": "0" * 64}
    for export in (None, shown[0].export):
        report = pool(export, ane=true, bo=made_up)
        assert (report["code"], sides(report)) == ("receipt_not_signed", [("bo",)])


def test_a_fork_under_a_strangers_key_is_not_laid_at_the_servers_door(pool, shown):
    stranger, match = Signer(bytes(32)), shown[0].semi["match"]
    fork = [stranger.receipt(match, 3, bytes([n]) * 32) for n in range(2)]
    fork.append({"public_key": stranger.public_key.hex()})
    assert pool(bo=fork)["code"] == "receipt_not_signed"
    assert pool(shown[0].export, key=None, bo=fork)["code"] == "other_key"


def test_two_seals_of_one_draw_are_a_fork_but_a_match_may_be_sealed_twice(local, pool):
    def sealed(stream, number):
        signer = local.service.keys.signer
        return {name: signed_commitment(signer, stream, number, name * 64) for name in "ab"}

    assert pool(**sealed("t0123456789a", 1))["code"] == "two_histories"
    assert pool(**sealed("t0123456789a-m1", 0))["code"] == "export_needed"


def test_a_pair_that_is_renamed_between_two_statements_makes_no_fork(local, pool):
    cup = local.tournament(2)
    before = local.result(f"{cup.id}-m1")["statement"]
    local.patch(f"{cup.path}/pairs/{cup.pairs[0]['id']}", {"name": "Zuriak"})
    after = local.get(f"/matches/{cup.id}-m1")["statement"]
    assert before["names"] != after["names"]
    assert pool(ane=before, bo=after)["code"] == "export_needed"


def test_the_command_needs_an_export_or_a_receipt():
    assert call_mus("verify").exit_code == 2
