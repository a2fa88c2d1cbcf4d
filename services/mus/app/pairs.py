"""A pair once it is entered, and all that can befall it."""

from collections.abc import Callable
from functools import partial

import msgspec

from mus.app.call import Call
from mus.app.change import Change
from mus.app.drafting import TournamentDraft, organise
from mus.app.entries import Clubs
from mus.app.finding import names_in
from mus.app.paging import Page, paged
from mus.app.tournaments import readable_tournament
from mus.rules.text import Json
from mus.tournament.commands import (
    AmendPair,
    Command,
    ConcludeFixture,
    Reinstate,
    ReplacePlayer,
    SwapPairs,
    Withdraw,
)
from mus.tournament.view import pair_view


def list_pairs(call: Call, tournament_id: str, page: Page) -> Json:
    tournament = readable_tournament(call, tournament_id)
    read = names_in(call.service, tournament)
    return paged(tournament.pairs, page, lambda ids: [pair_view(tournament, p, read) for p in ids])


def get_pair(call: Call, tournament_id: str, pair: str) -> Json:
    tournament = readable_tournament(call, tournament_id)
    return pair_view(tournament, tournament.pair(pair).id, names_in(call.service, tournament))


def amend_pair(call: Call, tournament_id: str, pair: str, body: Json) -> Json:
    def command(change: Change, draft: TournamentDraft) -> Command:
        fields = body | change.texts(body, "name") | {"pair": pair}
        if "club" in body:
            fields["club"] = Clubs(change, draft.state).ref(body["club"])
        if "player_names" in body:
            fields["player_names"] = [change.text(name) for name in body["player_names"]]
        return msgspec.convert(fields, AmendPair)

    return _change_pairs(call, tournament_id, [pair], command)[0]


def withdraw_pair(call: Call, tournament_id: str, pair: str, body: Json) -> Json:
    return _change_pairs(call, tournament_id, [pair], partial(withdrawal, pair, body))[0]


def withdrawal(pair: str, body: Json, change: Change, draft: TournamentDraft) -> Command:
    _note_finished_matches(draft, pair)
    return msgspec.convert(body | change.texts(body, "reason") | {"pair": pair}, Withdraw)


def reinstate_pair(call: Call, tournament_id: str, pair: str, body: Json) -> Json:
    def command(change: Change, _: TournamentDraft) -> Command:
        return Reinstate(pair, change.optional_text(body.get("reason")))

    return _change_pairs(call, tournament_id, [pair], command)[0]


def replace_player(call: Call, tournament_id: str, pair: str, body: Json) -> Json:
    def command(change: Change, draft: TournamentDraft) -> Command:
        unplayed = _begun_without_a_move(draft, body["player"])
        texts = change.texts(body, "name", "reason")
        return ReplacePlayer(pair, body["player"], **texts, matches=unplayed)

    return _change_pairs(call, tournament_id, [pair], command)[0]


def swap_pairs(call: Call, tournament_id: str, body: Json) -> Json:
    def command(change: Change, _: TournamentDraft) -> Command:
        return msgspec.convert(body | change.texts(body, "reason"), SwapPairs)

    return {"items": _change_pairs(call, tournament_id, body["pairs"], command), "next": None}


def _change_pairs(
    call: Call,
    tournament_id: str,
    pairs: list[str],
    command: Callable[[Change, TournamentDraft], Command],
) -> list[Json]:
    answer = organise(call, tournament_id, lambda change, it: it.decide(command(change, it)))
    read = names_in(call.service, answer.tournament)
    return [pair_view(answer.tournament, pair, read) for pair in pairs]


def _begun_without_a_move(draft: TournamentDraft, player: str) -> tuple[str, ...]:
    """A game awarded for lateness begins a match, and the one who is late may never come."""
    seated = [each.id for each in draft.state.fixtures.values() if each.seats(player)]
    streams = draft.match_streams(seated)
    return tuple(match for match in seated if streams[match].state.match.takes_substitutes)


def _note_finished_matches(draft: TournamentDraft, pair: str) -> None:
    """A match just won by a plain move is a played result, though no worker has said so yet."""
    fixtures = draft.state.fixtures.values()
    playing = [each.id for each in fixtures if each.status == "playing" and pair in each.pairs]
    for match, stream in draft.match_streams(playing).items():
        if outcome := stream.state.match.outcome:
            draft.decide(ConcludeFixture(match, outcome))
