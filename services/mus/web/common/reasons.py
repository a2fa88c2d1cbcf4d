"""Why a pair has its place, and what became of it, in the reader's language."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext, pgettext

from mus.tournament.formats import stage_format
from mus.tournament.formats.base import CycleRecord
from mus.tournament.standings.fates import Ending, LastRound
from mus.tournament.standings.reasons import RankingStep
from mus.tournament.state import Tournament
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.standings import StandingsRow
from mus.web.common.titles import round_title
from mus.web.i18n.languages import colon


def rule_names() -> dict[str, str]:
    return {
        "wins": _("Wins"),
        "losses": _("Losses so far"),
        "head_to_head": _("Head to head"),
        "game_difference": _("Game difference"),
        "games_won": _("Games won"),
        "stone_difference": _("Stone difference"),
        "buchholz": _("Buchholz"),
        "sonneborn_berger": _("Sonneborn–Berger"),
        "wins_per_match": _("Wins per match"),
        "game_difference_per_match": _("Game difference per match"),
        "lots": _("Drawn by lot"),
        "points": pgettext("in a table", "Points"),
        "head_to_head_games": _("Games among the tied"),
        "stones_won": _("Stones scored"),
        "games_in_defeats": _("Games in defeats"),
        "stones_in_defeats": _("Stones in defeats"),
        "tier": _("Tier played in"),
        "shared": _("Shared place"),
        "organiser": _("Decided by the organiser"),
    }


def rule_name(rule: str) -> str:
    names = rule_names()
    if rule not in names:
        return str(_("%(rule)s per match", rule=names[rule.removesuffix("_per_match")]))
    return names[rule]


def step(tried: RankingStep) -> str:
    """One link of a chain, such as "Head to head among 4 pairs: 2 (2 pairs level)"."""
    if tried.why:
        return _skipped(tried)
    if tried.rule == "shared":
        return str(_("%(count)s pairs level on every measure", count=tried.among))
    rule, figure = rule_name(tried.rule), _figure(tried)
    if tried.rule == "organiser":
        said = _("Decided by the organiser among %(count)s pairs", count=tried.among)
    elif tried.rule == "tier":
        said = _("Played in tier %(number)s", number=tried.figure)
    elif tried.rule == "lots":
        said = _("Drawn by lot among %(count)s pairs", count=tried.among)
    elif tried.rule == "wins":
        said = ngettext("%(num)s win", "%(num)s wins", tried.figure or 0)
    elif tried.rule == "head_to_head":
        said = _("Head to head among %(count)s pairs: %(figure)s", count=tried.among, figure=figure)
    else:
        said = f"{rule}{colon()} {figure}"
    if tried.verdict == "decided" or tried.rule == "tier":
        return str(said)
    if tried.verdict == "level" and tried.rule != "wins":
        return str(_("%(step)s (level)", step=said))
    return str(_("%(step)s (%(count)s pairs level)", step=said, count=tried.level))


def _skipped(tried: RankingStep) -> str:
    rule = rule_name(tried.rule)
    if tried.why == "not_all_met":
        return str(_("%(rule)s skipped: they have not all met", rule=rule))
    if tried.why == "stones_missing":
        return str(_("%(rule)s skipped: a result has no stones", rule=rule))
    return str(_("%(rule)s is no tie-break here", rule=rule))


def _figure(tried: RankingStep) -> str:
    signed = "difference" in tried.rule and tried.figure
    figure = f"{tried.figure:+d}".replace("-", "−") if signed else str(tried.figure)
    return f"{figure}/{tried.matches}" if tried.matches else figure


def standing(state: Tournament, stage: int, row: StandingsRow) -> str:
    """How a pair stands, where its row has no chain to say so. It may be empty."""
    if row.annulled:
        return str(_("Results annulled"))
    if row.decided_by != "round_of_exit":
        return "" if row.reasons else str(_("Not played yet"))
    if row.fate == "winner":
        return str(_("Winner"))
    if row.fate == "in":
        return str(_("Still in"))
    given = state.stages[stage - 1]
    if row.measure is None and given.format == "ceros" and given.rounds:
        return str(_("Still in at the end. Losses: %(count)s", count=row.lost))
    if row.measure is None and row.fate == "through" and not row.draw_kept:
        return str(_("Went on"))
    return _ending(state, stage, row.last_round) if row.last_round else ""


def _ending(state: Tournament, stage: int, last: LastRound) -> str:
    if last.how == "won" and last.slot == stage_format(state, stage).third_place_slot:
        return str(_("Won the match for third place"))
    return ending_in(round_title(state, stage, last.round, last.slot or ""), last.how)


def ending_in(title: str, how: Ending) -> str:
    """How a pair's run ended in the round of that title."""
    endings: dict[str, str] = {
        "won": _("Won: %(round)s", round=title),
        "lost": _("Lost: %(round)s", round=title),
        "absent": _("Did not come: %(round)s", round=title),
        "missed": _("Missed: %(round)s", round=title),
        "draw_kept": _("%(round)s: the result was corrected, but the draw stands", round=title),
    }
    return endings[how]


