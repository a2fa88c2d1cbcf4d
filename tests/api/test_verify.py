"""`POST /verify` and `GET /verify/{id}`."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from urllib3 import encode_multipart_formdata

from mus.app.core.service import Service
from mus.app.history.checking import uploads
from mus.app.history.checking.limits import CheckLimits
from mus.app.history.checking.turns import CheckTurn
from mus.cli.launcher.processes import wait_until
from mus.store.checks import CheckQueue
from tests.support.api import LocalApi
from tests.support.checks import finish_checks, without_a_child
from tests.support.servers import call_mus
from tests.support.sharing import local

__all__ = ["local", "without_a_child"]


def upload(api, *fields, **options):
    """Each field is a name and a text, or a name and bytes for a file."""
    parts = [(name, (f"{name}.json", v) if isinstance(v, bytes) else v) for name, v in fields]
    body, kind = encode_multipart_formdata(parts)
    return api.send("POST", "/verify", body, headers={"Content-Type": kind}, **options)


def checked(local, *fields, **options):
    reply = upload(local, *fields, **options)
    assert reply.status == 202, reply.data
    finish_checks()
    return local.get(f"/verify/{reply.json['id']}")


def cup_of(api):
    cup = api.tournament(2)
    receipt = json.dumps(api.result(f"{cup.id}-m1")["receipt"]).encode()
    api.fresh(cup.path)
    return api.send("GET", f"{cup.path}/export").data, receipt


@pytest.fixture(scope="module")
def cup(local):
    return cup_of(local)


def test_the_real_server_gives_a_stranger_the_report_of_the_command(
    server, api, cup, local, tmp_path
):
    (export, receipt), key = cup, local.get("/key")["public_key"]
    reply = upload(api, ("export", export), ("receipts", receipt), ("key", key))
    assert reply.status == 202
    path = f"/verify/{reply.json['id']}"
    assert wait_until(lambda: api.get(path)["report"], 200)
    report = api.get(path)["report"]
    (tmp_path / "cup").write_bytes(export)
    done = call_mus(
        "verify", tmp_path / "cup", "--json", "--key", key, "--receipt", receipt.decode()
    )
    assert report == json.loads(done.stdout)
    assert (report["verified"], report["receipts"]) == (True, 1)
    assert reply.json["id"] not in server.output
    assert "after_fork" not in server.output


@pytest.mark.usefixtures("without_a_child")
class TestInThisProcess:
    def test_any_field_may_be_a_file_or_text_as_windows_saves_it(self, local, cup):
        export, receipt = cup
        key = json.dumps(local.get("/key")).encode("utf-16")
        wide = export.decode().replace("\n", "\r\n").encode("utf-16")
        fields = ("export", wide), ("receipts", receipt.decode()), ("key", key)
        report = checked(local, *fields)["report"]
        assert report["receipts"] == 1
        assert "no_key" not in [limit["code"] for limit in report["limits"]]

    def test_what_is_wrong_with_a_file_is_a_report_that_names_it(self, local, cup):
        export, receipt = cup
        swapped = checked(local, ("export", receipt), ("receipts", receipt), ("receipts", export))
        assert (swapped["status"], swapped["report"]["code"]) == ("done", "unreadable_receipt")
        assert swapped["report"]["params"]["source"] == "receipts.json (2)"
        assert checked(local, ("export", b"\xff\xd8\xff"))["report"]["code"] == "no_export"

    def test_only_the_report_is_kept_and_for_ten_minutes(self, local, cup):
        redis = local.service.redis.connection
        redis.flushdb()
        check = checked(local, ("export", cup[0]))
        [kept] = redis.keys("mus:checks*")
        assert 0 < redis.ttl(kept) <= 600
        redis.delete(kept)
        assert local.send("GET", f"/verify/{check['id']}").problem == (404, "no_such_check")

    def test_a_check_waits_for_one_in_another_process_which_can_also_answer_for_it(
        self, local, cup
    ):
        with closing(Service(local.service.settings)) as service:
            other = LocalApi(service)
            with CheckTurn(service.redis, 1):
                path = f"/verify/{upload(local, ('export', cup[0])).json['id']}"
                waiting = other.get(path)
                assert (waiting["status"], waiting["ahead"], waiting["report"]) == (
                    "queued",
                    1,
                    None,
                )
                local.result(f"{local.tournament(2).id}-m1")
            finish_checks()
            assert other.get(path)["report"]["verified"]

    def test_a_full_queue_refuses_and_says_when_to_come_back(self, local, cup):
        queue = CheckQueue(local.service.redis)
        for ticket in "abcdefgh":
            queue.stay(ticket)
        reply = upload(local, ("export", cup[0]))
        for ticket in "abcdefgh":
            queue.leave(ticket)
        assert (reply.problem, reply.headers["Retry-After"]) == ((503, "too_many_checks"), "60")

    def test_a_retry_gets_its_check_but_a_stranger_with_the_same_key_does_not(self, local, cup):
        export, receipt = cup
        first, again, other = (
            checked(local, field, key="1")["id"]
            for field in (("export", export), ("export", export), ("receipts", receipt))
        )
        assert first == again != other

    def test_an_address_has_a_rate_and_the_admin_has_none(self, local, cup):
        local.service.redis.connection.flushdb()
        with closing(Service(replace(local.service.settings, verify_rate=1))) as service:
            api, field = LocalApi(service), ("receipts", cup[1])
            checked(api, field)
            assert upload(api, field).problem == (429, "too_many_uploads")
            assert checked(api, field, token=api.admin)["status"] == "done"


def test_a_check_that_meets_a_limit_or_whose_process_died_has_failed(local, cup, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(uploads, "LIMITS", CheckLimits(memory_bytes=1))
        check = checked(local, ("export", cup[0]))
    assert (check["status"], check["report"]["code"]) == ("failed", "check_needs_memory")
    monkeypatch.setattr(uploads, "_run", lambda *job: job[-1].close())
    check = checked(local, ("export", cup[0]))
    assert (check["status"], check["report"]["code"]) == ("failed", "check_failed")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ([("key", "a" * 64)], (400, "nothing_to_check")),
        ([("export", b"{}"), ("export", b"{}")], (400, "one_export")),
        ([("export", b"{}"), ("key", "the club's")], (400, "not_a_key")),
        ([("receipts", b"{}")] * 51, (413, "too_many_files")),
    ],
)
def test_a_form_that_cannot_be_checked_is_refused(local, fields, problem):
    assert upload(local, *fields).problem == problem


@pytest.mark.usefixtures("without_a_child")
def test_the_form_may_be_larger_than_other_bodies_but_not_than_32_mib(local):
    assert checked(local, ("export", b"x" * 6 * 2**20))["report"]["code"] == "no_export"
    assert upload(local, ("export", b"x" * 32 * 2**20)).problem == (413, "too_large")
