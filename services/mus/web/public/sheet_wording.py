"""The spreadsheets that pages offer, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import pgettext

from mus.app.tournaments.entry_lists.own_words import cells_in, headings_in
from mus.app.tournaments.spreadsheets.wording import SheetWording
from mus.tournament.formats.base import CycleRecord
from mus.tournament.standings.fates import LastRound
from mus.tournament.standings.reasons import RankingStep
from mus.web.common import reasons
from mus.web.common.reasons import rule_name
from mus.web.i18n import languages

_RULES = ("wins", "games_won", "stones_won", "points", "games_in_defeats", "stones_in_defeats")


class _TranslatedWording(SheetWording, frozen=True):
    def step(self, step: RankingStep) -> str:
        return reasons.step(step)

    def last_round(self, last: LastRound) -> str:
        return reasons.ending_in(_("Round %(number)s", number=last.round), last.how)

    def cycle(self, record: CycleRecord, number: int) -> str:
        return reasons.cycle(number, record)

    def substitution(self, substitute: str, player: str) -> str:
        return str(
            _("%(substitute)s played on for %(player)s", substitute=substitute, player=player)
        )


def sheet_wording() -> SheetWording:
    """Word the standings and the results."""
    by_side = {"pair": _("Pair"), "games": _("Games"), "players": _("Players"), "club": _("Club")}
    sides = {f"{key}{side}": f"{text} {side}" for key, text in by_side.items() for side in (1, 2)}
    return _TranslatedWording(
        languages.current(), _of_standings() | _of_results() | sides, _cells()
    )


def list_wording() -> SheetWording:
    """Word the pairs and the entry book, so that an import knows them again."""
    language = languages.current()
    titles = {"Pairs": _("Pairs"), "Entry book": _("Entry book")}
    cells = dict.fromkeys(("paid", "present", "status"), cells_in(language))
    return SheetWording(language, headings_in(language) | titles, cells)


def _cells() -> dict[str, dict[str, str]]:
    rules = reasons.rule_names()
    per_match = [f"{rule}_per_match" for rule in rules if not rule.endswith("_per_match")]
    ticks = cells_in(languages.current())
    return dict.fromkeys(("stones_complete", "annulled", "draw_kept"), ticks) | {
        "stage": {"final": _("Final ranking")},
        "reasons": {"annulled": _("Results annulled")},
        "decided_by": {rule: rule_name(rule) for rule in (*rules, *per_match)}
        | {"round_of_exit": _("Round reached"), "annulled": _("Results annulled")},
        "fate": {
            "in": _("Still in"),
            "waiting": _("To be decided"),
            "through": _("Went on"),
            "out": pgettext("a pair", "Out"),
            "winner": _("Winner"),
            "withdrawn": _("Withdrawn"),
            "disqualified": _("Disqualified"),
        },
        "status": {
            "scheduled": _("To play"),
            "playing": _("In play"),
            "finished": _("Finished"),
            "settled": _("Finished"),
            "void": _("Void"),
        },
    }


def _of_standings() -> dict[str, str]:
    return {rule: rule_name(rule) for rule in _RULES} | {
        "Standings": _("Standings"),
        "stage": _("Stage"),
        "group": _("Group"),
        "rank": pgettext("a column", "Order"),
        "name": _("Pair"),
        "played": _("Played"),
        "won": rule_name("wins"),
        "lost": pgettext("a column", "Losses"),
        "games_lost": _("Games lost"),
        "stones_lost": _("Stones lost"),
        "decided_by": pgettext("a column", "Decided by"),
        "place": _("Place"),
        "fate": pgettext("a column", "In or out"),
        "byes": _("Byes"),
        "byes_pending": _("Byes not counted yet"),
        "stones_complete": _("All stones known"),
        "reasons": pgettext("a column", "Reasons"),
        "between_groups": _("Between groups"),
        "cycles": _("Cycles"),
        "stage_name": _("Name of the stage"),
        "players": _("Players"),
        "club": _("Club"),
        "pair": _("Pair’s id"),
    }


def _of_results() -> dict[str, str]:
    return {
        "Results": _("Results"),
        "match": pgettext("a column", "Match"),
        "round": pgettext("a column", "Round"),
        "table": _("Table"),
        "scheduled_at": _("Date"),
        "status": pgettext("a column", "Status"),
        "winner": pgettext("a column", "Winner"),
        "stones": _("Stones"),
        "vacas": _("Vacas"),
        "absent": pgettext("a column", "Absent"),
        "substitutions": _("Substitutions"),
        "annulled": pgettext("a result", "Annulled"),
        "draw_kept": _("Draw kept"),
        "local_time": _("Local time"),
    }