def notes(row: StandingsRow) -> list[str]:
    """What the row's figures hold besides matches played, or do not hold yet."""
    said = []
    if row.byes and row.decided_by == "round_of_exit":
        said.append(ngettext("%(num)s bye", "%(num)s byes", row.byes))
    elif row.byes:
        said.append(
            ngettext("%(num)s bye, counted as a win", "%(num)s byes, counted as wins", row.byes)
        )
    if played := [cycle(n, each) for n, each in enumerate(row.cycles, 1) if each.won or each.lost]:
        said.append(" · ".join(played))
    if row.carried:
        won, lost = row.carried.won, row.carried.lost
        said.append(_("Includes %(won)s–%(lost)s from the earlier stage", won=won, lost=lost))
    if row.fate == "waiting" and row.reasons:
        said.append(_("The organiser has yet to decide this tie"))
    if row.byes_pending:
        said.append(_("Has a bye: it counts when the round ends"))
    if row.rounds_missed and not row.annulled:
        said.append(ngettext("%(num)s round missed", "%(num)s rounds missed", row.rounds_missed))
    if row.draw_kept and not (row.last_round and row.last_round.how == "draw_kept"):
        said.append(_("This draw stands, although an earlier result was corrected."))
    return said


def cycle(number: int, record: CycleRecord) -> str:
    arrow = "" if record.moved_to is None else " ↑" if record.moved_to < record.tier else " ↓"
    said = _("Cycle %(cycle)s, tier %(number)s", cycle=number, number=record.tier)
    return f"{said}{colon()} {record.won}–{record.lost}{arrow}"


def in_brief(row: StandingsRow) -> str:
    """What is most worth saying of a row, for the hall screen. It may be empty."""
    if row.annulled:
        return str(pgettext("a result", "Annulled"))
    if row.withdrawn:
        return str(_("Withdrawn"))
    if row.decided_by == "round_of_exit" and row.fate == "out":
        return str(pgettext("a pair", "Out"))
    if row.byes_pending:
        return str(_("Bye"))
    if row.fate == "waiting" and row.reasons:
        return str(_("To be decided"))
    if row.cycles:
        return _latest_cycle(row.cycles)
    said = [ngettext("%(num)s bye", "%(num)s byes", row.byes)] if row.byes else []
    if row.reasons and row.decided_by not in (row.reasons[0].rule, "losses"):
        said.append(rule_name(row.decided_by))
    return " · ".join(said)


def _latest_cycle(cycles: Sequence[CycleRecord]) -> str:
    """The move that brought the pair here; or, once it has played here, its record."""
    latest = next((each for each in reversed(cycles) if each.won or each.lost), cycles[-1])
    if latest.moved_to:
        return str(_("Came up") if latest.moved_to < latest.tier else _("Came down"))
    return str(_("Cycle: %(won)s–%(lost)s", won=latest.won, lost=latest.lost))


def meeting(match: FixtureView, side: int) -> str:
    """A match as one of its pairs would tell it."""
    other = match.names[1 - side]
    if not match.over:
        return str(_("Meets %(pair)s", pair=other))
    if match.annulled:
        return str(_("Annulled: the match against %(pair)s", pair=other))
    if match.winner is None:
        return str(_("Neither they nor %(pair)s came", pair=other))
    if match.winner == side:
        return str(_("Beat %(pair)s", pair=other))
    return str(_("Lost to %(pair)s", pair=other))
