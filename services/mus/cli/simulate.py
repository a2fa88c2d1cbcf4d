"""`mus simulate`."""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path

import click
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from mus.cli.automatic_backups import prepare_with_backup
from mus.cli.client import Client, ClientError
from mus.cli.folder import data_option, server_url, settings_for
from mus.cli.simulation.organiser import Organiser
from mus.cli.simulation.plan import MODES, Plan
from mus.rules.ruleset import PRESETS
from mus.rules.text import Json
from mus.tournament.formats import FORMATS
from mus.tournament.limits import MAX_PAIRS

_KNOCKOUT = "single_elimination"


def _read_stages(_: click.Context, __: click.Parameter, text: str | None) -> list[Json] | None:
    if text is None:
        return None
    try:
        stages = json.loads(text)
    except ValueError as error:
        raise click.BadParameter(f"this is not JSON: {error}") from error
    if not isinstance(stages, list) or not stages:
        raise click.BadParameter('give a list, such as [{"format": "swiss", "rounds": 3}]')
    return stages


def _read_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    with suppress(LocationParseError):
        if url is None or ((parts := parse_url(url)).scheme in ("http", "https") and parts.host):
            return url
    raise click.BadParameter("give an address such as http://127.0.0.1:8000")


@click.command(context_settings={"show_default": True})
@click.option("--url", callback=_read_url, help="The server.  [default: the data folder's]")
@click.option(
    "--token",
    envvar="MUS_ADMIN_TOKEN",
    help="The admin's token.  [default: MUS_ADMIN_TOKEN, or the data folder's]",
)
@data_option
@click.option("--pairs", type=click.IntRange(2, MAX_PAIRS), default=13, help="How many pairs play.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(FORMATS)),
    help=f"One stage.  [default: {_KNOCKOUT}]",
)
@click.option("--stages", metavar="JSON", callback=_read_stages, help="Stages, as in the API.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="basic", help="The rules.")
@click.option(
    "--mode",
    type=click.Choice([*MODES, "mixed"]),
    default="mixed",
    help="How deeply matches are recorded.",
)
@click.option("--tables", type=click.IntRange(1, 512), default=4, help="Matches played at once.")
@click.option(
    "--seed",
    type=int,
    help="Repeats the names and the bots' luck, but not what the server shuffles or draws.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=0,
    metavar="SECONDS",
    help="A pause before each move, to watch the play.",
)
def simulate(
    url: str | None,
    token: str | None,
    data: Path | None,
    pairs: int,
    format_: str | None,
    stages: list[Json] | None,
    preset: str,
    mode: str,
    tables: int,
    seed: int | None,
    pace: float,
) -> None:
    """Play a whole tournament against a running server, with bots at every table."""
    if format_ and stages:
        raise click.UsageError("Give --format or --stages, not both.")
    plan = Plan(
        pairs=pairs,
        stages=stages or [{"format": format_ or _KNOCKOUT}],
        rules={"preset": preset},
        mode=mode,
        tables=tables,
        seed=secrets.randbelow(10**6) if seed is None else seed,
        pace=pace,
    )
    try:
        _play(*_server(url, token, data), plan)
    except ClientError as error:
        raise click.ClickException(str(error)) from error


def _server(url: str | None, token: str | None, data: Path | None) -> tuple[str, str]:
    local = None if url and token else server_url(data)
    url = url or local
    if url is None:
        raise click.ClickException(
            "No server is running here. Start one with `mus serve`, or give --data or --url."
        )
    if token:
        if not (token.isascii() and token.isprintable()):
            raise click.BadParameter("a token is one line of ASCII", param_hint="--token")
        return url, token
    # The folder's token must not be sent to some other server.
    if url.rstrip("/").replace("//localhost:", "//127.0.0.1:") != local:
        raise click.UsageError("Give that server's admin token with --token or MUS_ADMIN_TOKEN.")
    return url, prepare_with_backup(settings_for(data)).admin_token


def _play(url: str, token: str, plan: Plan) -> None:
    began = time.monotonic()
    played: list[Json] = []
    with Client(url, token, connections=plan.tables + 1) as client:
        client.check()
        organiser = Organiser(client, plan)
        formats = ", then ".join(stage["format"] for stage in plan.stages)
        click.echo(f"{plan.pairs} pairs, {formats}, seed {plan.seed}")
        click.echo(f"Follow it at {client.url}/t/{organiser.id}\n")

        def report(match: Json) -> None:
            played.append(match)
            click.echo(f"{len(played):4}. {_result_line(match, organiser.names)}")

        standings = organiser.run(report)
    click.echo(f"\nMatches played: {len(played)}, in {time.monotonic() - began:.1f} s\n")
    _print_ranking(standings["final"])
    for view in ("bracket", "standings"):
        click.echo(f"The {view}: {client.url}/api/v1/tournaments/{organiser.id}/{view}")


def _result_line(match: Json, names: dict[str, str]) -> str:
    order = (match["winner"], 1 - match["winner"])
    winner, loser = (names[match["pairs"][side]] for side in order)
    won = match.get("vacas") or match["games"]
    score = "–".join(str(won[side]) for side in order)
    where = f"stage {match['stage']}, round {match['round']}, table {match['table']}"
    return f"{winner} beat {loser} {score}  ({where}, {match['mode'] or 'result'})"


def _print_ranking(final: list[Json]) -> None:
    for row in final:
        click.echo(f"{row['rank']:4}  {row['name']}")
    champions = ", ".join(row["name"] for row in final if row["rank"] == 1)
    click.secho(f"\nChampions: {champions}\n", bold=True)
