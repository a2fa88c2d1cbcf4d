from threading import Event, Thread

from mus.app.core import right_of_way
from mus.app.core.right_of_way import ITEMS_BETWEEN_LOOKS, RightOfWay
from mus.app.projections import runner
from mus.cli.launcher.processes import wait_until


def test_a_computation_waits_until_the_right_of_way_is_given_up(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", 600)
    way, done, taken = RightOfWay(), [], Event()

    def compute():
        for number in way.giving_way(range(1000)):
            done.append(number)
            taken.wait()

    computing = Thread(target=compute, daemon=True)
    computing.start()
    assert wait_until(lambda: done == [0], 30)
    with way.taken():
        taken.set()
        assert wait_until(lambda: way._changed._waiters, 30)
        assert len(done) == ITEMS_BETWEEN_LOOKS
    computing.join(30)
    assert done == list(range(1000))


def test_a_computation_ends_even_if_the_right_of_way_is_never_given_up(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", 0.001)
    way = RightOfWay()
    with way.taken():
        assert list(way.giving_way(range(200))) == list(range(200))


def test_settling_has_the_right_of_way(local, monkeypatch):
    cup, held = local.tournament(2), []
    local.work()
    local.result(cup.matches()[0]["id"])
    way, settle = local.service.right_of_way, runner.settle
    monkeypatch.setattr(runner, "settle", lambda *it: (held.append(way._holders), settle(*it)))

    local.work()

    assert (held, way._holders) == ([1], 0)
