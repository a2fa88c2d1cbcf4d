"""Say in one sentence what an intervention did, and to whom. Each kind has its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from flask_babel import gettext as _
from flask_babel import ngettext
from msgspec import convert

from mus.rules.outcome import Outcome
from mus.rules.text import Json
from mus.web.i18n import languages, words


class Subjects(ABC):
    """An intervention's facts, and the names of those whom it concerns.

    Records has the names from its tournament, and the Verify page from a report.
    """

    def __init__(self, facts: Json) -> None:
        self.facts = facts

    @abstractmethod
    def called(self, pair_id: str) -> str: ...

    @abstractmethod
    def sides(self) -> Sequence[str]:
        """The names of the two sides of its match."""

    @abstractmethod
    def player(self) -> str:
        """The name of the player who left, or whose seat was freed."""

    @abstractmethod
    def stage_title(self) -> str: ...

    @abstractmethod
    def score(self, outcome: Outcome, winner: int) -> str: ...

    def __getitem__(self, fact: str) -> Any:
        return self.facts.get(fact)

    @property
    def pair(self) -> str:
        return self.called(self["pair"])

    @property
    def side(self) -> str:
        """The pair that a ruling is about."""
        return self.sides()[int(self["side"])]

    def result(self, fact: str = "outcome") -> str:
        """Tell the outcome that this fact holds: who won and how, or who did not come."""
        outcome, names = convert(self[fact], Outcome), self.sides()
        if outcome.winner is None:
            return str(_("Neither pair came"))
        winner, loser = names[outcome.winner], names[1 - outcome.winner]
        if outcome.absent:
            return str(
                _("Walkover for %(pair)s: %(absent)s did not come", pair=winner, absent=loser)
            )
        score = self.score(outcome, outcome.winner)
        if outcome.unfinished:
            score += f" ({words.scores([outcome.unfinished], outcome.winner)})"
        return str(_("%(pair)s won %(score)s", pair=winner, score=score))


Sentence = Callable[[Subjects], object]


def _entered(it: Subjects) -> object:
    if it["outcome"].get("absent"):
        return it.result()
    return _("Result entered: %(result)s", result=it.result())


def _corrected(it: Subjects) -> object:
    old = it.result("previous")
    if it["outcome"] is None:
        return _("Result taken back. It was: %(old)s", old=old)
    return _("Result corrected: %(new)s. It was: %(old)s", new=it.result(), old=old)


def _withdrawn(it: Subjects) -> object:
    if it["disqualified"]:
        told = _("Pair disqualified: %(pair)s", pair=it.pair)
    else:
        told = _("Pair withdrawn: %(pair)s", pair=it.pair)
    return f"{told}. {_('Its results are annulled')}" if it["annul"] else told


def _replaced(it: Subjects) -> object:
    return _(
        "%(player)s left, and %(substitute)s took the place in %(pair)s",
        player=it.player(),
        substitute=it["substitute"]["name"],
        pair=it.pair,
    )


def _amended(it: Subjects) -> object:
    seed = it["seed"] and _("seed %(number)s", number=it["seed"])
    players = None if it["unnamed"] else " / ".join(it["player_names"])
    reserve = it["reserve"] and _("Reserve: %(name)s", name=it["reserve"]["name"])
    details = (it["name"], players, reserve, it["club"], seed)
    return _("Pair changed to: %(details)s", details=", ".join(filter(None, details)))


def _swapped(it: Subjects) -> object:
    first, second = map(it.called, it["pairs"])
    return _("%(first)s and %(second)s changed places in the draw", first=first, second=second)


def _tie_decided(it: Subjects) -> object:
    places = (f"{n}. {it.called(pair)}" for n, pair in enumerate(it["order"], 1))
    return _("Tie decided: %(order)s", order=", ".join(places))


def _tie_reopened(it: Subjects) -> object:
    pairs = ", ".join(map(it.called, it["order"]))
    return _("Decision on a tie taken back: %(pairs)s", pairs=pairs)


def _placed(it: Subjects) -> object:
    table = it["table"] and _("Table %(number)s", number=it["table"])
    date = it["scheduled_at"] and languages.local_time(it["scheduled_at"])
    if not (table or date):
        return _("Match left without a table or date")
    return _("Match set for: %(place)s", place=", ".join(filter(None, (table, date))))


def _stage_dated(it: Subjects) -> object:
    if not it["timetables"]:
        return _("Dates of stage %(number)s taken away", number=it["stage"])
    first = languages.local_day(it["timetables"][-1]["first"])
    return _("Rounds of stage %(number)s dated, from %(day)s", number=it["stage"], day=first)


def _undrawn(it: Subjects) -> object:
    if it["round"]:
        return _("Draw of round %(number)s taken back", number=it["round"])
    return _("Draw of stage %(number)s taken back", number=it["stage"])


def _draw_named(it: Subjects) -> object:
    """By number, since the stage may have had another format, or be gone."""
    stage = _("Stage %(number)s", number=it["stage"])
    return f"{stage} · {_('Round %(number)s', number=it['round'])}" if it["round"] else stage


def _clock_named(it: Subjects) -> object:
    return _("This match’s own clock") if it["match"] else _draw_named(it)


def action_told(action: str) -> str:
    told = {
        "start": _("Clock started"),
        "pause": _("Clock paused"),
        "resume": _("Clock resumed"),
        "extend": _("Time added"),
        "reset": _("Clock reset"),
    }
    return str(told[action])


def attendance_told(present: bool) -> str:
    return str(_("Both pairs are at the table") if present else _("Lateness counts again"))


def _clock_set(it: Subjects) -> object:
    minutes = f" ({it['minutes']} min)" if it["minutes"] else ""
    return f"{action_told(it['action'])}{minutes} · {_clock_named(it)}"


def _advanced(it: Subjects) -> object:
    return _("Drawn again, with a fresh seed") if it["seed"] else _("Next round drawn")


def _reinstated(it: Subjects) -> object:
    told = _("Pair taken back: %(pair)s", pair=it.pair)
    return f"{told}. {_('Its walkovers are to be played')}" if it["replay"] else told


def _settings(it: Subjects) -> object:
    if it["archived"] is not None and len(it.facts) == 1:
        return _("Tournament archived") if it["archived"] else _("Tournament listed again")
    labels = {
        "name": _("Name"),
        "stages": _("Stages"),
        "rules": _("Rules"),
        "tables": _("Tables in the room"),
        "draw": _("Draw"),
        "auto_advance": _("Who draws the next round"),
        "private": _("Who may see it"),
        "reporting": _("Who reports a result"),
        "archived": _("Whether it is listed"),
        "timezone": _("Time zone"),
        "announcement": _("Announcement"),
        "signup": _("Sign-up"),
    }
    changed = (label for setting, label in labels.items() if setting in it.facts)
    return _("Settings changed: %(settings)s", settings=", ".join(changed))


def _stones(it: Subjects) -> object:
    stones = words.stones(abs(it["stones"]))
    if it["stones"] < 0:
        return _("Ruling: %(stones)s taken from %(pair)s", stones=stones, pair=it.side)
    return _("Ruling: %(stones)s awarded to %(pair)s", stones=stones, pair=it.side)


def _note(it: Subjects) -> object:
    if it["about"]:
        return _("Ruling: a note on move %(number)s", number=it["about"])
    return _("Ruling: a note")


def _undone(it: Subjects) -> object:
    if it["about"]:
        return _("Move %(number)s taken back", number=it["about"])
    return _("Signal taken back")


RULINGS: dict[str, Sentence] = {
    "stones": _stones,
    "game": lambda it: _("Ruling: a game awarded to %(pair)s", pair=it.side),
    "match": lambda it: _("Ruling: the match goes to %(pair)s", pair=it.side),
    "redeal": lambda it: _("Ruling: the deal is played again"),
    "note": _note,
    "revoke_game": lambda it: _("Ruling: the game awarded to %(pair)s is taken back", pair=it.side),
}

SENTENCES: dict[str, Sentence] = {
    "tournament_amended": _settings,
    "tournament_advanced": _advanced,
    "tournament_started": lambda it: _("Drawn again, with a fresh seed"),
    "drawn_by_hand": lambda it: _("Drawn by hand: %(draws)s", draws=_draw_named(it)),
    "hat_opened": lambda it: _("Draw from a hat begun: %(draw)s", draw=_draw_named(it)),
    "ball_put_back": lambda it: _("Ball put back in the hat: %(pair)s", pair=it.pair),
    "hat_put_away": lambda it: _(
        "Draw from a hat given up. Balls out: %(count)s", count=it["balls"]
    ),
    "draw_taken_back": _undrawn,
    "texts_erased": lambda it: ngettext(
        "A name erased from %(num)s text", "A name erased from %(num)s texts", it["count"]
    ),
    "pair_entered": lambda it: _("Late entry: %(pair)s", pair=it.pair),
    "pair_amended": _amended,
    "pair_withdrawn": _withdrawn,
    "pair_reinstated": _reinstated,
    "pair_removed": lambda it: _("Pair removed: %(pair)s", pair=it.pair),
    "pair_restored": lambda it: _("Pair put back on the list: %(pair)s", pair=it.pair),
    "player_replaced": _replaced,
    "pairs_swapped": _swapped,
    "tie_decided": _tie_decided,
    "tie_reopened": _tie_reopened,
    "draw_kept": lambda it: _(
        "Draw left standing, though the qualifiers changed: %(stage)s",
        stage=it.stage_title(),
    ),
    "advancement_kept": lambda it: _(
        "Later matches left standing, as if the result were: %(result)s", result=it.result()
    ),
    "fixture_placed": _placed,
    "stage_dated": _stage_dated,
    "clock_set": _clock_set,
    "clock_put_back": lambda it: f"{_('Change to the clock undone')} · {_clock_named(it)}",
    "attendance_noted": lambda it: attendance_told(it["present"]),
    "fixture_finished": _entered,
    "result_upheld": lambda it: _("Disputed result left standing"),
    "fixture_resumed": lambda it: _("Result taken back"),
    "fixture_corrected": _corrected,
    "fixture_replaced": lambda it: _("Match replaced by a new one, as its cards have been shown"),
    "fixture_voided": lambda it: _("Match voided"),
    "ruling": lambda it: RULINGS[it["award"]](it),
    "ruling_taken_back": lambda it: _("Ruling taken back"),
    "undo": _undone,
    "seat_reopened": lambda it: _("The seat of %(player)s freed", player=it.player()),
    "switched_to_tally": lambda it: _("Switched to a tally"),
}
"""By `Intervention.kind`. A test holds these to `audit.KINDS`."""
