"""A message as it is sent: its facts, with names as they are now, and its signature."""

from base64 import b64encode
from datetime import UTC, datetime

import msgspec
from standardwebhooks.webhooks import Webhook as Signer

from mus.app.feeds.boards import board_of
from mus.app.finding import find_match, find_tournament, names_in
from mus.app.ids import is_tournament
from mus.app.service import Service
from mus.rules.text import Json
from mus.store.outbox import Message
from mus.tournament.state import Tournament
from mus.tournament.view import fixture_view, pair_name

_PLACE = ("pairs", "names", "stage", "group", "round", "table")


def secret_of(service: Service, webhook: str) -> str:
    return "whsec_" + b64encode(service.keys.derive("webhook", webhook.encode())).decode()


def signed_headers(service: Service, message: Message, body: bytes) -> dict[str, str]:
    now = datetime.now(UTC)
    signer = Signer(secret_of(service, message.webhook))
    return {
        "Content-Type": "application/json; charset=utf-8",
        "User-Agent": "mus-tournaments",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message.id, now, body.decode()),
    }


def payload_of(service: Service, scope: str, message: Message) -> Json:
    data = msgspec.json.decode(message.facts)
    if is_tournament(scope):
        data = _in_tournament(service, find_tournament(service, scope).now, data)
    else:
        data = _in_friendly(service, scope, data)
    return {"type": message.type, "timestamp": message.at.astimezone(UTC), "data": data}


def _in_tournament(service: Service, tournament: Tournament, data: Json) -> Json:
    read = names_in(service, tournament)
    for match in [data["match"]] if "match" in data else data.get("matches", ()):
        listed = fixture_view(tournament, tournament.fixtures[match["id"]], read)
        match.update({key: listed[key] for key in _PLACE})
    for row in data.get("ranking", ()):
        row["name"] = pair_name(tournament.pairs[row["pair"]], read)
    return {"tournament": {"id": tournament.id, "name": read(tournament.name)}, **data}


def _in_friendly(service: Service, match_id: str, data: Json) -> Json:
    if "match" in data:
        board = board_of(service, find_match(service, match_id))
        data["match"].update({key: board[key] for key in _PLACE})
    return {"tournament": None, **data}
