"""`make release-fixtures`: keep what this release writes, for every later one to open."""

import gzip
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import click

from mus.api.openapi import as_text
from mus.app.core.service import Service
from mus.app.ops.settings import LOOPBACK, Settings
from mus.app.ops.setup import prepare
from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN, run_mus, running_backends
from tests.upgrades.history import make_history

RELEASES = Path(__file__).parent / "releases"
KEY = "the-key-of-the-upgrade-fixtures-and-of-nothing-else"


@click.command()
@click.option("--name", default=version("mus-tournaments"), show_default=True)
@click.option("--replace", is_flag=True, help="Only for a release that nobody has run yet.")
def main(name, replace):
    """Write a backup, exports, text records and the OpenAPI document in today's formats."""
    if (RELEASES / name).exists() and not replace:
        raise click.ClickException(f"{name} is kept already. Raise the version, or give --name.")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch) / name
        draft.mkdir()
        with (
            running_backends(Path(scratch) / "data") as backends,
            backends.database() as database_url,
            backends.redis() as redis_url,
        ):
            _write(draft, database_url, redis_url)
        shutil.rmtree(RELEASES / name, ignore_errors=True)
        shutil.copytree(draft, RELEASES / name, copy_function=shutil.copyfile)
    click.echo(f"Wrote {RELEASES / name}")


def _write(folder, database_url, redis_url):
    settings = Settings(
        database_url, redis_url, folder, KEY, ADMIN_TOKEN, webhook_networks=LOOPBACK
    )
    prepare(settings)
    with Service(settings) as service:
        local = LocalApi(service)  # No worker, so nothing is sent.
        over, in_play = make_history(local, "http://localhost/")
        local.work()
        for scope in over:
            _write_downloads(folder, local, scope)
        facts = {"answers": _answers(local, over, in_play), "in_play": in_play}
    environment = {"MUS_DATABASE_URL": database_url, "MUS_REDIS_URL": redis_url}
    environment |= {"MUS_SECRET_KEY": KEY, "MUS_DATA": str(folder)}
    run_mus("backup", folder / "mus.backup", env=environment).check_returncode()
    for name, text in (("facts", json.dumps(facts)), ("openapi", as_text())):
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def _path(scope):
    return f"/tournaments/{scope}" if scope.startswith("t") else f"/matches/{scope}"


def _write_downloads(folder, local, scope):
    export = local.send("GET", f"{_path(scope)}/export").data
    (folder / f"{scope}.jsonl.gz").write_bytes(gzip.compress(export, mtime=0))
    if not scope.startswith("t"):
        (folder / f"{scope}.mus").write_bytes(local.send("GET", f"/matches/{scope}/record").data)


def _answers(local, over, in_play):
    paths = [*map(_path, over), f"/matches/{in_play['match']}"]
    for part in ("standings", "bracket", "matches", "pairs"):
        paths += [f"{_path(scope)}/{part}" for scope in over if scope.startswith("t")]
    return {path: local.get(path, token=in_play["seats"][0]) for path in paths}


main()
