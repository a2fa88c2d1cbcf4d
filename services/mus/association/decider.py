"""The association decider."""

from collections.abc import Mapping

from mus.association import commands as c
from mus.association import events as e
from mus.association.evolve import evolve
from mus.association.recognition import recognise
from mus.association.seasons import deciding as seasons
from mus.association.state import Association, Regrouping, no_player, tournament_of
from mus.rules.refusal import Conflict, NotFound, Refusal

__all__ = ["decide", "evolve"]

Events = list[e.AssociationEvent]


def decide(state: Association | None, command: c.AssociationCommand) -> Events:
    if isinstance(command, c.FoundAssociation):
        return [e.AssociationFounded(command.id, command.name)]
    assert state is not None
    match command:
        case c.RenameAssociation(name):
            return [e.AssociationRenamed(name)]
        case c.NoteErasedTexts(texts):
            return [e.AssociationTextsErased(texts)]
        case c.TakeIn(tournament):
            return [] if tournament in state.tournaments else [e.TournamentTakenIn(tournament)]
        case c.ReleaseTournament(tournament):
            return [e.TournamentReleased(tournament)] if tournament in state.tournaments else []
        case c.RecognisePlayers():
            return recognise(state, command)
        case c.CarryPlayers():
            return _carry(state, command)
        case c.IdentifyPlayer():
            return _identify(state, command)
        case c.MergePeople():
            return _merge(state, command)
        case c.SplitPerson():
            return _split(state, command)
        case c.UndoRegrouping(number, spellings):
            return _undo(state, number, spellings)
        case c.BeginImport(at):
            return [e.ImportBegun(len(state.past.imports) + 1, at)]
        case c.AddPastResults(tournament, name, pairs, results):
            return [e.PastResultsAdded(tournament, name, pairs, results)]
        case c.TakeBackImport(number):
            return [] if state.past.numbered(number).taken_back else [e.ImportTakenBack(number)]
        case c.DefineSeason():
            return seasons.define(state, command)
        case c.RemoveSeason(season):
            return [e.SeasonRemoved(state.season(season).id)]
        case c.CountTournament():
            return seasons.count(state, command)
        case c.ErasePerson(person):
            return [e.PersonErased(person)] if person in state.people else []
    raise TypeError(f"no association decides {type(command).__name__}")


def _carry(state: Association, command: c.CarryPlayers) -> Events:
    links = tuple(
        e.Identification(each.player, link.person, each.name)
        for each in command.players
        if (link := state.link(each.earlier)) and tournament_of(each.player) in state.tournaments
    )
    return [e.PlayersLinked(links)] if links else []


def _identify(state: Association, command: c.IdentifyPlayer) -> Events:
    if tournament_of(command.player) not in state.tournaments:
        raise no_player(command.player)
    if command.person:
        state.person(command.person)
    if (link := state.link(command.player)) and link.person == command.person:
        raise Conflict("already_linked", "this entry is that person's already")
    person = command.person or state.new_person()
    return [e.PlayerIdentified(e.Identification(command.player, person, command.name))]


def _merge(state: Association, command: c.MergePeople) -> Events:
    if state.person(command.person) is state.person(command.into):
        raise Refusal("same_person", "a person cannot be merged with themselves")
    return [e.PeopleMerged(command.person, command.into)]


def _split(state: Association, command: c.SplitPerson) -> Events:
    own, leaving = state.person(command.person).players, frozenset(command.players)
    if not leaving <= own:
        raise Refusal("not_their_player", "only this person's own entries can be split off")
    if not leaving or leaving == own:
        raise Refusal("nothing_to_split", "choose some of this person's entries, but not all")
    return [e.PersonSplit(command.person, tuple(sorted(leaving)), state.new_person())]


def _undo(state: Association, number: int, spellings: Mapping[str, str]) -> Events:
    if not 1 <= number <= len(state.regroupings):
        raise NotFound("change_not_found", "there is no such change")
    regrouping = state.regroupings[number - 1]
    if regrouping.undone:
        raise Conflict("already_undone", "this change has been undone already")
    if not state.can_undo(regrouping):
        raise Conflict("changed_since", "these people have changed since: undo that first")
    return [e.RegroupingUndone(number, _followers(state, regrouping, spellings))]


def _followers(
    state: Association, regrouping: Regrouping, spellings: Mapping[str, str]
) -> tuple[str, ...]:
    """Those whom a worker has linked since, by a spelling that only the moved players had."""
    own = state.people[regrouping.target].players
    order = {player: link.order for player in own if (link := state.link(player))}
    since = min(order[player] for player in regrouping.before if player in order)
    earlier = {player for player in own if order[player] < since}
    brought = {spellings.get(it) for it in regrouping.before} - {None, *map(spellings.get, earlier)}
    placed = (it.before for it in state.regroupings[regrouping.number - 1 :] if not it.undone)
    return tuple(sorted(it for it in own.difference(*placed) if spellings.get(it) in brought))
