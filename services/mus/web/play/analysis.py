"""What the review shows of a settled match's analysis, and how it is worded."""

from dataclasses import dataclass

from flask_babel import gettext as _

from mus.analysis.bets import BETTING_CALLS
from mus.analysis.match_analysis import DealAnalysis, MatchAnalysis, Swing
from mus.analysis.stretches import Judged
from mus.analysis.verdict import Verdict
from mus.app.matches.review import Chapter, Review
from mus.rules.views.match import MatchView
from mus.web.i18n import words
from mus.web.i18n.languages import listed
from mus.web.play.chance_chart import ChanceChart, chance_chart


@dataclass(frozen=True)
class AnalysisPage:
    figures: MatchAnalysis
    review: Review

    @property
    def chart(self) -> ChanceChart:
        return chance_chart(self.figures)

    @property
    def side(self) -> int:
        """The side whose chance is given in figures: the winners'."""
        return self.review.match.winner or 0

    def chance(self, for_side_0: float) -> float:
        return 1 - for_side_0 if self.side else for_side_0

    def lowest(self) -> float:
        swings = self.figures.swings
        return min(self.chance(c) for s in swings for c in (s.chance_before, s.chance_after))

    def signed(self, for_side_0: float) -> str:
        """A change of chance, in percentage points."""
        return _with_sign(self._points(for_side_0))

    def split(self) -> tuple[str, str, str]:
        """The winners' chance at the start, their luck and their play, rounded to add up to 100."""
        start = round(100 * self.chance(self.figures.chance_at_start or 0))
        luck = self._points(self.figures.luck or 0)
        return str(start), _with_sign(luck), _with_sign(100 - start - luck)

    def deal(self, number: int | None) -> DealAnalysis | None:
        return next((deal for deal in self.figures.deals if deal.deal == number), None)

    def odds_by_seq(self, chapter: Chapter) -> dict[int, float]:
        if (deal := self.deal(chapter.deal)) is None:
            return {}
        standing = (step for step in chapter.steps if not step.undone)
        steps = [step for step in standing if step.call and step.call.type in BETTING_CALLS]
        pairs = zip(steps, deal.bets, strict=True)
        return {step.seq: bet.odds for step, bet in pairs if bet.odds is not None}

    def page_of(self, swing: Swing) -> int:
        """The page of the swing's deal, or else the last of its game."""
        pages = dict(enumerate(self.review.chapters, 1))
        own = [n for n, chapter in pages.items() if swing.deal and chapter.deal == swing.deal]
        return max(own or [n for n, chapter in pages.items() if chapter.game <= swing.game] or [1])

    def pair(self, side: int, seated: MatchView | None = None) -> str:
        """Those who were `seated` at some moment, or else all who played for the side."""
        return listed(words.all_who_played(seated or self.review.match, side))

    def sentence(self) -> str | None:
        verdict = self.figures.verdict
        return _sentence(verdict, self.pair(0), self.pair(1)) if verdict else None

    def what_was_judged(self) -> list[str]:
        figures = self.figures
        if figures.luck is None:
            return [_("The cards were not recorded, so luck cannot be told from play.")]
        notes = [_note_on(judged, count) for judged, count in figures.deals_judged()]
        if any(swing.size and not swing.deal for swing in figures.swings):
            notes.append(_("What was tallied, ruled or entered as a result counts as play."))
        if figures.verdict is None:
            notes.append(_("Too much was not judged to say who had the cards or played better."))
        return notes

    def _points(self, for_side_0: float) -> int:
        return round(100 * (-for_side_0 if self.side else for_side_0))


def _note_on(judged: Judged, count: int) -> str:
    notes: dict[Judged, str] = {
        "all": _("Deals judged card by card: %(count)s.", count=count),
        "part": _(
            "Deals judged in part, as not every card was noted when it was dealt or drawn: "
            "%(count)s.",
            count=count,
        ),
        "nothing": _("Deals not judged, whose luck counts as play: %(count)s.", count=count),
    }
    return notes[judged]


def _with_sign(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"


def _sentence(verdict: Verdict, *pairs: str) -> str:
    lucky, better = (
        None if side is None else pairs[side]
        for side in (verdict.had_the_cards, verdict.played_better)
    )
    if verdict.had_the_cards is None and verdict.played_better is None:
        return str(_("Neither the cards nor the play clearly decided this match."))
    if better is None:
        return str(_("%(lucky)s had the cards.", lucky=lucky))
    if lucky is None:
        return str(
            _("Neither pair clearly had the cards; %(better)s played better.", better=better)
        )
    return str(_("%(lucky)s had the cards; %(better)s played better.", lucky=lucky, better=better))
