"""Erase a player's name. Events hold only its hash, so every chain stays whole."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.idempotency import Result
from mus.app.core.ids import is_friendly
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.lookup import FoundMatch, find_match, find_scope, find_tournament
from mus.app.core.mirrored import require_local
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.backups import backups_holding
from mus.app.matches.writer import MatchWriter
from mus.app.projections.runner import project_pending
from mus.app.tournaments.signups.retention import erase_signups, signups_naming
from mus.rules.commands import EraseNames
from mus.rules.refusal import NotFound
from mus.rules.text import TextRef
from mus.tournament import events as e
from mus.tournament.commands import NoteErasure
from mus.tournament.state import Tournament

SHORTEST_PART = 3

Naming = tuple[str, TextRef]
"""A player's id, and a text that has at some time been their name."""


class NameTexts(Struct):
    """The texts that are names. All others are reasons and labels."""

    of_players: list[Naming] = []
    own_pair: str = ""
    of_own_pair: set[TextRef] = set()
    """Every name that the pair of the player to be erased has had."""

    of_things: set[TextRef | None] = set()
    """Of the tournament, its venue, its stages, its pairs and their clubs."""


class ErasureRequest(Struct, frozen=True):
    also: tuple[str, ...] = ()
    """Other spellings of the name, a nickname say."""


class Erasure(Struct, frozen=True):
    player: str
    erased: int
    texts: list[str]
    """What would go. Only a dry run shows it."""
    backups: list[str]
    """The automatic backups that still hold the name."""
    signups: int
    """How many rows of the entry book go with it."""


def erase_player(
    context: RequestContext,
    stream: str,
    player: str,
    request: ErasureRequest,
    *,
    dry_run: bool = False,
) -> Erasure:
    """Erase a player from a tournament or a friendly, given as itself or as one of its matches."""
    service = context.service
    scope = stream if TOURNAMENT.matches(stream) else find_match(service, stream).scope
    roles.require_organiser(context, scope)

    sought: set[TextRef] = set()  # In backups: also the names that an earlier erasure took.

    signups: list[str] = []

    def doomed() -> dict[TextRef, str]:
        names = _names_in(service, find_scope(service, scope), player)
        texts = {t.ref: t.content for t in service.texts.of_scope(scope) if t.content}
        found = dict(_mentions(texts, player, names, request.also))
        if found:
            require_local(service, scope)
        own = [ref for owner, ref in names.of_players if owner == player]
        sought.update(found, own)
        spellings = [*(texts[ref] for ref in own if ref in texts), *request.also]
        signups[:] = signups_naming(service, scope, names.own_pair, spellings)
        return found

    def work(unit: UnitOfWork) -> Result:
        refs = tuple(doomed())
        if signups:
            erase_signups(service, find_tournament(service, scope).now, signups)
        if refs:
            _erase_texts(unit, refs)
        return {"texts": str(len(refs)), "signups": str(len(signups))}

    if dry_run:
        texts = list(doomed().values())
        return Erasure(player, len(texts), texts, backups_holding(service, sought), len(signups))
    erased, removed = _counts(perform(context, scope, work).result)
    # Stored documents hold the name too, and that cannot wait for a worker.
    project_pending(service, scope)
    service.shared_work.drop_files()
    return Erasure(player, erased, [], backups_holding(service, sought), removed)


def _erase_texts(unit: UnitOfWork, refs: tuple[TextRef, ...]) -> None:
    unit.service.texts.erase(refs)
    if is_friendly(unit.scope):
        MatchWriter(unit, unit.scope).decide(EraseNames(refs))
    else:
        TournamentWriter(unit).decide(NoteErasure(refs))


def _counts(result: Result) -> tuple[int, int]:
    """The texts and the sign-ups that went. Release 1.0.0 kept only the first with a key."""
    if isinstance(result, dict):
        return int(result["texts"]), int(result["signups"])
    return int(result or 0), 0


def _names_in(service: Service, scope: Tournament | FoundMatch, player: str) -> NameTexts:
    if isinstance(scope, FoundMatch):
        return NameTexts([(each.id, each.name) for each in scope.match.players])
    history = service.tournaments.history(scope.id, scope.seq)
    return _names_in_tournament([event for _, event in history], player)


def _names_in_tournament(events: Sequence[e.Event], player: str) -> NameTexts:
    namings: list[Naming] = []
    members: dict[str, list[str]] = {}
    pair_names: dict[str, set[TextRef]] = defaultdict(set)
    own_pair = ""
    for event in events:
        if isinstance(event, e.PlayerReplaced):
            members[event.pair][members[event.pair].index(event.player)] = event.substitute.id
            people = [(event.substitute.id, event.substitute.name)]
        elif isinstance(event, e.PairEntered | e.PairAmended):
            if isinstance(event, e.PairEntered):
                members[event.pair] = [each.id for each in event.players]
            people, own_names = _names_given(event, members[event.pair])
            pair_names[event.pair].update(own_names)
        else:
            continue
        namings += people
        if any(owner == player for owner, _ in people):
            own_pair = event.pair
    things = {getattr(event, field, None) for event in events for field in ("name", "club")}
    things |= {each.venue for event in events if (each := getattr(event, "announcement", None))}
    things |= {stage.name for event in events for stage in getattr(event, "stages", None) or ()}
    return NameTexts(namings, own_pair, pair_names[own_pair], things.union(*pair_names.values()))


def _names_given(
    event: e.PairEntered | e.PairAmended, members: Sequence[str]
) -> tuple[list[Naming], list[TextRef]]:
    """The people's names, and the pair's own. Names that only stand in repeat the pair's."""
    if isinstance(event, e.PairEntered):
        names = [each.name for each in event.players]
    else:
        names = [*event.player_names]
    reserve = [(event.reserve.id, event.reserve.name)] if event.reserve else []
    own = [event.name] if event.name else []
    if event.unnamed:
        return reserve, own + names
    return [*zip(members, names, strict=True), *reserve], own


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
    """Drop words in lower case: the `del` of "Ane del Río" is in every other reason."""
    return " ".join(word for word in name.split() if not word.islower()) or name


def _words(text: str) -> str:
    """Strip case, accents and punctuation, and pad so that only whole words match."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " " + " ".join(re.findall(r"\w+", bare.casefold())) + " "
