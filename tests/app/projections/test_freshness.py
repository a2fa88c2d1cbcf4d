"""`fresh` waits for public events only. Each pause that it takes is counted, not timed."""

import pytest

WINK = {"type": "signal", "gesture": "wink"}


@pytest.fixture
def table(local):
    """A dealt match of an association's tournament, with the workers up to date."""
    club = local.post("/associations", {"name": "Club"})["id"]
    cup = local.tournament(2, association=club)
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "dealt"})
    seats = local.claim_seats(match)
    local.work()
    return match, seats, (f"/matches/{match}", f"{cup.path}/standings", f"/associations/{club}")


def pauses(local, clock, path, meanwhile):
    taken = []
    clock.while_asleep = lambda: taken.append(meanwhile())
    local.get(path, fresh="true")
    return len(taken)


def test_no_read_waits_for_a_signal_or_a_look_but_each_waits_for_a_call(local, clock, table):
    match, seats, paths = table
    for seat, path in enumerate(paths):
        local.play(match, WINK, {"type": "look", "toward": seat + 1}, token=seats[seat])
        assert pauses(local, clock, path, local.work) == 0
        assert [each.stream for each in local.service.streams.pending(match.split("-")[0])] == [
            match
        ]
        local.play(match, {"type": "mus"}, token=seats[seat])
        assert pauses(local, clock, path, local.work) == 1


def test_a_signal_behind_a_call_does_not_lengthen_the_wait(local, clock, table):
    match, seats, paths = table
    local.play(match, {"type": "mus"}, token=seats[0])
    [call] = local.service.streams.pending(match.split("-")[0])
    local.play(match, WINK, token=seats[0])

    def work_up_to_the_call():
        local.service.streams.checkpoint({match: call.version})

    clock.tick = 1  # so that a wait for the signal would soon give up
    assert pauses(local, clock, paths[0], work_up_to_the_call) == 1
