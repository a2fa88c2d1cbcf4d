"""The regulations say all that the settings decide: a new option fails here without a sentence."""

import pytest
from msgspec import structs

from mus.rules.ruleset import Ruleset
from mus.schemas.tournament import NewTournamentSchema
from mus.tournament.formats import FORMATS
from mus.tournament.stage import Source, Stage
from mus.tournament.standings.tiebreaks import MEASURES
from mus.web.i18n import languages
from tests.web.pages import Visitor

RULES = {
    "preset": ("basque", "There are 4 kings"),
    "kings": (4, "There are 4 kings"),
    "target": (30, "Every game is played to 30 stones."),
    "deciding_target": (20, "would give either pair the match, to 20."),
    "games_to_win": (4, "It takes 4 games to win a match."),
    "vacas_to_win": (3, "2 games to win a vaca, and 3 vacas to win a match."),
    "bonuses": (True, "par 1, medias 2, duples 3"),
    "min_discard": (2, "throws at least 2 cards"),
    "min_bet": (5, "bet or raise is 5 stones"),
    "decline_binds_side": (False, "the partner may still answer"),
    "four_of_a_kind_top": (False, "duples like any other"),
    "mus_corrido": (True, "The first deal is mus corrido"),
    "real_31": (True, "three sevens and a sota"),
    "deje": (True, "pays one stone more"),
    "signals": ({"31": "loud_cough"}, "allowed. 31: loud cough."),
}
OPTIONS = {
    "name": ("Grupo <B>", "Stage 2 · Grupo <B>"),
    "rules": ({"target": 25}, "rules of play differ: Every game is played to 25 stones."),
    "semifinal_rules": ({"games_to_win": 3}, ": It takes 3 games to win a match."),
    "final_rules": ({"games_to_win": 5}, ": It takes 5 games to win a match."),
    "minutes": (50, "may last 50 min"),
    "lateness": (
        {"grace": 10, "every": 5},
        "10 min of grace, and then loses a game for each 5 min",
    ),
    "keep_clubs_apart": (True, "Pairs of one club do not meet"),
    "carry": (True, "bring along their wins and losses"),
    "third_place": (True, "play for third place"),
    "reset": (False, "One final decides"),
    "groups": ([3, 5], "groups, of 3 and 5 pairs"),
    "legs": (3, "every other 3 times"),
    "rounds": (7, "7"),
    "lives": (3, "out after 3 losses"),
    "tiers": (4, "Tiers: 4."),
    "cycles": (5, "Cycles: 5."),
    "qualifiers": (4, "4"),
    "qualifiers_total": (5, "5 in all"),
    "tiebreaks": (["games_won"], "(1) Wins, (2) Games won."),
    "rank_by": (list(MEASURES.keys() - {"lots"}), "Games in defeats: games won in lost"),
    "points": ({"win": 3, "loss": 1, "game": 2}, "3 for a match won, 1 for a match played"),
    "ties": ("shared", "share the place"),
}
SOURCES = [
    ({"format": "swiss", "qualifiers": 2}, {"stage": 1}, "that go on from stage 1 (Swiss)."),
    ({"format": "swiss", "qualifiers": 2}, {"take": "rest"}, "that do not go on from stage 1"),
    ({"format": "single_elimination"}, {"take": "rest"}, "lose their first match in stage 1"),
    ({"format": "ceros"}, {"take": "rest"}, "Each pair joins the next round here"),
    ({"format": "ceros"}, {"take": "rest", "until_round": 3}, "in round 3 or before"),
    ({"format": "tiers"}, {"group": 2}, "all the pairs of stage 1 (Tiers), tier 2."),
    ({"format": "round_robin", "groups": 2}, {"places": [3, 4]}, "4 of stage 1 (Groups), in"),
    ({"format": "swiss"}, [{"places": [1, 1]}, {"places": [5, 1024]}], "place 5 and below"),
]  # fmt: skip
SETTINGS = {
    "tables": (6, "There are 6 tables."),
    "draw": ("protected", "Seeded pairs take their places"),
    "auto_advance": (False, "waits for the organiser"),
    "reporting": ("either", "as soon as one pair reports it"),
    "timezone": ("America/New_York", "Times are those of America/New York."),
    "signup": ({"places": 16, "fee": 20}, "room for 16 pairs. 1.2 The fee is €20.00 a pair."),
}
NO_REGULATION = {"name", "private", "starts_at", "venue", "description"}
NO_REGULATION |= {"association", "season", "weight"}
FIRST = {"format": "swiss", "qualifiers": 8}


