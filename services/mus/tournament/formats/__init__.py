"""The formats. A new one is a file with a subclass of `Format`, listed here."""

from mus.tournament.formats.base import Format
from mus.tournament.formats.ceros import Ceros
from mus.tournament.formats.double_elimination import DoubleElimination
from mus.tournament.formats.round_robin import RoundRobin
from mus.tournament.formats.single_elimination import SingleElimination
from mus.tournament.formats.swiss import Swiss
from mus.tournament.play import StagePlay

FORMATS: dict[str, Format] = {
    each.name: each
    for each in (SingleElimination(), DoubleElimination(), RoundRobin(), Swiss(), Ceros())
}


def format_of(play: StagePlay) -> Format:
    return FORMATS[play.stage.format]
