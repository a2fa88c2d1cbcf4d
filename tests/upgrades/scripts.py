"""Tournaments of every format, played through the API by a fixed script.

It imports nothing of the product, so release 1.0.0 and today's code can run the same script.
"""

from random import Random

from tests.support.api import WORKED_DEAL

KNOCKOUT = {"format": "single_elimination"}
STANDARD = {"preset": "standard"}

# Each has its pairs, the results entered by the half, and its stages.
PLANS = {
    "single_elimination": (13, 7, [KNOCKOUT | {"third_place": True}]),
    "double_elimination": (12, 12, [{"format": "double_elimination"}]),
    "round_robin": (13, 11, [{"format": "round_robin", "groups": 3, "rules": STANDARD}]),
    "swiss": (15, 16, [{"format": "swiss"}]),
    "ceros": (14, 12, [{"format": "ceros"}]),
    "swiss_and_knockout": (
        12,
        8,
        [{"format": "swiss", "rounds": 3, "qualifiers": 4}, KNOCKOUT | {"rules": STANDARD}],
    ),
    "groups_knockout_consolation": (
        16,
        25,
        [
            {"format": "round_robin", "groups": 4, "qualifiers": 2},
            KNOCKOUT | {"rules": STANDARD, "final_rules": {"games_to_win": 3}},
            KNOCKOUT | {"from": {"stage": 1, "take": "rest"}},
        ],
    ),
}


def play_half(api, name):
    """Play a tournament to its half, with real play, a correction and a withdrawal."""
    pairs, results, stages = PLANS[name]
    cup = api.tournament(0, start=False, name=name, stages=stages, draw="random", tables=4)
    for number in range(1, pairs + 1):
        cup.enter(f"Ane {number}", f"Bo {number}", club=f"Club {number % 3}")
    api.post(f"{cup.path}/start")
    _record_real_play(api, cup.matches(status="scheduled"))
    entered = [_enter_result(api, _live(api, cup.id)[0]) for _ in range(results - 2)]
    _reverse(api, entered[-2])
    leaving = _live(api, cup.id)[0]["pairs"][1]
    withdrawal = {"reason": "The last bus", "annul": name == "swiss_and_knockout"}
    api.post(f"{cup.path}/pairs/{leaving}/withdraw", withdrawal)
    for _ in range(2):
        _enter_result(api, _live(api, cup.id)[0])
    tally = {"type": "start", "mode": "tally"}, {"type": "stones", "side": 1, "stones": 7}
    api.play(_live(api, cup.id)[0]["id"], *tally)
    return cup.id


def play_to_the_end(api, tournament):
    while live := _live(api, tournament):
        for match in live:
            _enter_result(api, match)


def _live(api, tournament):
    matches = api.items(f"/tournaments/{tournament}/matches")
    return [match for match in matches if match["status"] in ("scheduled", "playing")]


def _record_real_play(api, matches):
    scribed, dealt = (match["id"] for match in matches[:2])
    api.play(scribed, {"type": "start", "mode": "scribed"}, *WORKED_DEAL)
    api.play(dealt, {"type": "start", "mode": "dealt"})
    seats = api.claim_seats(dealt)
    api.play(dealt, {"type": "signal", "gesture": "wink"}, token=seats[0])
    view = api.play(dealt, {"type": "cut"}, token=seats[0])
    while view["last_deal"] is None:
        view = api.play(dealt, {"type": "pass"}, token=seats[view["deal"]["to_act"][0]])


def _enter_result(api, match):
    """The result depends only on who meets when, so it is the same under any release."""
    dice = Random(f"{match['stage']} {match['round']} {sorted(match['pairs'])}")
    needed, target = match["rules"]["games_to_win"], match["rules"]["target"]
    turn = 1 if dice.choice(sorted(match["pairs"])) == match["pairs"][0] else -1
    lost = dice.choice([0, 0, 1])
    if dice.random() < 0.3:
        api.result(match["id"], [needed, lost][::turn])
    else:
        games = [[dice.randrange(target), target]] * lost
        games += [[target, dice.randrange(target)]] * needed
        api.result(match["id"], None, stones=[game[::turn] for game in games])
    return match["id"]


def _reverse(api, match):
    """Correct a result so that the other pair has won, voiding whatever that takes."""
    games = api.fresh(f"/matches/{match}")["games"]
    body = {"games": games[::-1], "reason": "Read the wrong way round"}
    reply = api.send("PUT", f"/matches/{match}/result", body, token=api.admin)
    if reply.status != 200:
        api.put(f"/matches/{match}/result", body | {"void": reply.json["matches"]})
