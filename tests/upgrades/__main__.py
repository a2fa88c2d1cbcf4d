"""`make release-fixtures`: keep what this release writes, for every later one to open."""

import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import click

from tests.support.servers import running_backends
from tests.upgrades.freezing import RELEASES, freeze
from tests.upgrades.names import pin


@click.command()
@click.option("--name", default=version("mus-tournaments"), show_default=True)
@click.option("--replace", is_flag=True, help="Only for a release that nobody has run yet.")
def main(name, replace):
    """Keep a backup, downloads and the OpenAPI document of today, and pin today's names."""
    if (RELEASES / name).exists() and not replace:
        raise click.ClickException(f"{name} is kept already. Raise the version, or give --name.")
    with tempfile.TemporaryDirectory() as scratch:
        with running_backends(Path(scratch) / "data") as backends:
            draft = freeze(backends, Path(scratch))
        shutil.rmtree(RELEASES / name, ignore_errors=True)
        shutil.copytree(draft, RELEASES / name, copy_function=shutil.copyfile)
    pin(name)
    click.echo(f"Wrote {RELEASES / name}")


main()
