"""A small JSON client, for a real server or an app in this process, with builders."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

import urllib3

from mus.api.factory import create_app
from mus.app.projections import runner
from mus.app.projections.association_jobs import JOBS

WORKED_HANDS = [
    ["K♠", "3♥", "E♦", "5♣"],
    ["K♥", "D♦", "Kn♣", "4♠"],
    ["K♣", "Kn♥", "D♠", "E♥"],
    ["7♣", "7♦", "7♥", "6♠"],
]
WORKED_DEAL = [
    {"type": "deal", "hands": WORKED_HANDS},
    {"type": "cut", "seat": 0},
    {"type": "bet", "seat": 0, "stones": 2},
    {"type": "decline", "seat": 1, "for_both": True},
    *({"type": "pass", "seat": seat} for seat in range(4)),
    {"type": "pass", "seat": 0},
    {"type": "bet", "seat": 3, "stones": 2},
    {"type": "accept", "seat": 0},
    {"type": "pass", "seat": 1},
    {"type": "bet", "seat": 2, "stones": 2},
    {"type": "accept", "seat": 1},
]


@dataclass
class Reply:
    status: int
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def problem(self):
        """The status and code of a refusal."""
        assert self.headers["Content-Type"] == "application/problem+json", self.data
        return self.status, self.json["code"]


class Api:
    """Writes go as the admin and reads as nobody, unless `token=` says otherwise."""

    def __init__(self, url, admin_token):
        self.url = url
        self.admin = admin_token
        self._http = urllib3.PoolManager(maxsize=8, retries=False, timeout=60)

    def close(self):
        self._http.clear()

    def send(self, method, path, body=None, *, token=None, key=None, headers=None, **query):
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if key:
            headers["Idempotency-Key"] = key
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
            headers["Content-Type"] = "application/json"
        target = f"/api/v1{path}" + (f"?{urlencode(query)}" if query else "")
        return self.transport(method, target, body, headers)

    def transport(self, method, target, body, headers):
        reply = self._http.request(method, self.url + target, body=body, headers=headers)
        return Reply(reply.status, reply.headers, reply.data)

    def ok(self, method, path, body=None, **options):
        if method != "GET":
            options.setdefault("token", self.admin)
        reply = self.send(method, path, body, **options)
        assert reply.status in (200, 201), reply.data
        return reply.json

    def get(self, path, **options):
        return self.ok("GET", path, **options)

    def fresh(self, path, **options):
        return self.get(path, fresh="true", **options)

    def post(self, path, body=None, **options):
        return self.ok("POST", path, body, **options)

    def put(self, path, body, **options):
        return self.ok("PUT", path, body, **options)

    def patch(self, path, body, **options):
        return self.ok("PATCH", path, body, **options)

    def items(self, path, **options):
        page = self.fresh(path, limit=1000, **options)
        items = page["items"]
        while page["next"]:
            page = self.get(path, limit=1000, cursor=page["next"], **options)
            items += page["items"]
        return items

    def play(self, match, *commands, **options):
        return self.post(f"/matches/{match}/commands", list(commands), **options)

    def result(self, match, games=(2, 0), *, token=None, **body):
        body = {"games": games, **body} if games else body
        return self.put(f"/matches/{match}/result", body, token=token or self.admin)

    def friendly(self, mode=None, players=("Ane", "Ada", "Bo", "Cleo"), **rules):
        match = self.post("/matches", {"players": players, "rules": rules})
        if mode:
            self.play(match["id"], {"type": "start", "mode": mode})
        return match

    def claim_seats(self, match):
        return [self.post(f"/matches/{match}/seats/{seat}")["token"] for seat in range(4)]

    def tournament(self, pairs=4, *, start=True, **settings):
        """Seeded in order of entry, so that tests know who meets whom."""
        cup = Cup(self, self.post("/tournaments", {"name": "Cup", "draw": "seeded", **settings}))
        for number in range(1, pairs + 1):
            cup.enter(f"Ane {number}", f"Bo {number}", name=f"Pair {number}")
        if start:
            self.post(f"{cup.path}/start")
        return cup


class Cup:
    def __init__(self, api, created):
        self.api = api
        self.id = created["id"]
        self.path = f"/tournaments/{self.id}"
        self.organiser = created["organiser_token"]
        self.pairs = []

    def enter(self, *players, **details):
        self.pairs.append(self.api.post(f"{self.path}/pairs", {"players": players, **details}))
        return self.pairs[-1]

    def token(self, role, **subject):
        return self.api.post(f"{self.path}/tokens", {"role": role, **subject})["token"]

    def token_of(self, pair_id):
        return next(pair["token"] for pair in self.pairs if pair["id"] == pair_id)

    def read(self, part="", **options):
        return self.api.fresh(self.path + part, token=self.organiser, **options)

    def matches(self, **filters):
        return self.api.items(f"{self.path}/matches", token=self.organiser, **filters)

    def events(self):
        return self.api.items(f"{self.path}/events", token=self.organiser)

    def play_out(self):
        """Side 0 wins every match that is left."""
        while scheduled := self.matches(status="scheduled"):
            for match in scheduled:
                self.api.result(match["id"], [match["rules"]["games_to_win"], 0])
        return self


class LocalApi(Api):
    """On real Postgres and Redis, but with no worker: the test says when work is done."""

    def __init__(self, service):
        super().__init__(None, service.settings.admin_token)
        self.service = service
        self.app = create_app(service)

    def transport(self, method, target, body, headers):
        client = self.app.test_client()
        with client.open(target, method=method, data=body, headers=headers) as reply:
            return Reply(reply.status_code, reply.headers, reply.data)

    def work(self):
        service = self.service
        while service.streams.pending_scopes() or any(map(service.association_jobs.waiting, JOBS)):
            runner.sweep(service)
            for job in JOBS:
                for association in service.association_jobs.waiting(job):
                    JOBS[job](service, association)

    def fresh(self, path, **options):
        self.work()
        return super().fresh(path, **options)
