"""The formats: every subclass of `Format` with a name, in any file of this package."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterator

from mus.rules.versions import version_of
from mus.tournament.formats.base import Format
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament


def discover() -> dict[str, dict[int, Format]]:
    """Find every version of every format, by name and version."""
    found: dict[str, dict[int, Format]] = {}
    for kind in sorted(_format_classes(), key=lambda each: (each.position, each.name)):
        versions = found.setdefault(kind.name, {})
        if kind.version in versions:
            raise TypeError(f"two classes claim to be version {kind.version} of {kind.name}")
        versions[kind.version] = kind()
    return found


def _format_classes() -> Iterator[type[Format]]:
    for file in pkgutil.iter_modules(__path__, f"{__name__}."):
        for _, kind in inspect.getmembers(importlib.import_module(file.name), inspect.isclass):
            if issubclass(kind, Format) and kind.__module__ == file.name and hasattr(kind, "name"):
                yield kind


VERSIONS = discover()
FORMATS: dict[str, Format] = {name: versions[max(versions)] for name, versions in VERSIONS.items()}
"""The newest version of each format, which is what a stage drawn now gets."""


def format_of(play: StagePlay) -> Format:
    """The version of its format that the stage was drawn under."""
    return format_version(play.stage.format, play.method.format_version)


def stage_format(state: Tournament, number: int) -> Format:
    """The version of its format that a stage was drawn under, or would be now."""
    name, drawn = state.stages[number - 1].format, state.drawn.get(number)
    return format_version(name, drawn.method.format_version) if drawn else FORMATS[name]


def format_version(name: str, version: int) -> Format:
    return version_of(name, VERSIONS[name], version)


def with_usual_options(stage: Stage) -> Stage:
    """The stage with today's default for each option that it leaves open."""
    return stage.with_defaults(Stage(stage.format, **FORMATS[stage.format].options))