@pytest.fixture
def said(app, local):
    """The text of the regulations of a tournament with these settings."""

    def read(**settings):
        cup = local.post("/tournaments", {"name": "Cup", **settings})
        page = Visitor(app).open(f"/t/{cup['id']}/rules")
        assert page.status == 200
        return page.text

    return read


def names(struct):
    return {field.encode_name for field in structs.fields(struct)}


def test_every_option_is_tried_here():
    assert RULES.keys() == names(Ruleset)
    assert OPTIONS.keys() | {"format", "from"} == names(Stage)
    assert {key for _, given, _ in SOURCES[:-1] for key in given} == names(Source)
    assert {*SETTINGS, *NO_REGULATION, "stages", "rules"} == NewTournamentSchema().fields.keys()


def test_every_rule_and_setting_has_its_sentence(said):
    usual = said()
    for option, (value, sentence) in RULES.items():
        assert sentence not in usual and sentence in said(rules={option: value}), option
    for option, (value, sentence) in SETTINGS.items():
        assert sentence not in usual and sentence in said(**{option: value}), option


@pytest.mark.parametrize("name", FORMATS)
def test_every_option_of_a_format_has_its_sentence(said, name):
    format_ = FORMATS[name]
    of_formats = {option for each in FORMATS.values() for option in each.options}
    of_levels = set() if format_.levels else {"semifinal_rules", "final_rules"}
    usual = said(stages=[FIRST, {"format": name}])
    for option in OPTIONS.keys() - of_formats - of_levels | format_.options.keys():
        value, sentence = OPTIONS[option]
        if (name, option) == ("round_robin", "keep_clubs_apart"):
            value, sentence = False, "takes no account of clubs"
        text = said(stages=[FIRST, {"format": name, option: value}])
        assert text.count(sentence) > usual.count(sentence), option


def test_every_kind_of_source_has_its_sentence(said):
    for first, source, sentence in SOURCES:
        text = said(stages=[first, {"format": "ceros", "from": source}])
        assert sentence in text and "pairs go to stage 2" in text, source


def test_a_drawn_stage_is_described_as_it_was_drawn(app, local, monkeypatch):
    cup = local.tournament(4, stages=[{"format": "ceros"}])
    monkeypatch.setitem(FORMATS["ceros"].options, "lives", 5)
    assert "out after 2 losses" in Visitor(app).open(f"/t/{cup.id}/rules").text


def test_the_calendar_is_stated_in_every_language_and_on_paper(app, local):
    cup = local.tournament(4, stages=[{"format": "round_robin"}])
    dates = {"first": "2097-01-14T19:00", "weekdays": ["thu", "tue"], "skip": ["2097-01-17"]}
    local.post(f"{cup.path}/schedule", {"stage": 1, "timezone": "Europe/Madrid", **dates})
    texts = {
        language: Visitor(app).open(f"/t/{cup.id}/print/rules?lang={language}").text
        for language in languages.NAMES
    }
    assert "Jan 15, 2097, a round is played each Tuesday and Thursday at 19:00." in texts["en"]
    assert "no play on: Thu, Jan 17, 2097." in texts["en"]
    assert "cada martes y jueves a las 19:00" in texts["es"]
    assert [language for language, text in texts.items() if "is played" in text] == ["en"]


def test_table_cards_are_printed_under_a_clubs_own_signals(admin, local):
    cup = local.tournament(2, tables=1, rules={"signals": {"31": "nod"}})
    assert "8 kings" in admin.open(f"/t/{cup.id}/print/tables").text
