"""The formats. A new format, or a new version of one, is a subclass of `Format` listed here."""

from mus.rules.versions import version_of
from mus.tournament.formats.base import Format
from mus.tournament.formats.ceros import Ceros
from mus.tournament.formats.double_elimination import DoubleElimination
from mus.tournament.formats.round_robin import RoundRobin
from mus.tournament.formats.single_elimination import SingleElimination
from mus.tournament.formats.swiss import Swiss, SwissV2
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage

_ALL = (SingleElimination(), DoubleElimination(), RoundRobin(), Swiss(), SwissV2(), Ceros())

VERSIONS: dict[str, dict[int, Format]] = {
    name: {each.version: each for each in _ALL if each.name == name}
    for name in (each.name for each in _ALL)
}
FORMATS: dict[str, Format] = {name: versions[max(versions)] for name, versions in VERSIONS.items()}
"""The newest version of each format, which is what a stage drawn now gets."""


def format_of(play: StagePlay) -> Format:
    """The version of its format that the stage was drawn under."""
    return format_version(play.stage.format, play.method.format_version)


def format_version(name: str, version: int) -> Format:
    return version_of(name, VERSIONS[name], version)


def with_usual_options(stage: Stage) -> Stage:
    """The stage with today's default for each option that it leaves open."""
    return stage.with_defaults(Stage(stage.format, **FORMATS[stage.format].options))
