"""What pages are sent down their streams, and what it costs. Counts and bytes, never times."""

import time
from contextlib import ExitStack
from random import Random
from threading import Event

import pytest
from flask import template_rendered

from mus.app.core.context import RequestContext
from mus.app.displays.fanout import broadcaster
from mus.app.displays.fanout.follower import Listener
from mus.app.displays.live import pair_scenes, scenes
from mus.web.common import shared_pages
from tests.support.streams import PATIENCE, PageStream
from tests.web.pages import Visitor

TALLY = {"type": "start", "mode": "tally"}


class Watcher:
    def __init__(self, reply):
        assert (reply.status_code, reply.mimetype) == (200, "text/event-stream")
        self.received = 0
        self.events = self._events(reply)

    def _events(self, reply):
        stream = PageStream(gzipped=reply.content_encoding == "gzip")
        for data in reply.response:
            self.received += len(data)
            yield from stream.feed(data)

    def until(self, name, wanted=lambda _: True):
        """The data of the first such event, or None if the stream ends."""
        deadline = time.monotonic() + PATIENCE
        for event, data in self.events:
            assert time.monotonic() < deadline, f"no such {name} came"
            if event == name and wanted(data):
                return data
        return None

    def page_with(self, text):
        return self.until("page", lambda html: text in html)


@pytest.fixture
def watch(app, clock, monkeypatch):
    clock.longest_wait = 0.05
    monkeypatch.setattr(shared_pages, "PAUSE_SECONDS", 0.02)
    with ExitStack() as replies:

        def open_stream(address, *tokens):
            client = Visitor(app, *tokens).client
            reply = client.get(address, headers={"Accept-Encoding": "gzip"})
            return Watcher(replies.enter_context(reply))

        yield open_stream


@pytest.fixture
def rendered(app):
    names = []
    with template_rendered.connected_to(lambda _, template, **__: names.append(template.name), app):
        yield names


