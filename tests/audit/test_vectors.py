"""The published vectors hold for the service, and for an implementation that follows the docs."""

import ast
import json
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from mus.tournament.commands import Advance
from tests.audit import own_answers, stranger
from tests.audit.published import SCHEMAS
from tests.tournament.night import number

VECTORS = json.loads((SCHEMAS / "vectors.json").read_text(encoding="utf-8"))
BRACKETS = ("single_elimination", "double_elimination")


@pytest.mark.parametrize("name", VECTORS)
@pytest.mark.parametrize("answers", [own_answers, stranger], ids=["service", "stranger"])
def test_every_vector_is_reproduced(answers, name):
    assert VECTORS[name]
    for case in VECTORS[name]:
        assert getattr(answers, name)(**case["given"]) == case["gives"], case["given"]


def test_the_stranger_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(stranger.__file__).read_text(encoding="utf-8"))))
    modules = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert modules <= sys.stdlib_module_names


def any_stage(rng, pairs, formats):
    stage = {"format": rng.choice(formats), "keep_clubs_apart": rng.random() < 0.85}
    if stage["format"] == "round_robin":
        stage["groups"] = rng.randint(1, min(4, pairs // 2))
    if stage["format"] == "single_elimination" and rng.random() < 0.4:
        stage["qualifiers"] = rng.randint(1, pairs - 1)
    if stage["format"] == "swiss":
        stage["rounds"] = 1
    return stage


def any_club(rng):
    return {"club": rng.choice("AAABBC")} if rng.random() < 0.8 else {}


def any_first_draw(rng):
    pairs = [any_club(rng) for _ in range(rng.randint(4, 18))]
    stage = any_stage(rng, len(pairs), (*BRACKETS, "round_robin", "round_robin", "swiss", "ceros"))
    for seed, pair in enumerate(rng.sample(pairs, rng.randint(0, 4)), 1):
        pair["seed"] = seed
    if stage.get("groups", 1) > 1 and len(pairs) > 11 and rng.random() < 0.5:
        for pair in rng.sample(pairs, 3):
            pair["group"] = rng.randint(1, stage["groups"])
    draw = rng.choice(("random", "seeded", "protected"))
    return {"seed": rng.randbytes(32).hex(), "draw": draw, "stage": stage, "pairs": pairs}


def any_later_draw(rng):
    groups = rng.randint(2, 5)
    entrants = [
        {"group": group, "place": place, **any_club(rng)}
        for place in range(1, rng.randint(3, 5))
        for group in rng.sample(range(1, groups + 1), groups)
    ]
    entrants = entrants[: max(4, len(entrants) - rng.randint(0, 2))]
    return {
        "stage": any_stage(rng, len(entrants), (*BRACKETS, "round_robin")),
        "entrants": entrants,
    }


def any_later_round(rng):
    clubs = [any_club(rng).get("club") for _ in range(rng.randint(5, 8))]
    given = {"seed": rng.randbytes(32).hex(), "format": rng.choice(("swiss", "ceros"))}
    night, results = own_answers.round_by_round(**given, clubs=clubs), []
    for _ in range(rng.randint(1, 4 if given["format"] == "swiss" else 3)):
        drawn = night.draw().rounds[-1]
        rows = [rng.sample([*map(number, sides)], 2) for sides in drawn.pairings]
        for row in rows:
            night.beat(*row)
        results.append(rows + [[number(pair), None] for pair in drawn.byes])
        night.do(Advance())
    return given | {"clubs": clubs, "results": results}


@pytest.mark.parametrize(
    ("name", "any_case", "count"),
    [
        ("first_draws", any_first_draw, 120),
        ("later_draws", any_later_draw, 120),
        ("pairing_costs", any_later_round, 25),
    ],
)
def test_the_stranger_and_the_service_agree_on_random_draws(name, any_case, count):
    for seed in range(count):
        given = any_case(Random(seed))
        assert getattr(stranger, name)(**given) == getattr(own_answers, name)(**given), given


def test_a_seats_entropy_is_stored_as_its_hash(local):
    match = local.friendly("dealt")["id"]
    local.post(f"/matches/{match}/seats/0", {"entropy": "añil"})
    [(body,)] = local.service.database.rows(
        "SELECT body FROM events WHERE stream = %s AND type = 'seat_claimed'", (match,)
    )
    assert json.loads(body)["entropy"] == sha256("añil".encode()).hexdigest()
