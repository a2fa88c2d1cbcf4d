"""The stages in a form: each has fields named after its number, as in `2.format`."""

import re

from mus.rules.text import Json
from mus.rules.views.events import plain
from mus.tournament.formats import FORMATS
from mus.tournament.stage import Stage
from mus.tournament.views.overview import TournamentView
from mus.web.common import fields
from mus.web.desk import ranking_form
from mus.web.desk.rules_form import read_rules
from mus.web.desk.sources_form import read_sources, renumbered

_LEVELS = ("rules", "semifinal_rules", "final_rules")
_CUT = ("qualifiers", "qualifiers_total")
_TIMES = ("minutes", "lateness")


def read_stages(tournament: TournamentView) -> list[Json]:
    """Read the stages for their schema. The form has a spare one; a blank one is dropped."""
    stages, drawn = tournament.stages, tournament.stages_drawn
    read = {
        number: _drawn(stages[number - 1], f"{number}.") if number in drawn else _new(f"{number}.")
        for number in range(1, len(stages) + 2)
    }
    kept = [number for number, stage in read.items() if stage]
    return [renumbered(read[number], kept) for number in kept]


def _drawn(stage: Stage, prefix: str) -> Json:
    """Read a stage that is drawn, of which only the name, times and how many go on can change."""
    fixed = {
        key: value for key, value in plain(stage).items() if key not in (*_CUT, *_TIMES, "name")
    }
    cut = {key: fields.whole(prefix + key) for key in _CUT}
    return fixed | fields.given(name=fields.text(f"{prefix}name"), **cut) | _times(prefix)


def _times(prefix: str) -> Json:
    lateness = fields.given(**{key: fields.whole(prefix + key) for key in ("grace", "every")})
    minutes = fields.whole(f"{prefix}minutes")
    return fields.given(minutes=minutes, lateness={"grace": 0} | lateness if lateness else None)


def _new(prefix: str) -> Json:
    name = fields.text(f"{prefix}format")
    if name not in FORMATS:
        return {}
    return fields.given(
        format=name,
        keep_clubs_apart={"yes": True, "no": False}.get(
            fields.text(f"{prefix}keep_clubs_apart") or ""
        ),
        **_times(prefix),
        name=fields.text(f"{prefix}name"),
        carry=fields.ticked(f"{prefix}carry") or None,
        **{"from": read_sources(prefix)},
        **{
            option: _option(prefix, option, usual)
            for option, usual in FORMATS[name].options.items()
            if option not in ranking_form.OPTIONS
        },
        **(ranking_form.read_ranking(prefix) if "rank_by" in FORMATS[name].options else {}),
        **{level: read_rules(f"{prefix}{level}.") or None for level in _LEVELS},
    )


def _option(prefix: str, option: str, usual: object) -> object:
    name = prefix + option
    if isinstance(usual, bool):
        return None if fields.ticked(name) == usual else not usual
    if option == "ties":
        return fields.text(name)
    if option == "groups":
        sizes = [
            fields.as_whole(size) for size in re.findall(r"[^\s,;+]+", fields.text(name) or "")
        ]
        return sizes[0] if len(sizes) == 1 else sizes or None
    return fields.whole(name)
