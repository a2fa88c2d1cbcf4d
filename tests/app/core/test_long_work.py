"""Long work pauses between slices, and is done once for all who wait for it."""

import errno
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event
from types import SimpleNamespace
from weakref import finalize, ref

import pytest

from mus.app.core import kept_documents, repository, shared_work, slices
from mus.app.core.kept_documents import KeptDocument
from mus.app.core.service import Service
from mus.app.core.shared_work import BLOCK_BYTES, SharedFile, SharedWork
from mus.app.projections.runner import work_through
from mus.app.tournaments.spreadsheets import downloads
from mus.store.read_models import PARTS_A_QUERY, DocumentPart, SplitDocument
from tests.support.sharing import local

__all__ = ["local"]

PAIRS = 24
MATCHES = PAIRS * (PAIRS - 1) // 2


@pytest.fixture
def pauses(monkeypatch):
    """The sleeps asked for, by a clock that finds a slice used up whenever it is looked at."""
    slept, ticks = [], count(1)
    clock = SimpleNamespace(monotonic=lambda: next(ticks), sleep=slept.append)
    monkeypatch.setattr(slices, "time", clock)
    monkeypatch.setattr(slices, "_SLICER", slices.Slicer())
    slices._SLICER.is_on = True
    return slept


@pytest.fixture(scope="module")
def league(local):
    cup = local.tournament(PAIRS, stages=[{"format": "round_robin"}])
    local.work()
    return cup


def test_a_loop_pauses_once_a_slice_is_used_up(pauses):
    assert list(slices.sliced(range(100))) == list(range(100))
    assert len(pauses) == 100
    assert min(pauses) > 0


def test_a_loop_within_one_slice_does_not_pause(pauses):
    slices.time.monotonic = lambda: 1000
    assert (list(slices.sliced(range(100))), pauses) == (list(range(100)), [])


def test_a_process_that_serves_no_requests_never_pauses(monkeypatch):
    slept, ticks = [], count(1)
    clock = SimpleNamespace(monotonic=lambda: next(ticks), sleep=slept.append)
    monkeypatch.setattr(slices, "time", clock)
    assert (list(slices.sliced(range(100))), slept) == (list(range(100)), [])


def test_jobs_that_pause_together_are_given_slices_one_after_another(monkeypatch):
    slept, slicer = [], slices.Slicer()
    monkeypatch.setattr(slices, "time", SimpleNamespace(monotonic=lambda: 1, sleep=slept.append))
    for _ in range(3):
        slicer._began = 0
        slicer.pause_if_due()
    assert slept[2] - slept[1] >= slices.SLICE_SECONDS <= slept[1] - slept[0]


@pytest.mark.parametrize(
    "part",
    [
        "results.csv",
        "results.xlsx",
        "scoreboard.xml",
        "export",
        "audit",
        "matches",
        "bracket?at=300",
    ],
)
def test_a_read_that_grows_with_the_tournament_can_pause_at_each_match(local, league, pauses, part):
    query = "?limit=1000" if part == "matches" else ""
    assert local.send("GET", f"{league.path}/{part}{query}").status == 200
    assert len(pauses) >= MATCHES


def test_a_spreadsheet_is_made_again_only_after_a_change(local, monkeypatch):
    cup, made, rows = local.tournament(4), [], downloads.results_rows
    monkeypatch.setattr(downloads, "results_rows", lambda *given: made.append(1) or rows(*given))
    first, again = (local.send("GET", f"{cup.path}/results.csv") for _ in range(2))
    assert (first.data, len(made)) == (again.data, 1)
    local.result(cup.matches()[0]["id"])
    assert local.send("GET", f"{cup.path}/results.csv").data != first.data


def test_an_erasure_deletes_the_kept_files(local):
    cup = local.tournament(4)
    kept = ref(local.service.shared_work.file(cup.id, "names", 1, lambda: [b"Ane 1"]))
    assert kept()
    local.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase", {})
    assert not kept()


def test_a_process_that_hears_of_no_erasure_deletes_its_files_too(monkeypatch):
    monkeypatch.setattr(shared_work, "KEPT_SECONDS", 0.01)
    work = SharedWork()
    for version in range(2):
        deleted = Event()
        finalize(work.file("t", "names", version, lambda: [b"Ane"]), deleted.set)
        assert deleted.wait(30)


def test_a_kept_file_is_refused_once_its_tournament_is_private(local):
    cup = local.tournament(PAIRS, stages=[{"format": "round_robin"}])
    parts = ("results.csv", "standings.csv", "scoreboard.json", "export", "audit")
    assert {local.send("GET", f"{cup.path}/{part}").status for part in parts} == {200}
    local.patch(cup.path, {"private": True})
    local.work()
    assert {local.send("GET", f"{cup.path}/{part}").status for part in parts} == {401}


