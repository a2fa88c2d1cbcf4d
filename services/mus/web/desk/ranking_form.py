"""A stage's ranking rule in a form: one of the common rules, or an order of the club's own."""

from flask_babel import gettext
from msgspec import Struct

from mus.rules.text import Json
from mus.rules.views.events import plain
from mus.tournament.scoring import Points
from mus.tournament.stage import Stage
from mus.tournament.standings.tiebreaks import MEASURES, TIEBREAKS
from mus.web.common import fields
from mus.web.common.reasons import rule_name

OPTIONS = ("rank_by", "points", "tiebreaks")
"""The options that the choice of a rule sets together."""


class CommonRule(Struct, frozen=True):
    title: str
    about: str
    rank_by: tuple[str, ...] | None = None
    points: Points | None = None


def common_rules() -> dict[str, CommonRule]:
    return {
        "wins": CommonRule(gettext("Wins"), gettext("Then the tie-breaks.")),
        "game_points": CommonRule(
            gettext("A point a game"),
            gettext("Most points wins; then the games among the tied."),
            ("points", "head_to_head_games"),
            Points(win=0, game=1),
        ),
        "games": CommonRule(
            gettext("Games first"),
            gettext("Games won; then wins, head to head and game difference."),
            ("games_won", "wins", "head_to_head", "game_difference"),
        ),
        "french": CommonRule(
            gettext("French federation"),
            gettext("Wins; then the games won in defeats, and the stones in their lost games."),
            ("wins", "games_in_defeats", "stones_in_defeats"),
        ),
    }


def measures(option: str) -> list[tuple[str, str]]:
    """The choices for each place in the order of `tiebreaks` or `rank_by`."""
    names = TIEBREAKS if option == "tiebreaks" else MEASURES
    return [("", "–"), *((name, rule_name(name)) for name in names)]


def chosen_rule(stage: Stage) -> str:
    """The key of the common rule that the stage has, or else `own`."""
    given = stage.rank_by, stage.points
    return next((key for key, r in common_rules().items() if (r.rank_by, r.points) == given), "own")


def read_ranking(prefix: str) -> Json:
    """Read `OPTIONS`. The fields of a rule that is not chosen are hidden, and so ignored."""
    chosen = fields.text(f"{prefix}ranking") or "wins"
    if chosen == "wins":
        return fields.given(tiebreaks=_order(f"{prefix}tiebreaks") or None)
    if rule := common_rules().get(chosen):
        return fields.given(
            rank_by=list(rule.rank_by or ()), points=rule.points and plain(rule.points)
        )
    worth = {name: fields.whole(f"{prefix}points.{name}") for name in Points.__struct_fields__}
    order = _order(f"{prefix}rank_by")
    return fields.given(rank_by=order or None, points=fields.given(**worth) or None)


def _order(name: str) -> list[str]:
    chosen = (fields.text(f"{name}.{place}") for place in range(len(MEASURES)))
    return [measure for measure in chosen if measure]
