"""Routes for an association's people."""

from mus.api.queries import Rehearsal
from mus.api.routes.associations import A
from mus.api.routing import Routes
from mus.app.associations import people, questions, regrouping
from mus.app.associations.regrouping import RegroupedPerson, RegroupingView
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.app.history import person_erasure
from mus.app.history.erasure import ErasureRequest
from mus.schemas import people as schemas
from mus.schemas.audit import ErasureSchema
from mus.schemas.common import page_of
from mus.schemas.queries import DryRunQuery, PageQuery

route = Routes("people", "The people who play in an association's tournaments")

PERSON = f"{A}/people/<person>"


@route(f"GET {A}/people", query=schemas.PeopleQuery, reply=page_of(schemas.PersonSchema))
def list_people(
    context: RequestContext, association: str, query: people.PeopleFilter
) -> Listing[people.PersonView]:
    """List or search people, in alphabetical order"""
    return people.list_people(context, association, query)


@route(f"GET {PERSON}", reply=schemas.PersonDetailSchema)
def get_person(context: RequestContext, association: str, person: str) -> people.PersonDetail:
    """Read a person's tournaments, places, partners and opponents"""
    return people.get_person(context, association, person)


@route(
    f"GET {PERSON}/matches",
    query=schemas.PersonMatchesQuery,
    reply=page_of(schemas.PersonMatchSchema),
)
def list_person_matches(
    context: RequestContext, association: str, person: str, query: people.MatchesFilter
) -> Listing[people.PersonMatch]:
    """List a person's results, newest first"""
    return people.list_matches(context, association, person, query)


@route(f"POST {PERSON}/merge", body=schemas.MergeSchema, reply=schemas.RegroupedPersonSchema)
def merge_people(
    context: RequestContext, association: str, person: str, body: regrouping.MergeRequest
) -> RegroupedPerson:
    """Give all of a person's players to another person (secretary)"""
    return regrouping.merge_people(context, association, person, body)


@route(f"POST {PERSON}/split", body=schemas.SplitSchema, reply=schemas.RegroupedPersonSchema)
def split_person(
    context: RequestContext, association: str, person: str, body: regrouping.SplitRequest
) -> RegroupedPerson:
    """Make some of a person's players a new person (secretary)"""
    return regrouping.split_person(context, association, person, body)


@route(
    f"POST {PERSON}/erase",
    body=ErasureSchema,
    query=DryRunQuery,
    reply=schemas.PersonErasureSchema,
)
def erase_person(
    context: RequestContext, association: str, person: str, body: ErasureRequest, query: Rehearsal
) -> person_erasure.PersonErasure:
    """Erase a person's name in every tournament, for good (secretary)"""
    return person_erasure.erase_person(context, association, person, body, dry_run=query.dry_run)


@route(f"GET {A}/questions", query=PageQuery, reply=page_of(schemas.QuestionSchema))
def list_questions(
    context: RequestContext, association: str, query: Page
) -> Listing[questions.Question]:
    """List the players whose names leave a doubt (secretary)"""
    return questions.list_questions(context, association, query)


@route(
    f"POST {A}/players/<player>/link",
    body=schemas.PlayerLinkSchema,
    reply=schemas.RegroupedPersonSchema,
)
def link_player(
    context: RequestContext, association: str, player: str, body: regrouping.LinkRequest
) -> RegroupedPerson:
    """Say who a player is (secretary)"""
    return regrouping.link_player(context, association, player, body)


@route(f"GET {A}/changes", query=PageQuery, reply=page_of(schemas.RegroupingSchema))
def list_changes(context: RequestContext, association: str, query: Page) -> Listing[RegroupingView]:
    """List merges, splits and answers, newest first (secretary)"""
    return regrouping.list_regroupings(context, association, query)


@route(f"POST {A}/changes/<int:change>/undo", reply=schemas.RegroupingSchema)
def undo_change(context: RequestContext, association: str, change: int) -> RegroupingView:
    """Undo a merge, a split or an answer (secretary)"""
    return regrouping.undo_regrouping(context, association, change)
