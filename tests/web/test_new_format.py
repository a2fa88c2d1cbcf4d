"""A format is one file: with more_formats/ladder.py among the formats, everything shows it."""

from pathlib import Path

import pytest

from mus.tournament import formats
from mus.web.i18n import messages

LADDER = [{"format": "ladder"}]
STYLES = Path(messages.PAGES, "static", "desk.css").read_text()


@pytest.fixture(autouse=True)
def ladder(monkeypatch):
    folders = [*formats.__path__, str(Path(__file__).parent / "more_formats")]
    monkeypatch.setattr(formats, "__path__", folders)
    versions = formats.discover()["ladder"]
    monkeypatch.setitem(formats.VERSIONS, "ladder", versions)
    monkeypatch.setitem(formats.FORMATS, "ladder", versions[1])


def test_it_is_found_after_the_others_and_its_texts_are_gathered():
    assert list(formats.discover()) == [
        *("single_elimination", "double_elimination", "round_robin", "swiss", "ceros"),
        "tiers",
        "ladder",
    ]
    gathered = {message.id for message in messages.gather()}
    assert gathered >= {"Ladder", "Each winner climbs one rung.", "The climb", "Rung %(number)s"}


def test_it_is_planned_and_played_through_the_api(local):
    cup = local.tournament(4, stages=LADDER)
    assert local.post(f"{cup.path}/plan", {"stages": LADDER})["rounds"] == 3
    cup.play_out()
    assert [match["slot"] for match in cup.matches()] == ["C1", "C2", "C3"]
    final = cup.read("/standings")["final"]
    assert [(row["rank"], row["name"]) for row in final] == [(n, f"Pair {n}") for n in (1, 2, 3, 4)]


def test_the_desk_offers_it_and_draws_it(local, admin):
    cup = local.tournament(4, start=False)
    offered = admin.open(f"/t/{cup.id}/desk/format").text
    assert "Ladder Each winner climbs one rung. 3 matches 3 rounds" in offered
    admin.open(f"/t/{cup.id}/desk/stages")
    option = next(given for _, given in admin.page.tags if given.get("value") == "ladder")
    assert option["data-takes"].split() == ["final_rules"]
    admin.send("save_stages", {"1.format": "ladder", "1.final_rules.games_to_win": 3}, done="yes")
    assert "Rung 1" in admin.send("draw").text
    assert cup.read()["stages"] == [{"format": "ladder", "final_rules": {"games_to_win": 3}}]


def test_the_stylesheet_can_show_whatever_a_format_takes(local, admin):
    tags = admin.open(f"/t/{local.tournament(start=False).id}/desk/stages").page.tags
    taken = {name for _, given in tags for name in given.get("data-takes", "").split()}
    assert {"lives", "final_rules"} <= taken
    assert [name for name in taken if f'[data-takes~="{name}"]' not in STYLES] == []


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("/bracket", "Ladder The climb Rung 1 C1 Pair 3 (won) 2 Pair 4 0 Rung 2 C2 Pair 2 Pair 3"),
        ("/matches", "Ladder · Rung 2"),
        ("/standings", "Pair 4 1 0–1 0–2 Lost: Rung 1"),
        ("/print/bracket", "Rung 3 C3 Pair 1 Winner of C2"),
        ("/print/draw", "Ladder · Rung 2"),
        ("/hall?show=bracket", "Rung 1 Pair 3 2 Pair 4 0 Rung 2 Pair 2 Pair 3 Rung 3 Pair 1"),
    ],
)
def test_the_pages_name_and_draw_it_as_it_says(local, admin, address, shown):
    cup = local.tournament(4, stages=LADDER)
    local.result(cup.matches()[0]["id"])
    local.work()
    assert shown in admin.open(f"/t/{cup.id}{address}").text
