import random

import pytest

from mus.app.core.context import RequestContext
from mus.app.matches.review import LATEST_TALLIES, read_chapters, read_latest_steps
from mus.cli import bots

UNDO = {"type": "undo"}


@pytest.mark.parametrize("bot", [bots.scribe_match, bots.tally_match])
def test_they_are_the_end_of_the_last_chapter_whatever_was_undone(local, bot):
    match = local.friendly(target=12, games_to_win=2)
    call, chance = RequestContext(local.service, match["table_token"]), random.Random(2)

    def play(command):
        legal = local.play(match["id"], command).get("legal", ())
        whole = read_chapters(call, match["id"]).chapters[-1].steps
        latest = read_latest_steps(call, match["id"]).steps
        assert latest == whole[-len(latest) :]
        if latest != whole:
            first_deal = latest[0].type == "cards_dealt" and whole[0].type == "match_opened"
            standing = [s for s in latest if s.type.endswith("tallied") and not s.undone]
            assert first_deal or len(standing) == LATEST_TALLIES
        return UNDO["type"] in (each["type"] for each in legal)

    for command in bot(match["rules"], random.Random(1)):
        may_undo = play(command)
        if may_undo and command["type"] != "signal" and chance.random() < 0.3:
            play(UNDO)
            play(command)


def test_a_long_match_is_not_read_from_its_start(local, monkeypatch):
    match = local.friendly("tally", target=100)
    for side in (0, 1, 0, 1):
        local.play(match["id"], *[{"type": "stones", "side": side, "stones": 1}] * 40)
    events, firsts = local.service.events, []
    read = events.read
    monkeypatch.setattr(
        events,
        "read",
        lambda stream, first=1, last=None: firsts.append(first) or read(stream, first, last),
    )
    steps = read_latest_steps(RequestContext(local.service), match["id"]).steps
    assert [step.fields["side"] for step in steps if step.type == "stones_paid"] == [1] * 6
    assert min(firsts) > 200
