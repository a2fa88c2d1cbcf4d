"""What is counted for each player of a match, and when a figure is shown."""

from collections import Counter
from random import Random

import pytest

from mus.analysis.match_analysis import analyse
from mus.analysis.match_style import styles_in
from mus.analysis.style import HABITS, StyleCounts, habits_of, habits_of_all, luck_of
from mus.cli.bots import play_match
from mus.rules import commands as cmd
from mus.rules import events as ev
from tests.rules.table import ALL_PASS, dealt, keep, scribed

# At grande: hopeless, strong, unbeatable, hopeless. Only seats 1 and 2 have pares.
HANDS = ("4 5 6 1", "R R 7 4", "R R R R", "4 5 7 1")


def finished(table):
    if table.state.outcome is None:
        table.award("match", side=0)
    return table.events


def counted(table):
    """For each player: (times, occasions) of each habit that they had any occasion for."""
    events = finished(table)
    return {
        player: {
            habit: (times, occasions)
            for habit, times, occasions in zip(HABITS, own.times, own.occasions, strict=True)
            if occasions
        }
        for player, own in styles_in(events, analyse(events)).items()
    }


def test_each_habit_is_counted_among_the_deals_that_gave_occasion_for_it():
    table = scribed(*HANDS).say("0 mus, 1 cut, 0 bet 2, 1 raise 2, 2 accept, 0 pass")
    assert counted(table) == {
        "j0": {"cut": (0, 1), "bet": (1, 1), "bluff": (1, 1), "ordago": (0, 1)},
        "j1": {"cut": (1, 1), "bet": (1, 1), "bluff": (0, 1), "accept": (0, 1), "ordago": (0, 1)},
        "j2": {"bet": (0, 1), "accept": (1, 1), "ordago": (0, 1)},
        "j3": {},
    }


def test_a_deal_counts_once_however_often_a_player_bets_in_it():
    table = scribed(*HANDS).say("0 cut, 0 bet 2, 1 accept, 0 bet 2, 1 decline")
    counts = counted(table)
    assert counts["j0"]["bet"] == counts["j0"]["bluff"] == counts["j1"]["accept"] == (1, 1)


def test_an_ordago_is_won_or_lost_by_who_called_it_and_who_accepted_it():
    counts = counted(scribed(*HANDS).say("0 cut, 0 pass, 1 ordago, 2 accept"))
    won = {player: own.get("ordago_won") for player, own in counts.items()}
    assert won == {"j0": None, "j1": (0, 1), "j2": (1, 1), "j3": None}
    assert (counts["j1"]["ordago"], counts["j2"]["ordago"]) == ((1, 1), (0, 1))
    assert "ordago_won" not in counted(scribed(*HANDS).say("0 cut, 0 ordago, 1 decline"))["j0"]


@pytest.mark.parametrize(
    ("signaller", "seen_by", "bluffs"), [(2, [0], 0), (2, [1], 1), (2, [], 1), (1, [0], 1)]
)
def test_a_bet_on_the_partners_signalled_cards_is_no_bluff(signaller, seen_by, bluffs):
    table = scribed(*HANDS).do("signal", seat=signaller, gesture="bite_lip", seen_by=seen_by)
    assert counted(table.say("0 cut, 0 bet 2"))["j0"]["bluff"] == (bluffs, 1)


def test_a_bet_is_judged_by_the_cards_at_the_showdown_and_not_at_all_without_them():
    def played():
        return scribed().say("0 cut, 0 ordago")

    shown = played().say("1 accept").do("show", hands=[hand.split() for hand in HANDS])
    assert counted(shown)["j0"]["bluff"] == (1, 1)
    assert "bluff" not in counted(played().say("1 decline"))["j0"]


def test_a_signal_is_caught_by_an_opponent_and_one_that_nobody_saw_is_nothing():
    table = scribed(*HANDS)
    for seat, seen_by in enumerate(([2], [2, 3], [])):
        table.do("signal", seat=seat, gesture="bite_lip", seen_by=seen_by)
    caught = [own.get("signal_caught") for _, own in sorted(counted(table.say("0 cut")).items())]
    assert caught == [(0, 1), (1, 1), None, None]


def test_what_was_undone_or_dealt_again_is_not_counted():
    table = scribed(*HANDS).say("0 cut, 0 ordago").award("redeal")
    table.deal(*HANDS).say("0 cut, 0 bet 2").do("undo").say(ALL_PASS)
    assert counted(table)["j0"] == {"cut": (1, 1), "bet": (0, 1), "ordago": (0, 1)}


def test_a_call_is_counted_for_whoever_sat_in_the_seat_when_it_was_made():
    table = scribed(*HANDS).say("0 cut")
    table.send(cmd.Relieve("j0", ev.Player("sub", keep("Dani"))))
    counts = counted(table.say("0 bet 2"))
    assert counts["j0"] == {"cut": (1, 1)}
    assert counts["sub"] == {"bet": (1, 1), "bluff": (1, 1), "ordago": (0, 1)}


def test_cards_that_were_dealt_to_a_player_who_then_left_are_the_substitutes():
    table = dealt()
    table.send(cmd.Relieve("j3", ev.Player("sub", keep("Dani"))))
    assert sorted(counted(table.say("0 cut"))) == ["j0", "j1", "j2", "sub"]


def test_a_whole_match_adds_up_to_its_events_and_its_luck():
    events = play_match({"preset": "standard"}, Random(3))
    analysis, kinds = analyse(events), Counter(map(type, events))
    styles = styles_in(events, analysis)
    everyone = sum(styles.values(), StyleCounts())
    assert everyone.deals == 4 * kinds[ev.CardsDealt]
    assert everyone.times[HABITS.index("cut")] == kinds[ev.MusCut]
    assert analysis.luck
    lucks = [styles[f"bot{seat}"].luck for seat in range(4)]
    assert lucks == pytest.approx([analysis.luck, -analysis.luck] * 2, abs=0.002)


def test_a_figure_is_left_out_below_twenty_deals_and_an_ordagos_below_ten():
    def shown(deals, habits=habits_of):
        counts = StyleCounts(100, (1,) * len(HABITS), (deals,) * len(HABITS), 0.456, deals)
        return habits(counts).known(), luck_of(counts)

    assert shown(9) == ({}, None)
    assert (list(shown(19)[0]), shown(19)[1]) == (["ordago_won"], None)
    figures, luck = shown(20)
    assert (tuple(figures), figures["cut"].share, figures["cut"].deals) == (HABITS, 0.05, 20)
    assert (luck.matches, luck.deals) == (0.46, 20)
    assert shown(79, habits_of_all)[0] == {}
    assert set(HABITS) - shown(80, habits_of_all)[0].keys() == {"ordago_won"}
