"""What `mus replay --analyse` adds to its text: the review's analysis, in English."""

from collections.abc import Iterator, Sequence

from mus.analysis.match_analysis import DealAnalysis, MatchAnalysis, Swing
from mus.analysis.stretches import Judged
from mus.analysis.verdict import Verdict

CAVEAT = "The models were fitted on bots' play and are untested on people's."

_JUDGED: dict[Judged, str] = {
    "all": "judged card by card",
    "part": "judged in part, the rest of whose luck counts as play",
    "nothing": "not judged, whose luck counts as play",
}
_KINDS = {"tally": "tallied", "ruling": "a ruling"}


def analysis_text(analysis: MatchAnalysis | None, names: Sequence[str]) -> Iterator[str]:
    if analysis is None:
        yield "\nThe record has no result, so it is not analysed."
        return
    sides = [f"{names[side]} and {names[side + 2]}" for side in (0, 1)]
    deals = {deal.deal: deal for deal in analysis.deals}
    if analysis.chance_at_start is not None:
        yield f"\nThe chance of {sides[0]}, {analysis.chance_at_start:.0%} at the start"
    for swing in analysis.swings:
        deal = deals.get(swing.deal or 0)
        luck = f", luck {100 * deal.luck:+.0f}" if deal and deal.luck is not None else ""
        yield f"  {swing.chance_after:>4.0%}  {_place(swing)}{luck}"
        yield from _bets(deal, names) if deal else ()
    if analysis.turning_points:
        yield "\nTurning points"
    for swing in (analysis.swings[place] for place in analysis.turning_points):
        yield f"  {_place(swing)}: from {swing.chance_before:.0%} to {swing.chance_after:.0%}"
    yield ""
    yield from _luck_and_play(analysis, sides)
    yield CAVEAT


def _place(swing: Swing) -> str:
    if swing.kind == "result":
        return "The result entered"
    what = f"deal {swing.deal}" if swing.deal else _KINDS[swing.kind]
    return f"Game {swing.game}, {what}, {swing.stones[0]}–{swing.stones[1]}"


def _bets(deal: DealAnalysis, names: Sequence[str]) -> Iterator[str]:
    for bet in deal.bets:
        if bet.odds is not None:
            yield f"          {bet.round:<6} {bet.call:<7} {bet.odds:>4.0%}  {names[bet.seat]}"


def _luck_and_play(analysis: MatchAnalysis, sides: Sequence[str]) -> Iterator[str]:
    if analysis.luck is None or analysis.play is None:
        yield "The cards were not recorded, so luck is not told from play."
        return
    luck, play = 100 * analysis.luck, 100 * analysis.play
    yield f"For {sides[0]}, in percentage points: luck {luck:+.0f}, play {play:+.0f}."
    for judged, count in analysis.deals_judged():
        yield f"Deals {_JUDGED[judged]}: {count}."
    if analysis.verdict:
        yield _sentence(analysis.verdict, sides)
    else:
        yield "Too much of the match was not judged to say who had the cards."


def _sentence(verdict: Verdict, sides: Sequence[str]) -> str:
    lucky, better = verdict.had_the_cards, verdict.played_better
    if lucky is None and better is None:
        return "Neither the cards nor the play clearly decided this match."
    cards = "Neither pair clearly" if lucky is None else sides[lucky]
    return f"{cards} had the cards" + (
        "." if better is None else f"; {sides[better]} played better."
    )
