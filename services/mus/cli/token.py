"""`mus token`."""

from pathlib import Path

import click

from mus.app.core.service import Service
from mus.app.ops.addresses import public_urls
from mus.app.ops.setup import replace_admin_token
from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.folder import data_option, database_for, server_url
from mus.cli.welcome import sign_in_link


@click.command()
@data_option
@click.option("--replace", is_flag=True, help="Make a new token; the old one stops working.")
def token(data: Path | None, replace: bool) -> None:
    """Print the admin's token.

    The sign-in link goes to standard error, so that a script can take $(mus token).
    """
    with database_for(data) as settings:
        admin_token = prepare_with_backup(settings).admin_token
        if replace:
            with Service(settings) as service:
                admin_token = replace_admin_token(service)
    click.echo(admin_token)
    if url := next(iter(public_urls(settings)), server_url(data)):
        click.echo(f"Sign in at {sign_in_link(url, admin_token)}", err=True)
