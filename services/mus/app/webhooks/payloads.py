"""Make a message's body, with names as they are now, and sign it."""

from base64 import b64encode
from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from standardwebhooks.webhooks import Webhook as Signer

from mus.app.core.ids import is_friendly
from mus.app.core.lookup import find_match, find_tournament, names_at, names_in
from mus.app.core.service import Service
from mus.rules.terms import SIDES
from mus.rules.text import Json
from mus.store.outbox import Message
from mus.tournament.state import Tournament
from mus.tournament.views import fixture_view, pair_name

_PLACE = ("pairs", "names", "stage", "group", "round", "table", "scheduled_at")


class Payload(Struct, frozen=True):
    type: str
    timestamp: datetime
    data: Json
    """Open: its facts were stored by whichever release queued the message."""


def secret_of(service: Service, webhook: str) -> str:
    return "whsec_" + b64encode(service.keys.derive("webhook", webhook.encode())).decode()


def signed_headers(service: Service, message: Message, body: bytes) -> dict[str, str]:
    now = service.clock.now()
    signer = Signer(secret_of(service, message.webhook))
    return {
        "Content-Type": "application/json; charset=utf-8",
        "User-Agent": "mus-tournaments",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message.id, now, body.decode()),
    }


def payload_of(service: Service, scope: str, message: Message) -> Payload:
    data = msgspec.json.decode(message.facts)
    if not is_friendly(scope):
        data = _in_tournament(service, find_tournament(service, scope).now, data)
    else:
        data = _in_friendly(service, scope, data)
    return Payload(message.type, message.at.astimezone(UTC), data)


def _in_tournament(service: Service, tournament: Tournament, data: Json) -> Json:
    read = names_in(service, tournament)
    for match in [data["match"]] if "match" in data else data.get("matches", ()):
        listed = fixture_view(tournament, tournament.fixtures[match["id"]], read)
        match.update({key: getattr(listed, key) for key in _PLACE})
    for row in data.get("ranking", ()):
        row["name"] = pair_name(tournament.pairs[row["pair"]], read)
    return {"tournament": {"id": tournament.id, "name": read(tournament.name)}, **data}


def _in_friendly(service: Service, match_id: str, data: Json) -> Json:
    if "match" in data:
        found = find_match(service, match_id)
        read, players = names_at(service, found), found.match.players
        names = [" / ".join(read(player.name) for player in players[side::2]) for side in SIDES]
        data["match"].update(dict.fromkeys(_PLACE) | {"names": names})
    return {"tournament": None, **data}
