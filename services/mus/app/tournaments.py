"""A tournament as a whole: making it, changing it, starting it and reading it."""

import secrets

import msgspec

from mus.app import access
from mus.app.backlog import project_pending
from mus.app.call import Call
from mus.app.change import Answer, Change, perform
from mus.app.drafting import TournamentDraft, organise
from mus.app.finding import find_tournament, names_in
from mus.app.folding import Folded
from mus.app.freshness import wait_until_fresh
from mus.app.ids import TOURNAMENT, new_id, tournament_scope
from mus.app.paging import Page, paged
from mus.app.service import Service
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.tournament.commands import Advance, Amend, Create, StartTournament
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament
from mus.tournament.view import event_view, plan_view, tournament_view


def create_tournament(call: Call, body: Json) -> Json:
    def work(change: Change) -> None:
        access.require_admin(call)
        own = {"id": change.scope, "name": change.text(body["name"]), "seed": secrets.token_hex(32)}
        TournamentDraft(change, Folded(change.scope)).decide(msgspec.convert(body | own, Create))
        change.made.append(change.grant("organiser"))
        change.urgent = True

    answer = perform(call, new_id(TOURNAMENT), work)
    return _show_answer(call, answer) | {"organiser_token": call.service.keys.token(answer.made[0])}


def amend_tournament(call: Call, tournament_id: str, body: Json) -> Json:
    def work(change: Change, draft: TournamentDraft) -> None:
        draft.decide(msgspec.convert(body | change.texts(body, "name"), Amend))

    answer = organise(call, tournament_id, work)
    if "private" in body:
        # Read models say who may read them, and that cannot wait for a worker.
        project_pending(call.service, tournament_id)
    return _show_answer(call, answer)


def start_tournament(call: Call, tournament_id: str) -> Json:
    answer = organise(call, tournament_id, lambda _, draft: draft.decide(StartTournament()))
    return _show_answer(call, answer)


def advance_tournament(call: Call, tournament_id: str) -> Json:
    def work(_: Change, draft: TournamentDraft) -> None:
        draft.decide(Advance())

    # The last result of the round may have been entered a moment ago.
    access.require_organiser(call, tournament_id)
    wait_until_fresh(call.service, tournament_scope(tournament_id))
    return _show_answer(call, organise(call, tournament_id, work))


def readable_tournament(call: Call, tournament_id: str, at: int | None = None) -> Tournament:
    folded = find_tournament(call.service, tournament_id)
    access.require_reader(call, tournament_id, private=folded.now.private)
    if at is None:
        return folded.now
    if not 1 <= at <= folded.version:
        raise Refusal("no_such_moment", "`at` goes from 1 to {last} here", last=folded.version)
    call.service.names.forget(tournament_id)
    return call.service.tournaments.at(tournament_id, at).now


def get_tournament(call: Call, tournament_id: str, at: int | None = None) -> Json:
    return _show(call.service, readable_tournament(call, tournament_id, at))


def list_tournaments(call: Call, page: Page) -> Json:
    """Newest first, without the private ones that the caller may not read."""
    found: list[tuple[int, Json]] = []
    before = page.cursor
    while len(found) <= page.limit and (batch := _summaries(call, before, page.limit + 1)):
        found += (
            (position, summary)
            for position, summary in batch
            if access.may_read(call.grant, summary["id"], private=summary["private"])
        )
        before = batch[-1][0]
    return {
        "items": [summary for _, summary in found[: page.limit]],
        "next": str(found[page.limit - 1][0]) if len(found) > page.limit else None,
    }


def list_tournament_events(call: Call, tournament_id: str, page: Page) -> Json:
    service, tournament = call.service, readable_tournament(call, tournament_id)
    read = names_in(service, tournament)

    def show(versions: list[int]) -> list[Json]:
        records = service.events.read(tournament_id, versions[0], versions[-1]) if versions else ()
        return [
            event_view(service.tournaments.codec.decode(record), read)
            | {"seq": record.version, "type": record.type, "at": record.at, "actor": record.actor}
            for record in records
        ]

    return paged(range(1, tournament.seq + 1), page, show)


def plan_tournament(call: Call, tournament_id: str, body: Json) -> Json:
    """The matches and rounds that a choice of stages would take. Nothing is stored."""
    access.require_organiser(call, tournament_id)
    tournament = find_tournament(call.service, tournament_id).now
    given = body.get("stages")
    stages = msgspec.convert(given, tuple[Stage, ...]) if given else tournament.stages
    return plan_view(stages, body.get("pairs", tournament.pair_count))


def _summaries(call: Call, before: int | None, limit: int) -> list[tuple[int, Json]]:
    service = call.service
    scopes = service.streams.newest_scopes(TOURNAMENT, before, limit)
    stored = service.read_models.documents([s.id for s in scopes if not s.pending], "summary")
    return [
        (s.position, msgspec.json.decode(stored[s.id].body))
        if s.id in stored
        else (s.position, _show(service, find_tournament(service, s.id).now))
        for s in scopes
    ]


def _show_answer(call: Call, answer: Answer) -> Json:
    return _show(call.service, answer.tournament)


def _show(service: Service, tournament: Tournament) -> Json:
    return tournament_view(tournament, names_in(service, tournament))
