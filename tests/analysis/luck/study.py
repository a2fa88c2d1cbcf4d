"""`python -m tests.analysis.luck.study` measures luck and play on games that the fit never saw."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from mus.analysis.luck.deals import luck_of_deal
from mus.analysis.stretches import stretches
from mus.cli.bots import play_match
from mus.rules import events as ev
from mus.rules.cards import UNKNOWN_HANDS
from tests.analysis.luck.games import bad, cached, good, play

GAMES = {"standard": 3000, "basic": 200, "basque": 200}
UNEVEN_GAMES = 3000


def single_game(preset):
    return {"preset": preset, "games_to_win": 1}


def showdown_only(stretch):
    """The deal as if only its showdown's cards had been noted."""
    steps = [
        (event, state)
        if isinstance(event, ev.HandsShown) or not state.deal
        else (event, replace(state, deal=replace(state.deal, hands=UNKNOWN_HANDS)))
        for event, state in stretch.steps
    ]
    return replace(stretch, steps=steps)


def results_and_luck(games, seen=lambda stretch: stretch):
    """For side 0, by game: its result less a half, its luck in the deals, and in the draws."""
    rows = []
    for events in games:
        deals = stretches(events)
        found = [luck_of_deal(seen(deal)) for deal in deals]
        dealt = sum(each.dealt or 0 for each in found)
        drawn = sum(draw or 0 for each in found for draw in each.draws)
        rows.append((0.5 - deals[-1].after.outcome.winner, dealt, drawn))
    return np.array(rows)


def with_error(figure, rows):
    """A figure and its standard error, by the bootstrap."""
    rng = np.random.default_rng(0)
    again = [figure(*rng.choice(rows, len(rows)).T) for _ in range(400)]
    return f"{figure(*rows.T):.3f} ± {np.std(again):.3f}"


def explained(result, dealt, drawn):
    return 1 - (result - dealt - drawn).var() / result.var()


def games_needed(scores):
    """For their mean to be two standard errors from zero."""
    return 4 * scores.var() / scores.mean() ** 2


FIGURES = {
    "mean result": lambda result, dealt, drawn: result.mean(),
    "mean luck in deals": lambda result, dealt, drawn: dealt.mean(),
    "mean luck in draws": lambda result, dealt, drawn: drawn.mean(),
    "1 - Var(play)/Var(result)": explained,
}
UNEVEN_FIGURES = FIGURES | {
    "games needed by results": lambda result, dealt, drawn: games_needed(result),
    "games needed by play": lambda result, dealt, drawn: games_needed(result - dealt - drawn),
    "their ratio": lambda result, dealt, drawn: (
        games_needed(result - dealt - drawn) / games_needed(result)
    ),
}


def report(title, rows, figures):
    print(f"{title}, {len(rows)} games", flush=True)
    for name, figure in figures.items():
        print(f"  {name}: {with_error(figure, rows)}", flush=True)


def even_games(preset):
    make = partial(play_match, single_game(preset))
    return cached(f"study-{preset}", GAMES[preset], make, seed=lambda name, number: number)


def uneven_games():
    make = partial(play, single_game("standard"), sides=(good, bad))
    return cached("study-uneven", UNEVEN_GAMES, make)


if __name__ == "__main__":
    report("good against bad", results_and_luck(uneven_games()), UNEVEN_FIGURES)
    for preset in GAMES:
        report(preset, results_and_luck(even_games(preset)), FIGURES)
    report("good against bad, showdowns", results_and_luck(uneven_games(), showdown_only), FIGURES)
