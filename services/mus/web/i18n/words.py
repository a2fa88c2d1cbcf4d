"""The game in the reader's words."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext, pgettext

from mus.app.matches.review import ReviewStep
from mus.rules.events import RoundClosed
from mus.rules.outcome import Outcome
from mus.rules.ruleset import Ruleset
from mus.rules.terms import PaidFor
from mus.rules.views.deal import CallView
from mus.rules.views.match import MatchView, SeenSignal, holders
from mus.rules.views.score import MatchScore, score_of_outcome
from mus.tournament.views.fixtures import OutcomeView
from mus.web.common.short_names import LONG_WORD, short_names, told_apart
from mus.web.i18n.languages import colon


def player(match: MatchView, seat: int) -> str:
    """Who has the seat. After a change in mid-match, all who have had it, in order."""
    return _holders(match, seat) + _namesake_mark(match, seat)


def _holders(match: MatchView, seat: int) -> str:
    first = match.players[seat]
    return " → ".join(holders(first.id, first.name, match.substitutions))


def _namesake_mark(match: MatchView, seat: int) -> str:
    players = match.players
    return told_apart([each.name for each in players], [each.id for each in players])[seat]


def short(match: MatchView, seat: int) -> str:
    """A player's name for a narrow place."""
    return _short(match, seat) + _namesake_mark(match, seat)


def _short(match: MatchView, seat: int) -> str:
    return short_names([each.name for each in match.players])[seat]


def partners(match: MatchView, side: int) -> list[tuple[str, str]]:
    """Each one's whole and short name. Side by side, they need no mark to tell namesakes apart."""
    return [(_holders(match, seat), _short(match, seat)) for seat in (side, side + 2)]


def all_who_played(match: MatchView, side: int) -> list[str]:
    """A side's short names, each substitute after the player whose seat they took."""
    if not match.substitutions:
        return [short(match, seat) for seat in (side, side + 2)]
    seats = [holders(each.id, each.name, match.substitutions) for each in match.players]
    names = [name for seat in seats for name in seat]
    shortened = dict(zip(names, short_names(names), strict=True))
    return [shortened[name] for seat in (side, side + 2) for name in dict.fromkeys(seats[seat])]


def has_long_names(match: MatchView) -> bool:
    """Whether a phone must give the short names more room, to keep their words whole."""
    words = " ".join(short_names([each.name for each in match.players])).split()
    return any(len(word) >= LONG_WORD for word in words)


def side(match: MatchView, side: int) -> str:
    return f"{_holders(match, side)} / {_holders(match, side + 2)}"


def score(pair: Sequence[int]) -> str:
    return f"{pair[0]}–{pair[1]}"


def scores(pairs: Sequence[Sequence[int]], first: int = 0) -> str:
    """Several scores, each with the number of side `first` in front."""
    return ", ".join(score([pair[first], pair[1 - first]]) for pair in pairs)


def game_by_game(result: MatchView | MatchScore | OutcomeView, first: int = 0) -> str:
    """The stones of each game that are known, with an unfinished one marked."""
    games = [scores(result.finished_games or (), first)]
    if result.unfinished_game:
        games.append(_("%(score)s unfinished", score=scores([result.unfinished_game], first)))
    return ", ".join(filter(None, games))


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


def presets() -> dict[str, str]:
    return {"basic": _("Basic"), "standard": _("Standard"), "basque": _("Basque")}


def gesture(name: str) -> str:
    """A gesture's name. A club's own gestures keep the names that it gave them."""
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


def paid_for(reason: PaidFor) -> str:
    reasons: dict[str, str] = {
        "declined": _("Bet declined"),
        "deje": _("Deje"),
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
    return reasons.get(reason) or meaning(reason)


def round_ending(closed: RoundClosed) -> str:
    endings: dict[str, str] = {
        "passed": pgettext("how a round ended", "passed"),
        "unheld": pgettext("how a round ended", "nobody"),
        "unopposed": pgettext("how a round ended", "one side"),
        "declined": pgettext("how a round ended", "declined"),
        "accepted": stones(closed.stake),
        "ordago": pgettext("how a round ended", "órdago"),
    }
    return endings[closed.ending]


def call(said: CallView) -> str:
    """What a player said."""
    match said:
        case CallView(type="discard", count=int(count)):
            return throws(count)
        case CallView(type="declare", round=str(round), has=bool(has)):
            return declaration(round, has)
        case CallView(type="bet"):
            return str(_("Bet %(stones)s", stones=said.stones))
        case CallView(type="raise"):
            return str(_("Raise by %(stones)s", stones=said.stones))
        case CallView(type="decline", for_both=True):
            return str(_("Decline for both"))
    plain: dict[str, str] = {
        "mus": _("Mus"),
        "cut": pgettext("call", "Cut"),
        "pass": pgettext("call", "Pass"),
        "ordago": _("Órdago"),
        "accept": pgettext("call", "Accept"),
        "decline": pgettext("call", "Decline"),
    }
    return plain[said.type]


def throws(count: int) -> str:
    return str(ngettext("Throws %(num)d card", "Throws %(num)d cards", count))


def declaration(round: str, has: bool) -> str:
    if round == "pares":
        return str(_("Has pares") if has else _("No pares"))
    return str(_("Has juego") if has else _("No juego"))


def latest_calls(steps: Sequence[ReviewStep]) -> dict[int, str]:
    """What each seat has last said in this phase. Discards stay up while mus is asked again."""
    calls: dict[int, str] = {}
    for step in (step for step in steps if not step.undone):
        if step.type == "phase_begun" and step.fields["phase"] != "mus":
            calls = {}
        elif step.call:
            calls[step.call.seat] = call(step.call)
    return calls


def result(decided: MatchScore | MatchView) -> str:
    """A result in a word: the score that decides it, or that it was a walkover."""
    if decided.unfinished_game:
        return f"{score(decided.score)} ({score(decided.unfinished_game)})"
    return str(_("Walkover")) if decided.absent else score(decided.score)


def outcome(told: Outcome, rules: Ruleset) -> str:
    return result(score_of_outcome(told, rules))


def players(match: MatchView, seats: Sequence[int]) -> str:
    return ", ".join(player(match, seat) for seat in seats)


def free_seats(match: MatchView) -> list[int]:
    return [seat for seat, claimed in enumerate(match.claimed or ()) if not claimed]


def signal(match: MatchView, made: str) -> str:
    return f"{gesture(made)} ({meaning(match.gestures[made])})"


def glimpse(match: MatchView, seen: SeenSignal) -> str:
    """A signal as one seat knows of it."""
    made = signal(match, seen.gesture)
    if seen.partner_saw is None:
        return f"{player(match, seen.seat)}{colon()} {made}"
    if seen.partner_saw:
        return str(_("Your partner saw your signal: %(signal)s", signal=made))
    return str(_("Your partner missed your signal: %(signal)s", signal=made))
