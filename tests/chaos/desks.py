"""A clerk's hold on one tournament or association, through the API."""

from dataclasses import dataclass
from functools import partial

from tests.chaos.clerk import BEFORE_THE_NEXT, Clerk

REASON = {"reason": "A slip of the pen"}
RULES = {"preset": "standard", "games_to_win": 2}
# No two are near misses, so each is linked to a person without a question.
NAMES = (
    ("Ane Arana", "Jon Goñi"),
    ("Eva Ruiz", "Luis Sanz"),
    ("Maite Urrutia", "Koldo Sarasola"),
    ("Åsa Lindström", "Björn Ekdahl"),
    ("Éloïse Darré", "Henri Moreau"),
    ("Nerea Bengoa", "Xabier Otegi"),
)

_AS_OF_NOW = {"person", "association", "season", "weight", "qualified_from", "backups", "now"}
"""What a retry's answer may give as it is by then."""


@dataclass
class Desk:
    clerk: Clerk
    id: str | None = None
    path: str = ""
    token: str | None = None

    def do(self, kind, request, body=None, *, token=None, scope=None, same=None, **options):
        """Make a write such as "POST ./undraw", where the dot is this desk's own path.

        A retry must get the same answer; or, where that shows the present, the `same` fields.
        """
        send, gist = self._sender(request, body, token), partial(_gist, same)
        return self.clerk.write(kind, scope or self.id, send, gist, **options).json

    def do_loosely(self, kind, request, body=None, *, token=None, scope=None, **options):
        """A write whose repeat changes nothing, but may get another answer.

        The entry book and mirrors keep no keys, and a token that has revoked itself is not heard.
        """

        def accepted(reply):
            is_gone = request.startswith("DELETE") and reply.status in (401, 404)
            assert reply.status in (200, 201) or is_gone, f"{kind}: {reply.status} {reply.data}"

        send = self._sender(request, body, token)
        self.clerk.write(kind, scope or self.id, send, accepted, moments=BEFORE_THE_NEXT, **options)

    def refusal(self, request, body=None, *, token=None):
        return self._sender(request, body, token)().problem

    def read(self, path="."):
        """Once the workers have caught up."""
        return self.clerk.api.fresh(self._expanded(path), token=self.token)

    def items(self, path, **query):
        return self.clerk.api.items(self._expanded(path), token=self.token, **query)

    def _sender(self, request, body, token):
        """An empty token is a stranger's."""
        (method, path), key = request.split(), self.clerk.key()
        token = self.token if token is None else token
        return lambda: self.clerk.api.send(method, self._expanded(path), body, token=token, key=key)

    def _expanded(self, path):
        return self.path + path[1:] if path.startswith(".") else path


@dataclass
class TournamentDesk(Desk):
    pairs: tuple = ()
    """As they were entered, with their tokens."""

    @classmethod
    def of(cls, clerk, made):
        return cls(clerk, made["id"], f"/tournaments/{made['id']}", made["organiser_token"])

    @property
    def pair_ids(self):
        return [pair["id"] for pair in self.pairs]

    def token_of(self, pair_id):
        return next(pair["token"] for pair in self.pairs if pair["id"] == pair_id)

    def new_token(self, role, **subject):
        made = self.do(
            "make a scorer's or table's token", "POST ./tokens", {"role": role, **subject}
        )
        return made["token"]

    def start(self):
        """Gives the first matches."""
        self.do("draw by lot", "POST ./start")
        return self.scheduled()

    def scheduled(self):
        return self.items("./matches", status="scheduled")

    def play_out(self, kind="enter a scorer's result", games=None):
        """A scorer enters every result that is left: `games`, or else one by lot."""
        scorer = self.new_token("scorer")
        while matches := self.scheduled():
            for match in matches:
                body = {"games": games or self.clerk.chance.choice(([2, 0], [2, 1], [1, 2]))}
                self.do(kind, f"PUT /matches/{match['id']}/result", body, token=scorer)
        return self


def admin(clerk):
    return Desk(clerk, token=clerk.api.admin)


def tournament(clerk, pairs=4, *, names=NAMES, **settings):
    """Seeded in order of entry, and not yet drawn."""
    body = {"name": "Cup", "draw": "seeded", "rules": RULES, **settings}
    cup = TournamentDesk.of(
        clerk, admin(clerk).do("create a tournament", "POST /tournaments", body)
    )
    if pairs:
        rows = "\n".join(map(",".join, [("Player 1", "Player 2"), *names[:pairs]])).encode()
        cup.pairs = cup.do("import pairs", "POST ./pairs/import", rows, times=pairs)["items"]
    return cup


def association(clerk):
    founding = "found an association", "POST /associations", {"name": "Txoko"}
    made = admin(clerk).do(*founding, besides={"token": 1})
    return Desk(clerk, made["id"], f"/associations/{made['id']}", made["secretary_token"])


def _gist(fields, reply):
    assert reply.status in (200, 201), f"{reply.status} {reply.data}"
    body = {field: reply.json[field] for field in fields} if fields else _lasting(reply.json)
    return {"status": reply.status, "body": body}


def _lasting(value):
    if isinstance(value, dict):
        return {key: _lasting(each) for key, each in value.items() if key not in _AS_OF_NOW}
    return [_lasting(each) for each in value] if isinstance(value, list) else value
