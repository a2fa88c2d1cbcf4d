"""Options that `mus serve` and `mus api` share."""

import click

host_option = click.option(
    "--host",
    envvar="MUS_HOST",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on.",
)
port_option = click.option(
    "--port",
    envvar="MUS_PORT",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="PORT",
    help="The port to listen on; 0 picks a free one.",
)
api_processes_option = click.option(
    "--api-processes",
    envvar="MUS_API_PROCESSES",
    type=click.IntRange(1, 64),
    default=2,
    show_default=True,
    metavar="N",
    help="How many processes answer requests.",
)
