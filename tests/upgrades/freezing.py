"""Fill a database with everything that users can store, and write a release's folder from it.

| file                | holds                                                          |
|---------------------|----------------------------------------------------------------|
| `mus.backup`        | The database and its key                                       |
| `ID.jsonl.gz`       | An export. A mirror's is a later one than the backup has       |
| `ID.evidence.json`  | A phone's file for that export                                 |
| `ID.printed.txt`    | The text of a printed QR code for it                           |
| `ID.mus`            | A text record as the service writes it; `ID.typed.mus` as sent |
| `facts.json.gz`     | The API's answers, and the ids and tokens to go on with        |
| `openapi.json.gz`   | The OpenAPI document                                           |
"""

import gzip
import json
from pathlib import Path

from mus.api.openapi import as_text
from mus.app.ops.settings import LOOPBACK
from mus.app.projections.analyses import analyse_due
from tests.support.api import LocalApi
from tests.support.servers import call_mus
from tests.upgrades import holdings
from tests.upgrades.history import make_history
from tests.upgrades.phone import witnessed
from tests.upgrades.scripts import play_to_the_end
from tests.web.pages import with_pages

RELEASES = Path(__file__).parent / "releases"
KEY = "the-key-of-the-upgrade-fixtures-and-of-nothing-else"


def freeze(backends, scratch, inspect=lambda service: None):
    """Give the folder, made in `scratch`. `inspect` sees the database as the backup has it."""
    folder, ours, theirs = (scratch / name for name in ("draft", "ours", "theirs"))
    for each in folder, ours, theirs:
        each.mkdir()
    with (
        backends.service(ours, secret_key=KEY, webhook_networks=LOOPBACK) as service,
        backends.service(theirs) as other,
    ):
        local = LocalApi(service)  # No worker, so nothing is sent unasked.
        local.app = with_pages(service)
        facts = _fill(folder, local, LocalApi(other))
        inspect(service)
        _back_up(folder, service.settings)
        play_to_the_end(local, facts["league"]["id"])
        facts["league"]["end"] = local.fresh(f"{path_of(facts['league']['id'])}/standings")
    _pack(folder / "facts.json.gz", json.dumps(facts).encode())
    _pack(folder / "openapi.json.gz", as_text().encode())
    return folder


def path_of(scope):
    return f"/tournaments/{scope}" if scope.startswith("t") else f"/matches/{scope}"


def _fill(folder, local, other):
    over, in_play = make_history(local, "http://localhost/")
    club, held = holdings.association(local)
    book, league = holdings.entry_book(local), holdings.half_played_league(local)
    mirror, later_export = holdings.mirror(club, other)
    _pack(folder / f"{mirror}.jsonl.gz", later_export)
    watched, evidence, printed = witnessed(local)
    (folder / f"{watched}.evidence.json").write_text(json.dumps(evidence))
    (folder / f"{watched}.printed.txt").write_text(printed)
    typed = holdings.from_a_typed_sheet(local)
    (folder / f"{typed}.typed.mus").write_bytes(holdings.TYPED_SHEET)
    over += [*held, watched, typed, holdings.under_house_rules(local)]
    publication = holdings.publication(local, other, watched)
    local.work()
    assert not any(each.failed for each in analyse_due(local.service))
    for scope in over:
        _write_downloads(folder, local, scope)
    public = _public_paths([*over, league, mirror], in_play)
    further = _further_paths(local, over, club, book["id"], league, mirror, watched)
    return {
        "answers": {path: local.get(path, token=in_play["seats"][0]) for path in public},
        "admin_answers": {path: local.get(path, token=local.admin) for path in further},
        "in_play": in_play,
        "book": book,
        "league": {"id": league},
        "association": {"id": club.id, "secretary_token": club.secretary, "mirror": mirror},
        "publication": publication,
    }


def _write_downloads(folder, local, scope):
    _pack(folder / f"{scope}.jsonl.gz", local.send("GET", f"{path_of(scope)}/export").data)
    if not scope.startswith("t"):
        (folder / f"{scope}.mus").write_bytes(local.send("GET", f"/matches/{scope}/record").data)


def _public_paths(scopes, in_play):
    paths = [*map(path_of, scopes), f"/matches/{in_play['match']}"]
    for part in ("standings", "bracket", "matches", "pairs"):
        paths += [f"{path_of(scope)}/{part}" for scope in scopes if scope.startswith("t")]
    return paths


def _further_paths(local, over, club, book, league, mirror, watched):
    yield from (f"/matches/{scope}/analysis" for scope in over if not scope.startswith("t"))
    yield from (path_of(book) + part for part in ("", "/signups", "/places"))
    yield from (f"{path_of(league)}/{part}" for part in ("schedule", "tokens"))
    yield f"/mirrors/{mirror}"
    yield from (f"{path_of(watched)}/{part}" for part in ("audit", "seeds", "style", "publication"))
    yield from (f"/matches/{watched}-m1{part}" for part in ("", "/audit", "/analysis"))
    for association in local.items("/associations", token=local.admin):
        yield from _association_paths(local, f"/associations/{association['id']}")
    yield f"{club.path}/ratings"


def _association_paths(local, path):
    parts = "tournaments", "tokens", "people", "questions", "changes", "seasons", "results/imports"
    yield from (path, *(f"{path}/{part}" for part in parts))
    for person in local.items(f"{path}/people", token=local.admin):
        yield f"{path}/people/{person['id']}"
    for season in local.items(f"{path}/seasons"):
        yield from (f"{path}/seasons/{season['id']}/{part}" for part in ("ranking", "tournaments"))


def _back_up(folder, settings):
    done = call_mus(
        *("backup", folder / "mus.backup", "--data", settings.data),
        MUS_DATABASE_URL=settings.database_url,
        MUS_REDIS_URL=settings.redis_url,
        MUS_SECRET_KEY=KEY,
    )
    assert done.exit_code == 0, done.output


def _pack(file, data):
    file.write_bytes(gzip.compress(data, mtime=0))
