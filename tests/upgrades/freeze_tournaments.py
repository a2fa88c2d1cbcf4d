"""Make the frozen tournaments in tournaments/, with the code of release 1.0.0.

The imports are those of commit c9f2b38, so this runs only in a checkout of it:

    git worktree add ../mus-1.0.0 c9f2b38 && cd ../mus-1.0.0 && make .venv/.dev-installed
    PYTHONPATH=. .venv/bin/python ../mus/tests/upgrades/freeze_tournaments.py NEW_FOLDER

Ids, seeds and cards are random, so each run makes other tournaments.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from mus.app.service import Service
from mus.app.settings import Settings
from mus.app.setup import prepare
from scripts import PLANS, play_half, play_to_the_end

from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN, run_mus, running_backends

KEY = "the-key-of-the-upgrade-fixtures-and-of-nothing-else"


def main(folder):
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_backends(Path(scratch) / "data") as backends,
        backends.database() as database_url,
        backends.redis() as redis_url,
    ):
        settings = Settings(database_url, redis_url, Path(scratch), KEY, ADMIN_TOKEN)
        prepare(settings)
        with Service(settings) as service:
            api = LocalApi(service)
            tournaments = {name: play_half(api, name) for name in PLANS}
            freeze(api, tournaments, folder / "half")
            for tournament in tournaments.values():
                play_to_the_end(api, tournament)
            freeze(api, tournaments, folder / "finished")


def freeze(api, tournaments, folder):
    """Write a backup, each tournament's export, and the API's answers about each."""
    folder.mkdir(parents=True)
    api.work()
    answers = {}
    for name, tournament in tournaments.items():
        path = f"/tournaments/{tournament}"
        _write(folder / f"{name}.jsonl.gz", api.send("GET", f"{path}/export").data)
        answers[name] = {part: api.get(f"{path}/{part}") for part in ("standings", "bracket")}
        answers[name]["tournament"] = api.get(path)
    _write(folder / "answers.json.gz", json.dumps(answers).encode())
    settings = api.service.settings
    environment = {"MUS_DATABASE_URL": settings.database_url, "MUS_REDIS_URL": settings.redis_url}
    environment |= {"MUS_SECRET_KEY": KEY, "MUS_DATA": str(folder)}
    run_mus("backup", folder / "mus.backup", env=environment).check_returncode()


def _write(file, data):
    file.write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
