"""`mus publish`."""

from pathlib import Path

import click

from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.app.history.mirrors import destinations, sending
from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, database_for


@click.command()
@click.argument("tournament")
@click.option("--to", "url", required=True, metavar="URL", help="The other server's address.")
@click.option(
    "--token",
    prompt="The other server's token",
    hide_input=True,
    help="A secretary's or the admin's token there. Asked for if left out.",
)
@data_option
def publish(tournament: str, url: str, token: str, data: Path | None) -> None:
    """Send a tournament to another server, which mirrors it.

    While this folder's server runs, it sends the tournament again whenever it has changed.
    """
    with database_for(data) as settings:
        prepare_with_backup(settings)
        with Service(settings) as service:
            outcome = _send(service, tournament, destinations.MirrorDestination(url, token))
    if outcome.trouble:
        why = f"{sending.TROUBLES[outcome.trouble]} ({outcome.detail})"
        raise click.ClickException(f"Not sent: {why}. The running server will try again.")
    if outcome.status == "awaits_draw":
        click.echo("Nothing is sent yet. The running server will send it once it is drawn.")
    else:
        click.echo(f"Published at {outcome.url}/t/{tournament}")


def _send(
    service: Service, tournament: str, to: destinations.MirrorDestination
) -> destinations.PublicationView:
    context = RequestContext.of_operator(service)
    destinations.set_destination(context, tournament, to)
    if publication := service.publications.get(tournament):
        sending.send(service, publication)
    return destinations.get_publication(context, tournament)
