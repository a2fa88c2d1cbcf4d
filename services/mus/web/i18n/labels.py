"""The API's fields and options, as the forms label them."""

from flask_babel import gettext as _
from flask_babel import pgettext

UNLABELLED = frozenset(
    """absent annul archived auto_advance cards contests count cursor deal disqualified draws
    for_both from game gesture hands has keep_draw limit mode paid private replay reporting round
    action as_it_stands late ids keep_contacts only_present open status
    date_order score_order
    keep of take_in into person against partner q by
    seats seen_by seq toward type undoes void without_players""".split()  # noqa: SIM905
)
"""Ticks, buttons and hidden fields. Only a stale page sends a bad one, so no refusal names it."""


def labels() -> dict[str, str]:
    return (
        _of_pairs()
        | _of_matches()
        | _of_rules()
        | _of_stages()
        | _of_links()
        | _of_signups()
        | _of_odds()
    )


def _of_pairs() -> dict[str, str]:
    return {
        "name": _("Name"),
        "players": _("Players"),
        "people": _("Players"),
        "player_names": _("Players"),
        "player": _("Who leaves"),
        "pairs": _("Pairs"),
        "club": _("Club"),
        "association": _("Association"),
        "season": _("Season"),
        "weight": _("Weight"),
        "best": _("Count only the best (optional)"),
        "reserve": _("Reserve (optional)"),
        "seed": _("Seed (optional)"),
        "group": _("Group (optional)"),
        "reason": _("Reason"),
    }


def _of_matches() -> dict[str, str]:
    return {
        "stones": _("Stones"),
        "games": _("Games"),
        "vacas": _("Vacas"),
        "table": _("Table"),
        "scheduled_at": _("Date and time"),
        "timezone": _("Time zone"),
        "first": _("First day and time"),
        "weekdays": _("Days of play"),
        "skip": _("Days off"),
        "from_round": _("From round"),
        "overwrite": _("Also move the matches that have a date of their own"),
        "award": _("Ruling"),
        "side": _("To"),
        "about": _("About move number (optional)"),
        "seat": _("Player"),
        "mano": _("Mano"),
    }


def _of_rules() -> dict[str, str]:
    return {
        "rules": _("Rules"),
        "preset": _("Rules"),
        "kings": _("Kings"),
        "target": _("Stones to win a game"),
        "deciding_target": _("Stones to win the deciding game"),
        "games_to_win": _("Games to win"),
        "vacas_to_win": _("Vacas to win"),
        "min_bet": _("Smallest bet"),
        "min_discard": _("Fewest cards thrown"),
        "bonuses": _("Pares, juego and punto pay"),
        "decline_binds_side": _("One “no” answers for both"),
        "four_of_a_kind_top": _("Four alike beat two pairs"),
        "mus_corrido": _("Mus corrido in the first deal"),
        "real_31": _("La real beats any other 31"),
        "deje": _("Deje: a declined raise pays one stone more"),
        "signals": _("Signals"),
    }


def _of_stages() -> dict[str, str]:
    return {
        "starts_at": _("Date and time"),
        "venue": _("Venue"),
        "description": _("Description"),
        "tables": _("Tables in the room"),
        "draw": _("Draw"),
        "stages": _("Stages"),
        "stage": _("Stage"),
        "format": _("Format"),
        "take": _("Who plays"),
        "places": _("Places"),
        "until_round": _("Only those out by round"),
        "carry": _("Wins and losses count on from the earlier stage"),
        "groups": _("Groups"),
        "legs": _("Times that two pairs meet"),
        "rounds": _("Rounds"),
        "lives": _("Losses that put a pair out"),
        "qualifiers": _("Go on, from each group"),
        "qualifiers_total": _("Or go on, in all"),
        "keep_clubs_apart": _("Keep clubs apart"),
        "called_number": _("Number called in the hall"),
        "bye": _("Who has a bye"),
        "pairings": _("Matches"),
        "third_place": _("A match for third place"),
        "reset": _("A second final if the unbeaten pair loses the first"),
        "tiebreaks": _("Tie-breaks"),
        "tiers": _("Tiers"),
        "cycles": _("Cycles"),
        "rank_by": _("Rank by"),
        "points": pgettext("in a table", "Points"),
        "win": _("Points for a match won"),
        "loss": _("Points for a match played and lost"),
        "ties": _("Pairs level on every measure"),
        "order": _("Order"),
        "minutes": _("Minutes for a match"),
        "match": _("Match"),
        "lateness": _("Time and lateness"),
        "grace": _("Minutes of grace"),
        "every": _("Minutes late for each game lost"),
        "semifinal_rules": _("Other rules in the semi-finals"),
        "final_rules": _("Other rules in the final"),
    }


def _of_links() -> dict[str, str]:
    return {
        "role": _("For"),
        "pair": _("Pair"),
        "label": _("Who holds it (optional)"),
        "token": _("A secretary’s link from that server"),
        "url": _("Address to call"),
        "events": _("When"),
    }


def _of_signups() -> dict[str, str]:
    return {
        "signup": _("Sign-up"),
        "show": _("What to share"),
        "lang": _("Language"),
        "closes_at": _("Deadline"),
        "fee": _("Fee for a pair"),
        "currency": _("Currency"),
        "contact": _("Telephone or e-mail"),
        "present": _("Present"),
        "partner": _("Partner"),
    }


def _of_odds() -> dict[str, str]:
    return {
        "hand": _("Your cards"),
        "seen": _("Cards that nobody holds"),
        "pares": _("Pares"),
        "juego": _("Juego"),
    }
