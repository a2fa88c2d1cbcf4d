"""One match's requests, made with the token of its table or of a seat."""

from dataclasses import dataclass
from random import Random

from mus.cli.client import Client
from mus.rules.text import Json


@dataclass(frozen=True)
class Table:
    client: Client
    match: str
    token: str
    chance: Random
    pace: float = 0

    def look(self, seat_token: str | None = None) -> Json:
        return self.client.get(f"/matches/{self.match}", seat_token or self.token)

    def send(self, command: Json, seat_token: str | None = None) -> Json:
        self.client.pause(self.pace)
        path = f"/matches/{self.match}/commands"
        return self.client.post(path, command, seat_token or self.token)

    def claim(self, seat: int) -> str:
        entropy = {"entropy": self.chance.randbytes(16).hex()}
        claimed = self.client.post(f"/matches/{self.match}/seats/{seat}", entropy, self.token)
        return str(claimed["token"])

    def enter(self, result: Json) -> Json:
        self.client.pause(self.pace)
        return self.client.put(f"/matches/{self.match}/result", result, self.token)
