"""The headings of the spreadsheets that pages offer, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import pgettext

from mus.app.tournaments.spreadsheets.downloads import SheetWording
from mus.web.common.reasons import rule_name
from mus.web.i18n import languages

_RULES = ("wins", "games_won", "stones_won", "points", "games_in_defeats", "stones_in_defeats")


def sheet_wording() -> SheetWording:
    by_side = {"pair": _("Pair"), "games": _("Games"), "players": _("Players"), "club": _("Club")}
    sides = {f"{key}{side}": f"{text} {side}" for key, text in by_side.items() for side in (1, 2)}
    return SheetWording(languages.current(), _of_standings() | _of_results() | sides)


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
