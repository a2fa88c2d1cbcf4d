"""Today's names, versions, bounds and migrations, in the form in which released.json pins them."""

import json
from hashlib import sha256
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import asdict

from mus.association import events as association_events
from mus.audit.encoding import type_name
from mus.cli.main import main
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import ruleset, terms
from mus.rules.match import ENGINES
from mus.store.schema import migrations
from mus.tournament import commands, events, limits
from mus.tournament.formats import FORMATS, VERSIONS
from mus.tournament.formats.drawing import DRAWS
from mus.tournament.standings.ranking import RANKINGS
from mus.tournament.standings.tiebreaks import MEASURES, TIEBREAKS

FILE = Path(__file__).with_name("released.json")


def released():
    """By release."""
    return json.loads(FILE.read_text())


def pin(release):
    FILE.write_text(json.dumps(released() | {release: today()}, indent=1) + "\n")


def today():
    return {
        "names": {kind: sorted(names) for kind, names in _names().items()},
        "migrations": {str(n): sha256(script).hexdigest() for n, script in migrations().items()},
        "signal_tables": {name: dict(it) for name, it in ruleset.SIGNAL_TABLES.items()},
        "rule_bounds": dict(ruleset.BOUNDS),
        "match_limits": {name: it for name, it in vars(terms).items() if name.startswith("MAX_")},
        "tournament_limits": asdict(limits.today()),
    }


def _names():
    return {
        "match_events": map(type_name, match_events.EVENT_TYPES),
        "tournament_events": map(type_name, events.EVENT_TYPES),
        "association_events": map(type_name, association_events.EVENT_TYPES),
        "match_commands": map(match_commands.name_of, get_args(match_commands.Command)),
        "tournament_commands": map(type_name, get_args(commands.Command)),
        "formats": FORMATS,
        "tiebreaks": TIEBREAKS,
        "measures": MEASURES,
        "presets": ruleset.PRESETS,
        "meanings": ruleset.MEANINGS,
        "versions": _versions(),
        "command_line": _command_line(),
    }


def _versions():
    tables = {"engine": ENGINES, "draw": DRAWS, "ranking": RANKINGS, **VERSIONS, **MEASURES}
    return (f"{name} {number}" for name, table in tables.items() for number in table)


def _command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield name
        for each in main.get_command(context, name).params:
            if isinstance(each, click.Option):
                yield from (f"{name} {flag}" for flag in (*each.opts, *each.secondary_opts))
