"""`mus rebuild`."""

from pathlib import Path

import click

from mus.app.core.service import Service
from mus.app.projections.rebuild import rebuild_read_models
from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, database_for


@click.command()
@data_option
def rebuild(data: Path | None) -> None:
    """Throw away all read models and make them again from the events. Play can go on."""
    with database_for(data) as settings:
        prepare_with_backup(settings)
        with Service(settings) as service:
            streams, events, faults = _rebuild_with_progress(service)
    click.echo(f"Rebuilt {streams:,} streams from {events:,} events.")
    if faults:
        raise click.ClickException("these streams are parked:\n" + "\n".join(faults))


def _rebuild_with_progress(service: Service) -> tuple[int, int, list[str]]:
    streams, events, faults = 0, 0, []
    results = rebuild_read_models(service)
    with click.progressbar(results, service.streams.count(), "Rebuilding", show_pos=True) as bar:
        for result in bar:
            if result.fault:
                faults.append(f"  {result.stream}: {result.fault}")
            else:
                streams, events = streams + 1, events + result.events
    return streams, events, faults
