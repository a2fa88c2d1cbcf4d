"""Erasing a player's name. Events hold only its hash, so every chain stays whole."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import is_tournament, match_scope
from mus.app.core.lookup import find_match
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter, TournamentWriter
from mus.app.projections.runner import project_pending
from mus.rules.commands import EraseNames
from mus.rules.refusal import NotFound
from mus.rules.text import Json, TextRef
from mus.tournament import events as e
from mus.tournament.commands import NoteErasure

SHORTEST_PART = 3

Naming = tuple[str, TextRef]
"""A player's id, and a text that has at some time been their name."""


class NameTexts(Struct):
    """The texts that are names. All others are reasons and labels."""

    of_players: list[Naming] = []
    of_own_pair: set[TextRef] = set()
    """Every name that the pair of the player to be erased has had."""

    of_things: set[TextRef | None] = set()
    """Of the tournament, its pairs and their clubs."""


def erase_player(
    context: RequestContext,
    scope: str,
    player: str,
    also: Sequence[str] = (),
    *,
    dry_run: bool = False,
) -> Json:
    """`scope` is a tournament or a match. `also` are other spellings, a nickname say."""
    if not is_tournament(scope):
        find_match(context.service, scope)
        scope = match_scope(scope)
    doomed: dict[TextRef, str] = {}

    def erase(unit: UnitOfWork, names: NameTexts) -> list[TextRef]:
        texts = {t.ref: t.content for t in context.service.texts.of_scope(scope) if t.content}
        doomed.clear()
        doomed.update(_mentions(texts, player, names, also))
        unit.dry_run = dry_run
        unit.made += doomed
        if not dry_run:
            context.service.texts.erase(list(doomed))
        return list(doomed)

    def in_tournament(unit: UnitOfWork, writer: TournamentWriter) -> None:
        events = [
            event for _, event in context.service.tournaments.history(scope, writer.state.seq)
        ]
        if refs := erase(unit, _names_in_tournament(events, player)):
            writer.decide(NoteErasure(tuple(refs)))

    def in_friendly(unit: UnitOfWork) -> None:
        roles.require_organiser(context, scope)
        writer = MatchWriter(unit, scope, lock=True)
        if refs := erase(unit, NameTexts([(p.id, p.name) for p in writer.found.match.players])):
            writer.decide(EraseNames(tuple(refs)))

    if is_tournament(scope):
        committed = organise(context, scope, in_tournament)
        project_pending(context.service, scope)
    else:
        committed = perform(context, scope, in_friendly)
    return {
        "player": player,
        "erased": len(committed.made),
        "texts": list(doomed.values()) if dry_run else [],
    }


def _names_in_tournament(events: Sequence[e.Event], player: str) -> NameTexts:
    namings: list[Naming] = []
    members: dict[str, list[str]] = {}
    pair_names: dict[str, set[TextRef]] = {}
    own_pair = ""
    for event in events:
        if isinstance(event, e.PairEntered):
            members[event.pair] = [each.id for each in event.players]
            namings += [(each.id, each.name) for each in event.players]
        elif isinstance(event, e.PairAmended):
            namings += zip(members[event.pair], event.player_names, strict=True)
        elif isinstance(event, e.PlayerReplaced):
            members[event.pair][members[event.pair].index(event.player)] = event.substitute.id
            namings.append((event.substitute.id, event.substitute.name))
        else:
            continue
        if player in members[event.pair]:
            own_pair = event.pair
        if not isinstance(event, e.PlayerReplaced) and event.name:
            pair_names.setdefault(event.pair, set()).add(event.name)
    things = {getattr(event, field, None) for event in events for field in ("name", "club")}
    return NameTexts(namings, pair_names.get(own_pair, set()), things)


def _mentions(
    texts: dict[TextRef, str], player: str, names: NameTexts, also: Sequence[str]
) -> Iterator[tuple[TextRef, str]]:
    """The player's names, and any text that holds one or, where it can mean only them, a part."""
    own = {ref for owner, ref in names.of_players if owner == player}
    if not own:
        raise NotFound("player_not_found", "there is no player {id} here", id=player[:64])
    others = {ref for _, ref in names.of_players} - own
    spellings = [*(texts[ref] for ref in own & texts.keys()), *also]
    whole, parts = {_words(name) for name in spellings}, _parts(spellings)
    telling = _parts(map(_without_particles, spellings))
    telling -= _parts(texts[ref] for ref in others & texts.keys())
    for ref, text in texts.items():
        in_part = parts if ref in names.of_own_pair else () if ref in names.of_things else telling
        words = _words(text)
        mentioned = any(sought in words for sought in (*whole, *in_part) if sought.strip())
        if ref in own or (mentioned and ref not in others):
            yield ref, text


def _parts(names: Iterable[str]) -> set[str]:
    words = (word for name in names for word in _words(name).split())
    return {f" {word} " for word in words if len(word) >= SHORTEST_PART}


def _without_particles(name: str) -> str:
    """The `del` of "Ane del Río" would be found in every other reason."""
    return " ".join(word for word in name.split() if not word.islower()) or name


def _words(text: str) -> str:
    """Without case, accents or punctuation, and padded so that only whole words match."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " " + " ".join(re.findall(r"\w+", bare.casefold())) + " "
