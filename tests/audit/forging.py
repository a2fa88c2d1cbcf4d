"""A forger's tools, written from docs/audit.md alone: they also show that it says enough."""

import json
from hashlib import sha256


def framed(*fields):
    encoded = [field if isinstance(field, bytes) else str(field).encode() for field in fields]
    return b"".join(len(field).to_bytes(4, "big") + field for field in encoded)


def parsed(export):
    return [json.loads(line) for line in export.splitlines()]


def written(lines):
    return "".join(
        json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n" for line in lines
    ).encode()


def events_of(lines, stream):
    return [line for line in lines if line["kind"] == "event" and line["stream"] == stream]


def find(lines, stream, event_type):
    return next(event for event in events_of(lines, stream) if event["type"] == event_type)


def edit(event, **changes):
    event["body"] = json.dumps(json.loads(event["body"]) | changes, separators=(",", ":"))
    return event


def rechain(lines, stream):
    """Renumber and rehash a stream. Gives its new head."""
    head, events = bytes(32), events_of(lines, stream)
    for version, e in enumerate(events, 1):
        envelope = (stream, version, e["type"], e["schema"], e["at"], e["actor"])
        head = sha256(
            framed("mus-event-1", head, *envelope, bytes.fromhex(e["salt"]), e["body"])
        ).digest()
        e |= {"version": version, "hash": head.hex()}
    next(x for x in lines if x["kind"] == "stream" and x["stream"] == stream)["events"] = len(
        events
    )
    return head.hex()


def rechain_all(lines, tournament):
    """Every match, and then the tournament that settled them on their hashes."""
    by_old_hash = {line["hash"]: line for line in lines if line["kind"] == "event"}
    for event in events_of(lines, tournament):
        if event["type"] == "fixture_settled":
            settled = json.loads(event["body"])
            head = rechain(lines, settled["match"])
            edit(event, final_hash=by_old_hash.get(settled["final_hash"], {"hash": head})["hash"])
    rechain(lines, tournament)


def resigned(lines, signer):
    body = written(lines[:-1])
    signature = signer.sign(framed("mus-export-1", sha256(body).digest()))
    return body + written([{"kind": "signature", "signature": signature}])
