"""The game in the reader's words."""

from flask_babel import gettext as _
from flask_babel import ngettext, pgettext

from mus.rules.series import wins
from mus.rules.text import Json


def player(match: Json, seat: int) -> str:
    return str(match["players"][seat]["name"])


def side(match: Json, side: int) -> str:
    return f"{player(match, side)} / {player(match, side + 2)}"


def score(pair: list[int]) -> str:
    return f"{pair[0]}–{pair[1]}"


def scores(pairs: list[list[int]], first: int = 0) -> str:
    return ", ".join(score([pair[first], pair[1 - first]]) for pair in pairs)


def deciding(result: Json, rules: Json) -> list[int]:
    """The score that decides a match: its vacas if it has them, else its games."""
    vacas = result["finished_vacas"]
    return list(wins(vacas, rules["games_to_win"]) if vacas else result["games"])


def stones(count: int) -> str:
    return str(ngettext("%(num)d stone", "%(num)d stones", count))


def phase(name: str) -> str:
    return phases()[name]


def phases() -> dict[str, str]:
    return {
        "mus": _("Mus"),
        "discard": _("Discards"),
        "grande": _("Grande"),
        "chica": _("Chica"),
        "pares": _("Pares"),
        "juego": _("Juego"),
        "punto": _("Punto"),
        "show": _("Showdown"),
        "ruling": _("Ruling"),
    }


def gesture(name: str) -> str:
    """A club's own gestures keep the names that it gave them."""
    return gestures().get(name, name.replace("_", " ").capitalize())


def gestures() -> dict[str, str]:
    return {
        "bite_lip": _("Bite the lip"),
        "tongue_out": _("Tongue out"),
        "raise_eyebrows": _("Raise the eyebrows"),
        "lips_aside": _("Lips to one side"),
        "tongue_aside": _("Tongue to one side"),
        "turn_head": _("Turn the head"),
        "wink": _("Wink"),
        "pout": _("Pout"),
        "shrug": _("Shrug"),
        "lift_shoulder": _("Lift a shoulder"),
        "close_eyes": _("Close the eyes"),
    }


def meaning(name: str) -> str:
    return meanings().get(name, name)


def meanings() -> dict[str, str]:
    return {
        "two_kings": _("Two kings"),
        "two_aces": _("Two aces"),
        "three_aces": _("Three aces"),
        "par": _("Par"),
        "medias": _("Medias"),
        "duples": _("Duples"),
        "pares": _("Pares"),
        "juego": _("Juego"),
        "punto": _("Punto"),
        "nothing": _("Nothing"),
    }


def paid_for(payment: Json) -> str:
    reasons: dict[str, str] = {
        "declined": _("Bet declined"),
        "passed": _("All passed"),
        "unopposed": _("Unopposed"),
        "accepted": _("Bet accepted"),
        "ordago": _("Órdago"),
        "table": _("As the table paid"),
        "tally": _("Tallied"),
        "game": _("Game won outright"),
        "ruling": _("Ruling"),
        "redeal": _("Returned for a redeal"),
    }
    return reasons.get(payment["reason"]) or meaning(payment["reason"])


def round_ending(closed: Json) -> str:
    endings: dict[str, str] = {
        "passed": pgettext("how a round ended", "passed"),
        "unheld": pgettext("how a round ended", "nobody"),
        "unopposed": pgettext("how a round ended", "one side"),
        "declined": pgettext("how a round ended", "declined"),
        "accepted": stones(closed["stake"]),
        "ordago": pgettext("how a round ended", "órdago"),
    }
    return endings[closed["ending"]]


def call(step: Json) -> str | None:
    """What a player said, if the event is a call."""
    match step:
        case {"type": "discarded", "count": count}:
            return str(ngettext("Throws %(num)d card", "Throws %(num)d cards", count))
        case {"type": "declared", "round": round, "has": has}:
            return declaration(round, has)
        case {"type": "bet_made", "stones": count}:
            return str(_("Bet %(stones)s", stones=count))
        case {"type": "bet_raised", "stones": count}:
            return str(_("Raise by %(stones)s", stones=count))
        case {"type": "bet_declined", "for_both": True}:
            return str(_("Decline for both"))
    plain: dict[str, str] = {
        "mus_called": _("Mus"),
        "mus_cut": pgettext("call", "Cut"),
        "passed": pgettext("call", "Pass"),
        "ordago_called": _("Órdago"),
        "bet_accepted": pgettext("call", "Accept"),
        "bet_declined": pgettext("call", "Decline"),
    }
    return plain.get(step["type"])


def declaration(round: str, has: bool) -> str:
    if round == "pares":
        return str(_("Has pares") if has else _("No pares"))
    return str(_("Has juego") if has else _("No juego"))


def latest_calls(steps: list[Json]) -> dict[int, str]:
    """What each seat has last said in this phase. Discards stay up while mus is asked again."""
    calls: dict[int, str] = {}
    for step in (step for step in steps if not step["undone"]):
        if step["type"] == "phase_begun" and step["phase"] != "mus":
            calls = {}
        elif said := call(step):
            calls[step["seat"]] = said
    return calls


def outcome(result: Json) -> str:
    return str(_("Walkover")) if result.get("absent") else score(result["games"])


def players(match: Json, seats: list[int]) -> str:
    return ", ".join(player(match, seat) for seat in seats)


def free_seats(match: Json) -> list[int]:
    return [seat for seat, claimed in enumerate(match["claimed"]) if not claimed]


def signal(match: Json, made: str) -> str:
    return f"{gesture(made)} ({meaning(match['gestures'][made])})"


def glimpse(match: Json, seen: Json) -> str:
    """A signal as one seat knows of it."""
    made = signal(match, seen["gesture"])
    if "partner_saw" not in seen:
        return f"{player(match, seen['seat'])}: {made}"
    if seen["partner_saw"]:
        return str(_("Your partner saw your signal: %(signal)s", signal=made))
    return str(_("Your partner missed your signal: %(signal)s", signal=made))
