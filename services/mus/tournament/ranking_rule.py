"""Check the rule that a stage ranks by."""

from msgspec.structs import astuple

from mus.rules.refusal import Refusal
from mus.tournament.scoring import MAX_POINTS
from mus.tournament.stage import Stage
from mus.tournament.standings.tiebreaks import MEASURES, TIEBREAKS


def check_ranking_rule(stage: Stage, number: int) -> None:
    """Refuse a rule that cannot be followed. The stage may have its defaults filled in."""
    _check_tiebreaks(stage.tiebreaks or (), number)
    if stage.rank_by is not None:
        _check_measures(stage.rank_by, number)
    if stage.ties not in (None, "lots") and "lots" in (stage.rank_by or stage.tiebreaks or ()):
        raise Refusal(
            "invalid_stages",
            "stage {stage}: drawing lots leaves no tie to share or to decide",
            stage=number,
        )
    if stage.points and not all(0 <= worth <= MAX_POINTS for worth in astuple(stage.points)):
        raise Refusal(
            "invalid_stages",
            "stage {stage}: {option} must be from 0 to {most}",
            stage=number,
            option="points",
            most=MAX_POINTS,
        )


def check_one_order(stage: Stage, number: int) -> None:
    """Refuse a stage, as the organiser gave it, whose tie-breaks would be ignored."""
    if stage.rank_by is not None and stage.tiebreaks is not None:
        raise Refusal(
            "invalid_stages", "stage {stage}: give rank_by or tiebreaks, not both", stage=number
        )


def _check_tiebreaks(names: tuple[str, ...], number: int) -> None:
    if len(TIEBREAKS.keys() & set(names)) < len(names) or "lots" in names[:-1]:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: name each tie-break once, from {known}, with lots only last",
            stage=number,
            known=", ".join(TIEBREAKS),
        )


def _check_measures(names: tuple[str, ...], number: int) -> None:
    if not names or len(MEASURES.keys() & set(names)) < len(names) or "lots" in names[:-1]:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: rank by one or more of {known}, each once, with lots only last",
            stage=number,
            known=", ".join(MEASURES),
        )
