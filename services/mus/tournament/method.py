"""How a drawn stage is decided. It is stored with the draw, so later code cannot change it."""

from msgspec import Struct

from mus.tournament.stage import Stage


class Method(Struct, frozen=True):
    """A stage's options with every default filled in, and the version of each algorithm."""

    options: Stage
    format_version: int = 1
    draw_version: int = 1
    tiebreak_versions: dict[str, int] = {}
    """A tie-break that is not listed is of version 1."""

    ranking_version: int = 1
    """Of the tournament's final ranking. The first stage's is the one that counts."""


# Release 1.0.0 stored no method. These were its defaults, whatever today's are: never edit them.
_FIRST_DEFAULTS = {
    stage.format: stage
    for stage in (
        Stage("single_elimination", third_place=False),
        Stage("double_elimination", reset=True),
        Stage(
            "round_robin",
            groups=1,
            legs=1,
            tiebreaks=("head_to_head", "game_difference", "games_won", "stone_difference"),
        ),
        Stage("swiss", tiebreaks=("buchholz", "sonneborn_berger", "game_difference")),
        Stage("ceros", lives=2),
    )
}


def first_method(stage: Stage) -> Method:
    """The method of a stage that was drawn without one."""
    return Method(stage.with_defaults(_FIRST_DEFAULTS.get(stage.format, stage)).options_only())
