from dataclasses import replace
from threading import Event

import pytest

from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.app.displays import live
from mus.app.displays.fanout import broadcaster, follower
from mus.app.displays.live import scenes
from mus.rules.refusal import Unauthenticated
from tests.support.streams import PATIENCE, Frames

TALLY = {"type": "start", "mode": "tally"}


def stones(count, side=0):
    return {"type": "stones", "side": side, "stones": count}


@pytest.fixture(autouse=True)
def short_waits(clock):
    clock.longest_wait = 0.05


@pytest.fixture(autouse=True)
def no_streams_left_over(local):
    service = local.service
    yield
    service.broadcaster.close()
    service.broadcaster = broadcaster.Broadcaster(
        service.subscriber, service.settings.max_streams, service.clock
    )


def watch(service, match, token=None):
    return Frames(live.follow_match(RequestContext(service, token), match))


def test_a_stream_starts_with_the_whole_match_and_then_follows_it(local):
    match = local.friendly("tally")["id"]
    frames = watch(local.service, match)
    assert frames.next() == local.get(f"/matches/{match}")
    local.play(match, stones(3))
    assert frames.next() == local.get(f"/matches/{match}")


def test_a_move_is_heard_through_redis_without_any_polling(local, monkeypatch):
    monkeypatch.setattr(broadcaster.Broadcaster, "_behind", lambda _: [])
    match = local.friendly("tally")["id"]
    frames = watch(local.service, match)
    frames.next()
    while not local.service.subscriber.subscribed:
        assert next(frames.chunks) == follower.HEARTBEAT
    for total in (1, 2, 3):
        local.play(match, stones(1))
        assert frames.next()["stones"] == [total, 0]


def test_a_move_is_shown_while_redis_is_away(local, tmp_path):
    match = local.friendly("tally")["id"]
    with Service(replace(local.service.settings, redis_url=f"unix://{tmp_path}/none")) as deaf:
        frames = watch(deaf, match)
        frames.next()
        local.play(match, stones(3))
        assert frames.next()["stones"] == [3, 0]


def test_a_reader_who_falls_behind_gets_only_the_latest_picture(local):
    match = local.friendly("tally")["id"]
    slow, quick = watch(local.service, match), watch(local.service, match)
    slow.next()
    for total in range(1, 6):
        local.play(match, stones(1))
        quick.until(lambda frame, total=total: frame["stones"] == [total, 0])
    assert slow.next()["stones"][0] >= 4


def test_a_change_is_drawn_once_however_many_follow_it(local, monkeypatch):
    match = local.friendly("tally")["id"]
    followers = [live.follow_match(RequestContext(local.service), match) for _ in range(50)]
    for each in followers:
        Frames(each).next()
    drawn, show = [], scenes.show_match
    monkeypatch.setattr(scenes, "show_match", lambda *given: drawn.append(1) or show(*given))
    local.play(match, stones(3))
    assert all(Frames(each).next()["stones"] == [3, 0] for each in followers)
    assert 1 <= len(drawn) < 10  # The poll may ask again for what Redis has announced.


def test_a_seat_follows_its_own_hand_and_nobody_else_hears_of_its_signal(local):
    match = local.friendly("dealt")["id"]
    tokens = local.claim_seats(match)
    seat = watch(local.service, match, tokens[0])
    others = [watch(local.service, match, token) for token in (None, local.admin, tokens[1])]
    own = seat.next()
    bystander, admin, opponent = (frames.next() for frames in others)
    assert len(own["hand"]) == 4
    assert "hand" not in bystander and "hand" not in admin
    assert not set(own["hand"]) & set(opponent["hand"])

    local.play(match, {"type": "look", "toward": 1}, token=tokens[0])
    assert seat.next()["watching"] == 1
    assert [next(frames.chunks) for frames in others] == [follower.HEARTBEAT] * 3