def hall(local, pairs=4, **settings):
    cup = local.tournament(pairs, tables=pairs // 2, **settings)
    matches = sorted((m for m in cup.matches() if m["table"]), key=lambda match: match["table"])
    for match in matches:
        local.play(match["id"], TALLY)
    local.work()
    return cup, matches


def tap(local, match, stones):
    local.play(match["id"], {"type": "stones", "side": 0, "stones": stones})
    local.work()


@pytest.mark.parametrize(
    "page",
    [
        "/t/{t}?",
        "/t/{t}/hall?part=1&",
        "/t/{t}/tables/1/board?part=1&",
        "/m/{m}/overlay?",
        "/m/{m}?",
    ],
)
def test_a_change_is_rendered_once_a_language_however_many_watch(app, local, watch, rendered, page):
    cup, matches = hall(local)
    address = page.format(t=cup.id, m=matches[0]["id"]) + "lang="
    watchers = [(lang, watch(f"{address}{lang}&stream=1")) for lang in ("eu", "sv") * 5]
    before = {language: watcher.until("page") for language, watcher in watchers}
    assert len(rendered) == 2
    tap(local, matches[0], 37)
    for language, watcher in watchers:
        fetched = app.test_client().get(address + language).text
        assert watcher.until("page") == fetched != before[language]
    assert len(rendered) == 4


def test_a_tap_costs_a_spectator_a_few_lines_and_not_the_page(local, watch):
    cup, matches = hall(local, 16)
    spectator = watch(f"/t/{cup.id}?stream=1")
    whole, before = spectator.until("page"), spectator.received
    tap(local, matches[3], 37)
    spectator.page_with(">37<")
    assert spectator.received - before < 400 < before < len(whole) / 3


def test_a_reader_that_missed_a_frame_gets_the_whole_page(app, local, watch):
    cup, matches = hall(local)
    slow, quick = (watch(f"/t/{cup.id}?stream=1") for _ in range(2))
    slow.until("page")
    for match, stones in zip(matches, (37, 29), strict=True):
        tap(local, match, stones)
        quick.page_with(f">{stones}<")
    assert slow.page_with(">29<") == app.test_client().get(f"/t/{cup.id}").text


def test_a_revoked_link_ends_its_stream_and_the_others_can_come_back(local, watch):
    cup, matches = hall(local, private=True)
    first, second = (local.post(f"{cup.path}/tokens", {"role": "viewer"}) for _ in range(2))
    address = f"/t/{cup.id}?stream=1"
    watchers = [watch(address, link["token"]) for link in (first, second)]
    for watcher in watchers:
        watcher.until("page")
    local.ok("DELETE", f"{cup.path}/tokens/{first['id']}")
    tap(local, matches[0], 37)
    assert [watcher.page_with(">37<") for watcher in watchers] == [None, None]
    assert watch(address, second["token"]).page_with(">37<")


def test_a_tournament_that_turns_private_sends_strangers_nothing_more(local, watch):
    cup, _ = hall(local)
    address = f"/t/{cup.id}/tables/1/board?stream=1"
    organiser, stranger = watch(address, cup.organiser), watch(address)
    stranger.until("page")
    local.patch(cup.path, {"private": True, "name": "Secret"})
    assert organiser.page_with("Secret")
    assert stranger.page_with("Secret") is None


def test_pages_that_wait_are_told_so_while_moves_and_boards_go_on(app, local, watch, clock):
    cup, matches = hall(local)
    page, board = (watch(f"/t/{cup.id}{path}?stream=1") for path in ("", "/tables/1/board"))
    page.until("page")
    stuck, freed = Event(), Event()

    def hold_up(_, template, **__):
        if template.name == "public/now.html":
            stuck.set()
            freed.wait(PATIENCE)

    with template_rendered.connected_to(hold_up, app):
        tap(local, matches[0], 30)
        assert stuck.wait(PATIENCE)
        tap(local, matches[0], 7)
        assert board.page_with(">37<")
        clock.advance(seconds=broadcaster.BEHIND_SECONDS + 1)
        assert page.until("pulse", lambda state: state == "behind")
        freed.set()
    assert page.page_with(">37<")
    assert page.until("pulse", lambda state: state == "live")


def test_a_page_that_fetches_itself_hears_only_that_it_is_stale(local, watch, monkeypatch):
    monkeypatch.setattr(scenes, "TOURNAMENT_PAUSE_SECONDS", 0)
    monkeypatch.setattr(pair_scenes, "PAUSE_SECONDS", 0)
    cup, matches = hall(local)
    paths = ("stream", "tables/1/pad/stream", f"pairs/{matches[0]['pairs'][0]}/stream")
    watchers = [watch(f"/t/{cup.id}/{path}", cup.organiser) for path in paths]
    before = [watcher.until("message") for watcher in watchers]
    tap(local, matches[0], 3)
    for watcher, old in zip(watchers, before, strict=True):
        new = watcher.until("message")
        assert (new != old, len(new)) == (True, 18)


class PairsPhones:
    def __init__(self, app, local, cup):
        self._scenes = pair_scenes.PairScenes(RequestContext(local.service), cup.id)
        self._phones = {pair["id"]: Visitor(app, pair["token"]) for pair in cup.pairs}
        self._cup = cup
        self._heard, self._shown = {}, {}

    def woken(self):
        """The pairs that have heard news since the last call. It covers every page that changed."""
        scene = self._scenes.load()
        heard = {pair: scene.frame_for(Listener(None, pair=pair)) for pair in self._phones}
        shown = {
            pair: phone.open(f"/t/{self._cup.id}/pairs/{pair}").text
            for pair, phone in self._phones.items()
        }
        woken = {pair for pair in heard if heard[pair] != self._heard.get(pair)}
        assert woken >= {pair for pair in shown if shown[pair] != self._shown.get(pair)}
        self._heard, self._shown = heard, shown
        return woken


def test_a_pair_hears_of_its_own_table_and_not_of_the_others_taps_or_results(app, local):
    cup, matches = hall(local, 8, stages=[{"format": "ceros"}])
    phones = PairsPhones(app, local, cup)
    phones.woken()
    for match in matches[:3]:
        tap(local, match, 5)
        assert phones.woken() == set(match["pairs"])
        local.result(match["id"])
        local.work()
        assert phones.woken() == set(match["pairs"])


@pytest.mark.parametrize("format", ["swiss", "double_elimination"])
def test_no_pair_s_page_changes_without_its_hearing(app, local, format):
    cup = local.tournament(3, tables=1, stages=[{"format": format}], start=False)
    phones, chance = PairsPhones(app, local, cup), Random(1)
    phones.woken()
    local.post(f"{cup.path}/start")
    while scheduled := cup.matches(status="scheduled"):
        assert phones.woken()
        match = scheduled[0]
        local.patch(f"{cup.path}/pairs/{match['pairs'][0]}", {"name": f"New {chance.random()}"})
        assert phones.woken() >= set(match["pairs"])
        local.play(match["id"], TALLY)
        assert phones.woken() == set(match["pairs"])
        local.result(match["id"], chance.choice([(2, 0), (1, 2)]))
    assert len(phones.woken()) == 3
