"""`mus rebuild`."""

from pathlib import Path

import click

from mus.app.core.service import Service
from mus.app.projections.analyses import analyse_due
from mus.app.projections.rebuild import rebuild_read_models
from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, database_for


@click.command()
@data_option
@click.option(
    "--analyse/--no-analyse",
    default=True,
    help="Whether to analyse the matches again here, or leave that to the workers.",
)
def rebuild(data: Path | None, analyse: bool) -> None:
    """Throw away all read models and make them again from the events. Play can go on."""
    with database_for(data) as settings:
        prepare_with_backup(settings)
        with Service(settings) as service:
            streams, events, faults = _rebuild_with_progress(service)
            unanalysed = _analyse_with_progress(service) if analyse else []
    click.echo(f"Rebuilt {streams:,} streams from {events:,} events.")
    if unanalysed:
        click.echo(f"These matches could not be analysed: {', '.join(unanalysed)}", err=True)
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


def _analyse_with_progress(service: Service) -> list[str]:
    """Give the matches whose analysis failed. Workers that are running take their share."""
    if not (due := service.analyses.count_due()):
        return []
    with click.progressbar(analyse_due(service), due, "Analysing", show_pos=True) as bar:
        return [each.match for each in bar if each.failed]
