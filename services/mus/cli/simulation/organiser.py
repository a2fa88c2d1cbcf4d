"""A simulated organiser: enters the pairs, starts, and keeps every table busy until the end."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from random import Random

from mus.cli.client import Client, ClientError
from mus.cli.simulation.modes import PLAYERS
from mus.cli.simulation.plan import MODES, Plan, entry_list
from mus.cli.simulation.table import Table
from mus.rules.text import Json

_IDLE_SECONDS = 60
_POLL_SECONDS = 0.5


class Organiser:
    """Creates the tournament; `client` must hold the admin's token."""

    def __init__(self, client: Client, plan: Plan) -> None:
        self._client, self._plan = client, plan
        settings = {"stages": plan.stages, "rules": plan.rules, "tables": plan.tables}
        created = client.post("/tournaments", {"name": plan.name, "draw": "seeded", **settings})
        self.id: str = created["id"]
        self.token: str = created["organiser_token"]
        self._path = f"/tournaments/{self.id}"
        self._post("/pairs/import", entry_list(plan))
        pairs = client.items(f"{self._path}/pairs?limit=1000", self.token)
        self.names: dict[str, str] = {pair["id"]: pair["name"] for pair in pairs}
        self._table_tokens: dict[int, str] = {}
        self._called: set[str] = set()

    def run(self, on_played: Callable[[Json], None] = lambda _: None) -> Json:
        """Play to the end and give the standings. `on_played` gets each match as it ended."""
        self._post("/start")
        with ThreadPoolExecutor(self._plan.tables) as hall:
            try:
                for match in self._matches(hall):
                    on_played(match)
            except BaseException:
                self._client.stop()  # Or the other tables would play their matches out first.
                raise
        return self._get("/standings?fresh=true")

    def _matches(self, hall: ThreadPoolExecutor) -> Iterator[Json]:
        playing: set[Future[Json]] = set()
        last_busy = time.monotonic()
        while True:
            for fixture in islice(self._ready(), self._plan.tables - len(playing)):
                self._called.add(fixture["id"])
                playing.add(hall.submit(self._play, fixture, self._table_token(fixture["table"])))
            if playing:
                over, playing = wait(playing, _POLL_SECONDS, FIRST_COMPLETED)
                yield from (future.result() for future in over)
                last_busy = time.monotonic()
            elif self._get("?fresh=true")["status"] == "finished":
                return
            elif time.monotonic() - last_busy > _IDLE_SECONDS:
                raise ClientError(f"tournament {self.id} is unfinished, but has no match to play")
            else:
                self._client.pause(0.05)

    def _ready(self) -> Iterator[Json]:
        path = f"{self._path}/matches?status=scheduled&fresh=true&limit=200"
        for fixture in self._client.items(path, self.token):
            if fixture["table"] is not None and fixture["id"] not in self._called:
                yield fixture

    def _table_token(self, table: int) -> str:
        if table not in self._table_tokens:
            made = self._post("/tokens", {"role": "table", "table": table, "label": "Simulator"})
            self._table_tokens[table] = made["token"]
        return self._table_tokens[table]

    def _play(self, fixture: Json, token: str) -> Json:
        # Seeded by who plays and when, so that ids, sides and the order of threads do not matter.
        meeting = fixture["stage"], fixture["round"], sorted(fixture["names"])
        chance = Random(f"{self._plan.seed} {meeting}")
        mode = chance.choice(MODES) if self._plan.mode == "mixed" else self._plan.mode
        table = Table(self._client, fixture["id"], token, chance, self._plan.pace)
        match = PLAYERS[mode](table)
        if match["winner"] is None:
            raise ClientError(f"match {fixture['id']} was played to the end, but has no winner")
        return match

    def _get(self, path: str) -> Json:
        return self._client.get(self._path + path, self.token)

    def _post(self, path: str, body: Json | bytes | None = None) -> Json:
        return self._client.post(self._path + path, body, self.token)
