"""Who sat where at each moment of a match that had a substitute."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from mus.app.matches.queries import ServedMatch
from mus.app.matches.review import Chapter, Review
from mus.rules.views.match import Substitution

_RELIEVED = "player_relieved"


class SeatsOverTime:
    """Gives the match with the players of a moment, so that a call bears its maker's name."""

    def __init__(self, review: Review) -> None:
        steps = (step for chapter in review.chapters for step in chapter.steps)
        self._match = review.match
        self._changed_at = [step.seq for step in steps if step.type == _RELIEVED]

    def at(self, seq: int) -> ServedMatch:
        if not self._match.substitutions:
            return self._match
        return _after(self._match, self._match.substitutions[: bisect_right(self._changed_at, seq)])

    def of(self, chapter: Chapter) -> ServedMatch:
        """At its last call or payment: whoever came in after that took no part in it."""
        calls = (step.seq for step in chapter.steps if step.call)
        paid = (line.seq for line in chapter.ledger)
        return self.at(max([*(step.seq for step in chapter.steps[:1]), *calls, *paid], default=0))


def _after(match: ServedMatch, changes: Iterable[Substitution]) -> ServedMatch:
    players = match.players
    for change in changes:
        players = tuple(
            replace(each, id=change.substitute, name=change.substitute_name)
            if each.id == change.player
            else each
            for each in players
        )
    return replace(match, players=players, substitutions=())
