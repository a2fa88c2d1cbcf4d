"""Tell an intervention in Records, with the names that its tournament has."""

from collections.abc import Sequence

from mus.app.history.audit import Intervention
from mus.rules.outcome import Outcome
from mus.rules.views.score import score_of_outcome
from mus.web.common.interventions import SENTENCES, Subjects
from mus.web.desk.past_names import PastNames
from mus.web.i18n import words


def sentence(names: PastNames, act: Intervention) -> str:
    return str(SENTENCES[act.kind](_OwnSubjects(names, act)))


class _OwnSubjects(Subjects):
    def __init__(self, names: PastNames, act: Intervention) -> None:
        super().__init__(act.facts)
        self._names = names
        self._page = names.page
        self._at = act.at

    def called(self, pair_id: str) -> str:
        return self._names.of(pair_id, self._at)

    def sides(self) -> Sequence[str]:
        return self._page.matches[self["match"]].names

    def player(self) -> str:
        if self["pair"] is None:
            return str(self["player"])
        pair = self._page.pair(self["pair"])
        players = (*pair.players, *pair.former_players)
        return next(player.name for player in players if player.id == self["player"])

    def stage_title(self) -> str:
        return self._page.stage_title(self["stage"])

    def score(self, outcome: Outcome, winner: int) -> str:
        rules = self._page.matches[self["match"]].rules
        return words.scores([score_of_outcome(outcome, rules).score], winner)
