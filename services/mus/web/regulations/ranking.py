"""How a stage ranks its pairs, in sentences."""

from collections.abc import Iterator

from flask_babel import gettext as _

from mus.tournament.scoring import Points
from mus.tournament.stage import Stage
from mus.web.common.reasons import rule_name
from mus.web.i18n.languages import colon


def of_ranking(stage: Stage) -> Iterator[str]:
    """The stage has its defaults filled in, so only one that ranks by exit has no tie-breaks."""
    if stage.rank_by is None and stage.tiebreaks is None:
        yield _("Pairs rank by how far they get. Those that go out in one round share a place.")
        return
    order = [each for each in stage.rank_by or ("wins", *(stage.tiebreaks or ())) if each != "lots"]
    if order:
        listed = ", ".join(f"({n}) {rule_name(each)}" for n, each in enumerate(order, 1))
        yield _("Pairs rank by, in this order: %(measures)s.", measures=listed)
    if stage.points or "points" in order:
        yield _points(stage.points or Points())
    meanings = _meanings()
    yield from (f"{rule_name(m)}{colon()} {meanings[m]}" for m in order if m in meanings)
    if order[1:]:
        yield _("When a measure splits a tie, pairs that are still level start again from the top.")
    yield _full_ties(stage)


def _points(points: Points) -> str:
    return str(
        _(
            "Points: %(win)s for a match won, %(loss)s for a match played and lost, and %(game)s"
            " for each game won.",
            win=points.win,
            loss=points.loss,
            game=points.game,
        )
    )


def _meanings() -> dict[str, str]:
    """Of the measures whose names do not say it all."""
    return {
        "head_to_head": _("wins in the matches among the tied, if they have all met."),
        "head_to_head_games": _("games won in the matches among the tied, if they have all met."),
        "stone_difference": _("counts only if all matches of the tied have their stones."),
        "stones_won": _("counts only if all matches of the tied have their stones."),
        "buchholz": _("the wins of all opponents, added up."),
        "sonneborn_berger": _("the wins of beaten opponents, added up."),
        "games_in_defeats": _("games won in lost matches."),
        "stones_in_defeats": _(
            "stones scored in the lost games of lost matches, if all are known."
        ),
    }


def _full_ties(stage: Stage) -> str:
    sentences: dict[str, str] = {
        "lots": _("Pairs that are level on everything are ordered by lot."),
        "shared": _(
            "Pairs that are level on everything share the place. If one of them would go on, the"
            " organiser orders them."
        ),
        "organiser": _(
            "Pairs that are level on everything are ordered by the organiser, for example after a"
            " play-off."
        ),
    }
    return sentences[stage.ties or "lots"]