def test_a_long_bracket_comes_whole_from_batches_and_a_file(local, league, monkeypatch):
    monkeypatch.setattr(kept_documents, "LONG_BYTES", 1000)
    seq, path = league.read()["seq"], f"{league.path}/bracket"
    stored = local.send("GET", path, fresh="true")
    assert len(stored.json["stages"][0]["rounds"]) > PARTS_A_QUERY
    monkeypatch.undo()
    assert stored.data == local.send("GET", path, at=seq).data
    monkeypatch.setattr(kept_documents, "LONG_BYTES", 1000)
    assert local.send("GET", path, headers={"If-None-Match": stored.headers["ETag"]}).status == 304


def test_a_long_document_is_kept_in_a_file_unless_the_disk_is_full(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    halves = b"a" * kept_documents.LONG_BYTES, b"b"
    document = SplitDocument(private=False, parts=tuple(map(DocumentPart.of, halves)))
    kept = KeptDocument.of(document)
    assert isinstance(kept.body, SharedFile)
    assert (kept.read(), kept.tag) == (b"".join(halves), document.tag)
    monkeypatch.setattr(kept_documents, "SharedFile", full)
    assert KeptDocument.of(document).body == b"".join(halves)


def test_standings_that_are_kept_in_a_file_are_served_and_read(local, monkeypatch):
    monkeypatch.setattr(kept_documents, "LONG_BYTES", 10)
    cup = local.tournament(4, stages=[{"format": "round_robin"}])
    local.work()
    rows = local.get(f"{cup.path}/standings")["stages"][0]["groups"][0]["rows"]
    sheet = local.send("GET", f"{cup.path}/standings.csv").data.decode()
    assert [row["name"] in sheet for row in rows] == [True] * 4


def test_a_document_in_a_file_is_dropped_like_other_files(local, monkeypatch):
    monkeypatch.setattr(kept_documents, "LONG_BYTES", 10)
    monkeypatch.setattr(shared_work, "KEPT_SECONDS", 0)
    cup, dropped, of = local.tournament(4), Event(), KeptDocument.of

    def watched(document):
        finalize((kept := of(document)).body, dropped.set)
        return kept

    local.work()
    local.service.shared_work.drop_files()
    monkeypatch.setattr(KeptDocument, "of", watched)
    assert local.send("GET", f"{cup.path}/bracket").status == 200
    assert dropped.wait(30)


def test_a_worker_folds_a_long_draw_page_by_page(local, monkeypatch):
    cup = local.tournament(34, stages=[{"format": "round_robin"}], start=False)
    with Service(local.service.settings) as worker:
        work_through(worker, cup.id)
        local.post(f"{cup.path}/start")
        asked, tails = [], worker.events.tails
        monkeypatch.setattr(worker.events, "tails", lambda f: asked.extend(f) or tails(f))
        work_through(worker, cup.id)
        assert worker.tournaments.known(cup.id).head == local.service.tournaments.known(cup.id).head
    assert not asked


@pytest.mark.parametrize("knows_its_start", [False, True])
def test_viewers_who_come_together_fold_a_long_draw_once(local, monkeypatch, knows_its_start):
    cup = local.tournament(34, stages=[{"format": "round_robin"}], start=False)
    monkeypatch.setattr(repository, "is_viewing", lambda: True)
    with Service(local.service.settings) as other, ThreadPoolExecutor(4) as pool:
        if knows_its_start:
            other.tournaments.current(cup.id)
        local.post(f"{cup.path}/start")
        seen = list(pool.map(other.tournaments.current, [cup.id] * 4))
    assert all(each.state is seen[0].state for each in seen)
    assert seen[0].head == local.service.tournaments.known(cup.id).head


def test_a_long_feed_follows_the_stones(local, league):
    match = f"{league.id}-m1"
    local.play(match, {"type": "start", "mode": "tally"})
    for total in (3, 6):
        local.play(match, {"type": "stones", "side": 0, "stones": 3})
        rows = local.get(f"{league.path}/scoreboard.json")
        assert (len(rows), rows[0]["stones1"]) == (MATCHES, total)


def test_those_who_come_during_a_run_share_the_next_one():
    work, runs, running, all_came = SharedWork(), count(1), Event(), Event()

    def moments():
        for moment in count():
            if moment == 2 + 7:  # The first has asked and begun, and eight more have asked.
                all_came.set()
            yield moment

    def make():
        running.set()
        assert all_came.wait(30)
        return next(runs)

    work._moments = moments()
    with ThreadPoolExecutor(9) as pool:
        first = pool.submit(work.result, "t", "job", make)
        assert running.wait(30)
        others = [pool.submit(work.result, "t", "job", make) for _ in range(8)]
    assert (first.result(), {each.result() for each in others}) == (1, {2})
    assert not work._jobs


def test_readers_of_a_file_each_keep_their_place():
    blocks = [bytes([number]) * BLOCK_BYTES for number in range(6)]
    file = SharedFile(blocks)
    assert list(zip(file, file, strict=True)) == [(block, block) for block in blocks]
