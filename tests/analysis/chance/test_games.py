"""The study's light referee against the rules engine."""

import msgspec
import pytest

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.match import decide, fold, match_opened
from mus.rules.ruleset import PRESETS, resolve
from mus.rules.text import TextRef
from tests.analysis.chance.games import games

PLAYERS = tuple(ev.Player(f"bot{seat}", TextRef(f"Bot {seat}")) for seat in range(4))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_engine_takes_every_call_and_reaches_the_same_scores(preset):
    for game in games(preset, "engine", 25):
        state = fold([match_opened(resolve({"preset": preset, "games_to_win": 1}), PLAYERS)])
        scores = []
        for command in ({"type": "start", "mode": "scribed"}, *game.commands):
            state = fold(decide(state, msgspec.convert(command, cmd.Command)), state)
            if command["type"] == "deal":
                scores.append((*state.score.stones, state.deal.mano % 2))
        assert (scores, state.outcome.winner) == (game.scores, game.winner)
