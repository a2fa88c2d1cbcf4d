"""Everything that can be shown of a tournament."""

from mus.tournament.views.bracket import bracket_view
from mus.tournament.views.fixtures import fixture_view
from mus.tournament.views.history import event_view
from mus.tournament.views.overview import tournament_view
from mus.tournament.views.pairs import pair_name, pair_view
from mus.tournament.views.plan import plan_view
from mus.tournament.views.standings import standings_view

__all__ = [
    "bracket_view",
    "event_view",
    "fixture_view",
    "pair_name",
    "pair_view",
    "plan_view",
    "standings_view",
    "tournament_view",
]
