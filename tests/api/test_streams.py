from tests.support.streams import http_stream


def test_a_match_is_streamed_over_http_and_is_right_after_a_reconnect(api):
    match = api.friendly("tally")["id"]
    with http_stream(api.url, f"/matches/{match}/stream") as (reply, frames):
        assert reply.headers["Content-Type"] == "text/event-stream; charset=utf-8"
        assert reply.headers["X-Accel-Buffering"] == "no"
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert frames.next()["stones"] == [0, 0]
        api.play(match, {"type": "stones", "side": 0, "stones": 5})
        assert frames.next()["stones"] == [5, 0]
    api.play(match, {"type": "stones", "side": 1, "stones": 2})
    with http_stream(api.url, f"/matches/{match}/stream") as (_, frames):
        assert frames.next() == api.get(f"/matches/{match}")


def test_a_private_tournament_is_streamed_only_to_its_viewers(api):
    cup = api.tournament(tables=1, private=True)
    viewer = cup.token("viewer")
    for path, key in (
        (f"{cup.path}/stream", "matches_on"),
        (f"{cup.path}/tables/1/stream", "match"),
    ):
        assert api.send("GET", path).status == 401
        with http_stream(api.url, f"{path}?token={viewer}") as (_, frames):
            assert frames.next()[key]
