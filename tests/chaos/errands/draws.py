"""Sealed draws, draws by hand, ties, and the formats that draw as they go."""

from tests.chaos.desks import REASON, tournament


def seal_and_redraw(clerk):
    cup, shown = tournament(clerk, draw="random"), []
    for number in (4711, 1936):
        shown.append((cup.read("./seeds")["next"]["commitment"], number))
        cup.do("draw with a called number", "POST ./start", {"called_number": number})
        if len(shown) == 1:
            cup.do("take back a draw", "POST ./undraw", REASON)
    revealed = cup.read("./seeds")["revealed"]
    assert [(seed["commitment"], seed["called_number"]) for seed in revealed] == shown


def draw_from_a_hat(clerk):
    cup = tournament(clerk, stages=[{"format": "swiss", "rounds": 2}], auto_advance=False)
    a, b, c, d = cup.pair_ids
    cup.do("open a hat", "POST ./hat")
    cup.do("draw a ball", f"POST ./hat/{c}")
    cup.do("put a ball back", f"DELETE ./hat/{c}")
    cup.do("put a hat away", "DELETE ./hat")
    cup.do("draw by hand", "POST ./start", {"pairings": [[d, a], [b, c]]})
    cup.play_out()
    cup.do("draw a later round by hand", "POST ./advance", {"pairings": [[a, b], [c, d]]})
    assert [match["pairs"] for match in cup.scheduled()] == [[a, b], [c, d]]


def order_a_tie(clerk):
    cup = tournament(clerk, 2, stages=[{"format": "round_robin", "legs": 2, "ties": "organiser"}])
    cup.start()
    order = cup.play_out(games=[2, 0]).pair_ids[::-1]
    cup.do("order a tie", "POST ./ties", {"stage": 1, "order": order, **REASON})
    assert [place["pair"] for place in cup.read("./standings")["final"]] == order


def play_tiers(clerk):
    _play(clerk, "enter a result in tiers", {"format": "tiers", "cycles": 2, "rounds": 1})


def play_linked_stages(clerk):
    ranking = {"rank_by": ["points", "head_to_head_games"], "points": {"win": 0, "game": 1}}
    _play(
        clerk,
        "enter a result in linked stages",
        {"format": "round_robin", "groups": 2, **ranking},
        {"format": "single_elimination", "from": [{"stage": 1, "places": [1, 1]}]},
        {"format": "round_robin", "carry": True, "from": {"stage": 1, "places": [2, 2]}},
    )


def play_dropouts(clerk):
    ceros = {"format": "ceros", "lives": 1}
    dropouts = {**ceros, "from": {"stage": 1, "take": "rest"}}
    _play(clerk, "enter a result among dropouts", ceros, dropouts)


def _play(clerk, kind, *stages):
    cup = tournament(clerk, stages=stages, draw="protected", tables=1)
    cup.start()
    assert len(cup.play_out(kind).read("./standings")["final"]) == len(cup.pairs)
