"""Plans for random nights: the usual shapes by name, and any that the parts can make."""

from mus.rules.refusal import Refusal
from mus.rules.ruleset import resolve
from mus.tournament.plan import check_stages, check_start, reckon
from mus.tournament.standings.tiebreaks import MEASURES
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, stages

REST = {"from": {"stage": 1, "take": "rest"}}
REST_OF_2 = {"stage": 2, "take": "rest"}
PLANS = {
    "knockout": lambda n: [KNOCKOUT | {"third_place": n % 2 == 0}],
    "double": lambda n: [DOUBLE | {"reset": n % 3 > 0}],
    "league": lambda n: [LEAGUE | {"groups": max(1, n // 5), "legs": 1 + (n < 12) * (n % 2)}],
    "swiss": lambda n: [SWISS | {"rounds": 4}],
    "ceros": lambda n: [CEROS | {"lives": 1 + n % 3}],
    "knockout and consolation": lambda n: [KNOCKOUT, [KNOCKOUT, SWISS][n % 2] | REST],
    "groups and two brackets": lambda n: [
        LEAGUE | {"groups": max(1, n // 4), "qualifiers": 2},
        KNOCKOUT,
        [DOUBLE, CEROS][n % 2] | REST,
    ],
    "three stages": lambda n: [
        [SWISS | {"rounds": 2}, CEROS][n % 2] | {"qualifiers": max(2, n // 2)},
        LEAGUE | {"groups": max(1, n // 8), "qualifiers_total": max(2, n // 5)},
        KNOCKOUT | {"third_place": True},
    ],
}
LINKED = {
    "ceros with B and C groups": lambda n: [
        CEROS | {"lives": 1 + n % 2},
        CEROS | {"from": {"take": "rest", **({"until_round": 3} if n % 3 else {})}},
        [CEROS | {"lives": 1}, KNOCKOUT][n % 2] | {"from": {"take": "rest", "until_round": 2}},
    ],
    "ceros, dropouts and semi-finals": lambda n: [
        CEROS | {"qualifiers": 3, "rounds": 3 + n % 3},
        [CEROS | {"lives": 3, "carry": True}, KNOCKOUT, CEROS | {"rounds": 2}][n % 3]
        | {"from": {"take": "rest", "until_round": 2 + n % 4}},
        KNOCKOUT | {"from": {"stage": 1}},
    ],
    "places and a second chance": lambda n: [
        LEAGUE | {"groups": max(1, n // 5)},
        KNOCKOUT | {"qualifiers": 1 + n % 3, "from": {"places": [2, 3]}},
        [SWISS | {"rounds": 2}, CEROS | {"lives": 3}, KNOCKOUT][n % 3]
        | {"carry": True, "from": [{"stage": 1, "places": [1, 1]}, {"stage": 2}]},
        KNOCKOUT | {"from": [{"stage": 1, "group": 1, "places": [4, 9]}, REST_OF_2]},
    ],
}
"""Plans of many stages, which are costly enough to be tried at fewer sizes."""

PLANS |= LINKED


def any_plan(dice, pairs):
    """One to five stages. Each is drawn again until the plan is allowed and sends pairs to it."""
    plan, length = [], dice.choice([1, 2, 2, 3, 3, 4, 5])
    for _ in range(200):
        longer = [*plan, _any_stage(dice, plan)]
        if _is_playable(longer, pairs, may_be_empty=dice.random() < 0.05):
            plan = longer
        if len(plan) == length:
            break
    return plan


def _is_playable(plan, pairs, may_be_empty):
    try:
        check_stages(stages(*plan), resolve({}))
        check_start(stages(*plan), pairs)
    except Refusal:
        return False
    return may_be_empty or reckon(stages(*plan), pairs)[-1][0] > 1


def _some(dice, **options):
    """Each option with one of its values, or left out."""
    return {key: dice.choice(values) for key, values in options.items() if dice.random() < 0.5}


def _any_stage(dice, earlier):
    stage = _any_format(dice) | _some(
        dice,
        name=[f"text:Stage {len(earlier) + 1}"],
        keep_clubs_apart=[True, True, False],
        minutes=[50],
        lateness=[{"grace": 10, "every": 5}],
    )
    if earlier:
        sources = [_any_source(dice, earlier) for _ in range(dice.choice([1, 1, 2, 2, 3]))]
        stage |= {"from": sources if sources[1:] else sources[0]} | _some(dice, carry=[True])
    return stage


def _any_format(dice):
    cut, ranking = _some(dice, qualifiers=[1, 2, 3, 4, 6]), _any_ranking(dice)
    ties = {"ties": dice.choice(["lots", "shared", "organiser"])}
    groups = _some(dice, groups=[2, 2, 3], legs=[1, 1, 2], rounds=[2, 3])
    tiers = {"format": "tiers"} | _some(dice, tiers=[1, 2, 3], cycles=[1, 3], rounds=[1, 2])
    ceros = CEROS | {"lives": dice.randint(1, 3)} | _some(dice, rounds=[1, 2, 3, 5])
    return dice.choice(
        [
            KNOCKOUT | (cut or _some(dice, third_place=[True])),
            DOUBLE | _some(dice, reset=[False]),
            LEAGUE | groups | cut | ranking | ties,
            LEAGUE | groups | _some(dice, qualifiers_total=[2, 3, 5]) | ranking | ties,
            SWISS | {"rounds": dice.randint(1, 3)} | cut | ranking | ties,
            ceros,
            ceros | cut,
            tiers | cut | ranking,
        ]
    )


def _any_ranking(dice):
    measures = dice.sample([name for name in MEASURES if name != "lots"], dice.randint(1, 3))
    points = {"win": dice.randrange(4), "loss": dice.randrange(2), "game": dice.randrange(2)}
    return _some(dice, rank_by=[measures, ["points"]], points=[points])


def _any_source(dice, earlier):
    first = dice.randint(1, 4)
    places, group = {"places": [first, first + dice.randrange(4)]}, {"group": dice.randint(1, 3)}
    rest = {"take": "rest"}
    ways = [{}, rest, rest | {"until_round": dice.randint(1, 4)}, places, group, group | places]
    return {"stage": dice.randint(1, len(earlier))} | dice.choice(ways)
