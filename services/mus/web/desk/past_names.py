"""What a pair was called at an earlier moment, so that no substitute is named before her time."""

from collections.abc import Sequence

from mus.app.history.audit import Intervention
from mus.web.common.tournament_page import TournamentPage


class PastNames:
    def __init__(self, page: TournamentPage, acts: Sequence[Intervention]) -> None:
        self.page = page
        self._newest_first = [act for act in reversed(acts) if act.kind == "player_replaced"]

    def of(self, pair_id: str, at: str) -> str:
        """The pair's own name, or else those of its players until that moment."""
        pair = self.page.pair(pair_id)
        if self.page.state.pairs[pair_id].name:
            return pair.name
        players = [player.id for player in pair.players]
        for change in (act.facts for act in self._newest_first if act.at >= at):
            came = change["substitute"]["id"]
            players = [change["player"] if player == came else player for player in players]
        names = {player.id: player.name for player in (*pair.players, *pair.former_players)}
        return " / ".join(names[player] for player in players)
