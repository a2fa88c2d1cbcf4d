"""A caller who never retries, and so sees just what the server answers during an outage."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from urllib3.exceptions import ProtocolError

from mus.cli.launcher.processes import wait_until
from tests.support.api import Api
from tests.support.servers import PATIENCE


class Bystander:
    def __init__(self, server, timings):
        self._api = Api(server.url, server.admin_token)
        self._timings = timings
        self._cup = self._api.tournament(2)
        self._standings = f"{self._cup.path}/standings"

    def close(self):
        self._api.close()

    def new_match(self):
        """Made while all is well. Any connection from before may have died with its process."""
        self._api.close()
        return self._api.friendly("tally", games_to_win=1)["id"]

    def is_served(self, match, outage):
        for stones in range(1, 4):
            with self._timed(f"{outage}: a move"):
                moved = self._api.play(match, {"type": "stones", "side": 0, "stones": 1})
            assert moved["stones"] == [stones, 0]
            with self._timed(f"{outage}: the standings"):
                assert self._api.get(self._standings)["stages"]
        with self._timed(f"{outage}: from the last move to settled"):
            self._api.play(match, {"type": "win_game", "side": 0})
            assert self._api.fresh(f"/matches/{match}")["status"] == "settled"

    def is_told_to_come_back(self, match):
        for method, path, body in 2 * [
            ("POST", f"/matches/{match}/commands", {"type": "stones", "side": 0, "stones": 1}),
            ("GET", f"/matches/{match}", None),
        ]:
            with self._timed("Postgres dead: a 503"):
                reply = self._api.send(method, path, body, token=self._api.admin)
            assert reply.problem == (503, "database_away")
            assert int(reply.headers["Retry-After"]) >= 1

    def is_not_kept_waiting(self, match):
        """Asks both at once. It is `busy` where the players' requests hold every connection."""

        def ask(what, path, codes):
            with self._timed(f"Postgres frozen: {what}"):
                status, code = self._api.transport("GET", path, None, {}).problem
            assert (status, code in codes) == (503, True), code

        with ThreadPoolExecutor() as threads:
            ready = threads.submit(ask, "/readyz says 503", "/readyz", {"not_ready"})
            ask("a 503", f"/api/v1/matches/{match}", {"database_away", "busy"})
            ready.result()

    def is_told_that_the_disk_is_full(self):
        """Writes go through for as long as Postgres has room in the files that it has."""
        friendly = {"players": [letter * 200 for letter in "abcd"]}

        def is_refused():
            reply = self._api.send("POST", "/matches", friendly, token=self._api.admin)
            assert reply.status == 201 or reply.problem == (503, "disk_full"), reply.data
            return reply.status != 201

        with self._timed("Disk full: until a 503 that says so"):
            assert wait_until(is_refused, PATIENCE, every=0)
        assert self._api.transport("GET", "/readyz", None, {}).problem == (503, "disk_full")

    def is_served_again(self, match, since="Postgres back"):
        path = f"/matches/{match}"
        with self._timed(f"{since}: until the first 200"):
            assert wait_until(lambda: self._status_of(path) == 200, PATIENCE)
        assert self._api.get(path)["stones"] == [0, 0], "a refused move was stored"

    def _status_of(self, path):
        try:
            return self._api.send("GET", path).status
        except ProtocolError:  # gunicorn replaces a process that has been silent for long.
            return None

    @contextmanager
    def _timed(self, what):
        began = time.perf_counter()
        yield
        self._timings[what].append(time.perf_counter() - began)