def test_a_reopened_seat_ends_its_stream_without_another_frame(local):
    match = local.friendly("dealt")["id"]
    frames = watch(local.service, match, local.claim_seats(match)[0])
    frames.next()
    local.ok("DELETE", f"/matches/{match}/seats/0")
    assert list(frames.rest()) == []


def test_a_revoked_token_ends_its_stream_though_nothing_is_played(local):
    cup = local.tournament(private=True)
    viewer = local.post(f"{cup.path}/tokens", {"role": "viewer"})
    frames = watch(local.service, cup.matches()[0]["id"], viewer["token"])
    frames.next()
    local.ok("DELETE", f"{cup.path}/tokens/{viewer['id']}")
    assert list(frames.rest()) == []


@pytest.mark.parametrize("kind", ["match", "table", "empty table", "tournament"])
def test_a_tournament_that_turns_private_ends_the_streams_of_strangers(local, kind):
    cup = local.tournament(tables=3)
    match = cup.matches()[0]["id"]
    follow = {
        "match": lambda call: live.follow_match(call, match),
        "table": lambda call: live.follow_table(call, cup.id, 1),
        "empty table": lambda call: live.follow_table(call, cup.id, 3),
        "tournament": lambda call: live.follow_tournament(call, cup.id),
    }[kind]
    stranger, guest = (
        Frames(follow(RequestContext(local.service, t))) for t in (None, cup.token("viewer"))
    )
    stranger.next()
    local.patch(cup.path, {"private": True, "name": "Secret"})
    assert list(stranger.rest()) == []
    assert guest.next()
    with pytest.raises(Unauthenticated):
        follow(RequestContext(local.service))


def test_a_tournament_s_stream_has_live_scores_and_tells_when_standings_have_caught_up(local):
    cup = local.tournament(tables=2)
    first, second = (match["id"] for match in cup.matches())
    frames = Frames(live.follow_tournament(RequestContext(local.service), cup.id))
    assert [match["id"] for match in frames.next()["matches_on"]] == [first, second]
    local.play(first, TALLY, stones(7))
    local.work()
    frames.until(lambda frame: frame["matches_on"][0]["stones"] == [7, 0])

    local.result(second)
    behind = frames.until(lambda frame: len(frame["matches_on"]) == 1)
    assert behind["standings_seq"] < behind["seq"]
    local.work()
    frames.until(lambda frame: frame["standings_seq"] == frame["seq"] > behind["seq"])


def test_a_table_s_stream_moves_on_by_itself_when_the_minute_is_up(local, clock):
    cup = local.tournament(tables=1)
    first, second = (match["id"] for match in cup.matches())
    frames = Frames(live.follow_table(RequestContext(local.service), cup.id, 1))
    local.result(first)
    local.work()
    assert frames.until(lambda frame: frame["match"]["status"] == "settled")["match"]["id"] == first
    clock.advance(minutes=1)
    assert frames.next()["match"]["id"] == second


def test_a_stalled_reader_is_hung_up_on(local, clock):
    match = local.friendly("tally")["id"]
    stalled, hung_up = live.follow_match(RequestContext(local.service), match), Event()
    stalled.hang_up = hung_up.set
    Frames(stalled).next()
    clock.advance(seconds=follower.STALL_SECONDS + 1)
    assert hung_up.wait(PATIENCE)
    assert local.service.broadcaster.open_streams == 0
    assert list(stalled) == []


def test_streams_past_the_limit_are_refused_until_one_closes(local):
    match = local.friendly()["id"]
    local.service.broadcaster.most_streams = 2
    first, _ = (live.follow_match(RequestContext(local.service), match) for _ in range(2))
    refused = local.send("GET", f"/matches/{match}/stream")
    assert refused.problem == (503, "too_many_streams")
    assert refused.headers["Retry-After"] == "5"
    first.close()
    assert watch(local.service, match).next()["id"] == match


def test_a_head_request_leaves_no_stream_open(local):
    assert local.send("HEAD", f"/matches/{local.friendly()['id']}/stream").status == 200
    assert local.service.broadcaster.open_streams == 0
