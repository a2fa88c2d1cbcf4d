"""Every print-out is whole on A4: the tests read the PDFs that Chromium makes of them."""

from collections import defaultdict
from statistics import mean

import pytest

from tests.support.browser import DESKTOP
from tests.web.layout.cups import PLAYERS, long_names, play
from tests.web.layout.paper import SLACK, Printed

USUAL = PLAYERS[:2]
LONGEST = (("Wenceslao Domínguez " * 10).strip(), "M" * 200)
KNOCKOUT = {"format": "single_elimination", "third_place": True}


@pytest.fixture
def printed(still_page, tmp_path):
    page = still_page(DESKTOP)

    def print_out(cup, kind, language="en", script="null"):
        assert page.goto(f"/t/{cup.id}/print/{kind}?lang={language}").ok
        page.evaluate(script)
        return Printed(page, tmp_path / f"{kind}.pdf")

    return print_out


@pytest.mark.parametrize(
    ("pairs", "stage", "players"),
    [
        (13, "double_elimination", USUAL),
        (24, KNOCKOUT, USUAL),
        (33, "double_elimination", PLAYERS),
        (5, KNOCKOUT, LONGEST),
    ],
    ids=["13-double", "24-knockout", "33-double", "longest-names"],
)
def test_a_bracket_is_whole_and_its_lines_lead_to_the_next_match(
    local, printed, pairs, stage, players
):
    cup = play(long_names(local, pairs, stage, players=players, tables=2), 3)
    pdf = printed(cup, "bracket")
    assert list(pdf.faults()) == []
    slots = [s for each in cup.read("/bracket")["stages"][0]["rounds"] for s in each["slots"]]
    boxes = {box.label.replace("3rd", "T"): box for box in pdf.boxes}
    assert len(boxes) == len(pdf.boxes)
    assert {slot["slot"] for slot in slots if slot["status"] != "empty"} <= boxes.keys()
    sources, arrows = defaultdict(list), [word.label for word in pdf.words].count("→")
    for slot in slots:
        for feed in filter(None, (side["from"] for side in slot["sides"])):
            if feed["take"] == "winner" and feed["slot"] in pdf.leading:
                sources[slot["slot"]].append(boxes[feed["slot"]])
    assert sum(map(len, sources.values())) == len(pdf.leading)
    for key, before in sources.items():
        assert all(box.page == boxes[key].page and box.right < boxes[key].left for box in before)
        assert mean(box.middle for box in before) == pytest.approx(boxes[key].middle, abs=SLACK)
    assert arrows > 0


@pytest.mark.parametrize(
    ("pairs", "stage", "language", "kinds"),
    [
        (24, "round_robin", "sv", ("bracket", "standings")),
        (27, {"format": "round_robin", "rounds": 2}, "eu", ("bracket",)),
        (17, {"format": "round_robin", "groups": 4}, "es", ("bracket", "standings")),
        (15, "ceros", "eu", ("bracket", "tables", "pairs", "sheets")),
        (25, "swiss", "es", ("draw",)),
    ],
    ids=["league", "wide-league", "groups", "ceros", "swiss"],
)
def test_the_other_print_outs_are_whole(local, printed, pairs, stage, language, kinds):
    cup = play(long_names(local, pairs, stage, tables=5), 12)
    for kind in kinds:
        assert list(printed(cup, kind, language).faults()) == [], kind


def test_a_finished_tournament_s_print_outs_are_whole(local, printed):
    cup = long_names(local, 13, "ceros").play_out()
    local.work()
    for kind in ("bracket", "standings"):
        assert list(printed(cup, kind, "eu").faults()) == [], kind


def test_long_matches_and_many_rules_fit_their_sheets_and_cards(local, printed):
    late = {"semifinal_rules": {"games_to_win": 3}, "final_rules": {"games_to_win": 4}}
    stages = [{"format": "swiss", "qualifiers": 4}, KNOCKOUT | late | {"rules": {"target": 30}}]
    cup = long_names(local, 4, *stages, tables=5, rules={"games_to_win": 10, "vacas_to_win": 2})
    assert list(printed(cup, "sheets", "eu").faults()) == []
    cards = printed(cup, "tables", "eu")
    assert (list(cards.faults()), len(cards.sizes)) == ([], 2)


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".slot", "height: 250mm", "split"),
        (".slot", "margin-bottom: -25mm; top: 9mm; min-height: 40mm", "overlaps"),
        (".tree", "width: 400mm", "shrunk"),
        (".tree", "break-before: page", "empty"),
    ],
)
def test_the_reading_catches_a_bad_style(local, printed, selector, style, fault):
    cup = long_names(local, 4, KNOCKOUT)
    spoil = f"document.querySelector({selector!r}).style.cssText = {style!r}"
    assert fault in "\n".join(printed(cup, "bracket", script=spoil).faults())
