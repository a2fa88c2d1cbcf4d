"""Apply an event to an association."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from mus.association import events as e
from mus.association.seasons.evolving import with_counting, with_season, without_season
from mus.association.state import Association, Person, PersonLink, Regrouping, tournament_of

Links = Mapping[str, PersonLink | None]
"""Each player's new link; None takes it away."""


def evolve(state: Association | None, event: e.AssociationEvent) -> Association:
    if isinstance(event, e.AssociationFounded):
        return Association(event.id, event.name)
    assert state is not None
    match event:
        case e.AssociationRenamed(name):
            return replace(state, name=name)
        case e.AssociationTextsErased():
            return replace(state, erasures=state.erasures + 1)
        case e.TournamentTakenIn(tournament):
            return with_tournament(state, tournament)
        case e.TournamentReleased(tournament):
            people = frozenset(link.person for link in state.tournaments[tournament].values())
            state = replace(state, released=state.released.set(tournament, people))
            return without_tournament(state, tournament)
        case e.PlayersLinked(links):
            return _linked(state, links)
        case e.PlayersUnlinked(players):
            return _relinked(state, dict.fromkeys(players))
        case e.PlayerIdentified(link):
            was = state.link(link.player)
            return _regrouped(state, "answer", was.person if was else None, [link])
        case e.PeopleMerged(person, into):
            moves = _moves(state, state.people[person].players, into)
            return _with_merge(_regrouped(state, "merge", person, moves), person, into)
        case e.PersonSplit(person, players, into):
            return _regrouped(state, "split", person, _moves(state, players, into))
        case e.RegroupingUndone(number, followers):
            return _undone(state, state.regroupings[number - 1], followers)
        case e.ImportBegun(number, at):
            return replace(state, past=state.past.with_import(number, at))
        case e.PastResultsAdded(tournament, name, pairs, results):
            held = state if tournament in state.tournaments else with_tournament(state, tournament)
            return replace(held, past=state.past.with_results(tournament, name, pairs, results))
        case e.ImportTakenBack(number):
            return _without_import(state, number)
        case e.SeasonDefined(season):
            return with_season(state, season)
        case e.SeasonRemoved(removed):
            return without_season(state, removed)
        case e.TournamentCounted(tournament, counting):
            return with_counting(state, tournament, counting)
        case e.PersonErased(person):
            return _relinked(state, dict.fromkeys(state.people[person].players))
    raise TypeError(f"no association evolves by {type(event).__name__}")


def with_tournament(state: Association, tournament: str) -> Association:
    return replace(state, tournaments=state.tournaments.set(tournament, {}))


def without_tournament(state: Association, tournament: str) -> Association:
    state = _relinked(state, dict.fromkeys(state.tournaments[tournament]))
    state = with_counting(state, tournament, None)
    return replace(state, tournaments=state.tournaments.delete(tournament))


def _without_import(state: Association, number: int) -> Association:
    past = state.past.without_import(number)
    state = _relinked(state, dict.fromkeys(state.past.players_not_in(past)))
    tournaments = state.tournaments
    for emptied in state.past.tournaments.keys() - past.tournaments.keys():
        tournaments = tournaments.delete(emptied)
    return replace(state, tournaments=tournaments, past=past)


def _moves(state: Association, players: Iterable[str], into: str) -> list[e.Identification]:
    links = sorted((link.order, each, link.name) for each in players if (link := state.link(each)))
    return [e.Identification(player, into, name) for _, player, name in links]


def _linked(state: Association, given: Iterable[e.Identification]) -> Association:
    links = {}
    for order, each in enumerate(given, state.links_made):
        was = state.link(each.player)
        stays = was.order if was and was.person == each.person else order
        links[each.player] = PersonLink(each.person, each.name, stays)
    return replace(_relinked(state, links), links_made=state.links_made + len(links))


def _regrouped(
    state: Association,
    kind: Literal["merge", "split", "answer"],
    source: str | None,
    moves: list[e.Identification],
) -> Association:
    before = {move.player: state.link(move.player) for move in moves}
    made = Regrouping(len(state.regroupings) + 1, kind, source, moves[0].person, before)
    return replace(_linked(state, moves), regroupings=(*state.regroupings, made))


def _undone(state: Association, undone: Regrouping, followers: Iterable[str]) -> Association:
    back = {player: link for player, link in undone.before.items() if state.link(player)}
    for player in followers:
        link = state.link(player)
        back[player] = replace(link, person=undone.source) if link and undone.source else None
    state = _relinked(state, back)
    if undone.kind == "merge" and undone.source:
        state = _with_merge(state, undone.source, None)
    marked = (replace(each, undone=True) if each is undone else each for each in state.regroupings)
    return replace(state, regroupings=tuple(marked))


def _with_merge(state: Association, person: str, into: str | None) -> Association:
    merged = replace(state.people[person], merged_into=into)
    return replace(state, people=state.people.set(person, merged))


def _relinked(state: Association, links: Links) -> Association:
    """Change links, and keep each person's players in step with them."""
    tournaments: dict[str, dict[str, PersonLink]] = {}
    lost: dict[str, set[str]] = defaultdict(set)
    gained: dict[str, set[str]] = defaultdict(set)
    for player, link in links.items():
        if (tournament := tournament_of(player)) not in tournaments:
            tournaments[tournament] = dict(state.tournaments[tournament])
        if was := tournaments[tournament].pop(player, None):
            lost[was.person].add(player)
        if link:
            tournaments[tournament][player] = link
            gained[link.person].add(player)
    people = {}
    for each in {*lost, *gained}:
        person = state.people.get(each) or Person()
        people[each] = replace(person, players=person.players - lost[each] | gained[each])
    return replace(
        state, tournaments=state.tournaments.update(tournaments), people=state.people.update(people)
    )
