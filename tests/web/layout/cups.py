"""Tournaments whose names are as long as real ones get."""

from itertools import cycle, islice

PLAYERS = (
    "Iñaki Etxeberria",
    "Begoña Etxeberria",
    "José Antonio Fernández García",
    "Luis Pérez",
    "María del Carmen Fernández de Larrinoa",
    "Francisco Javier Etxeberria Goikoetxea",
    "Ane Urkiza",
    "Garbiñe Agirregomezkorta",
    "Ann-Margret Wennerström",
    "Maximiliano Domínguez Mendizabal",
    "Joxe Mari Zumalakarregi",
)
"""From 10 to 38 letters."""

CUP = "Campeonato de Mus de San Fermín"


def long_names(local, pairs, *stages, start=True, players=PLAYERS, **settings):
    """A tournament in which no two players have the same name, nor a longer one than given."""
    stages = [{"format": each} if isinstance(each, str) else each for each in stages]
    cup = local.tournament(0, start=False, name=CUP, stages=stages, **settings)
    names = []
    for number, name in enumerate(islice(cycle(players), 2 * pairs)):
        mark = str(number // len(players) or "")
        names.append(name[: len(name) - len(mark)] + mark)
    for pair in zip(names[::2], names[1::2], strict=True):
        cup.enter(*pair)
    if start:
        local.post(f"{cup.path}/start")
    local.work()
    return cup


def from_a_hat(local, pairs, stage, balls):
    """A first draw under way, with so many balls out."""
    cup = long_names(local, pairs, stage, start=False)
    local.post(f"{cup.path}/hat")
    for pair in cup.pairs[:balls]:
        local.post(f"{cup.path}/hat/{pair['id']}")
    return cup


def play(cup, count):
    """Side 0 wins the next matches, with stones."""
    for match in cup.matches(status="scheduled")[:count]:
        cup.api.result(match["id"], None, stones=[[40, 31], [28, 40], [40, 39]])
    cup.api.work()
    return cup
