"""Routes for the results of past years."""

from mus.api.incoming import uploaded_bytes
from mus.api.operations import FILE
from mus.api.routes.associations import A
from mus.api.routing import Routes
from mus.app.associations.past import importing, imports
from mus.app.associations.past.imports import ImportView
from mus.app.associations.past.reading import ResultChoices
from mus.app.associations.past.views import ImportOutcome
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.schemas.common import page_of
from mus.schemas.past_results import ImportOutcomeSchema, PastImportSchema, ResultsImportQuery
from mus.schemas.queries import PageQuery

route = Routes("past results", "An association's earlier years, from its spreadsheets")


class ResultImportOptions(ResultChoices, frozen=True, kw_only=True):
    dry_run: bool = False


@route(
    f"POST {A}/results/import",
    body={"application/octet-stream": FILE},
    query=ResultsImportQuery,
    reply=ImportOutcomeSchema,
)
def import_results(
    context: RequestContext, association: str, query: ResultImportOptions
) -> ImportOutcome:
    """Import the new results of a CSV, TSV or xlsx file, or none (secretary)"""
    file = importing.read_file(context, association, uploaded_bytes(), query)
    run = importing.preview_results if query.dry_run else importing.import_results
    return run(context, association, file)


@route(f"GET {A}/results/imports", query=PageQuery, reply=page_of(PastImportSchema))
def list_imports(context: RequestContext, association: str, query: Page) -> Listing[ImportView]:
    """List the imports of results, newest first (secretary)"""
    return imports.list_imports(context, association, query)


@route(f"DELETE {A}/results/imports/<int:past_import>", reply=PastImportSchema)
def take_back_import(context: RequestContext, association: str, past_import: int) -> ImportView:
    """Take an import back, and erase its names (secretary)"""
    return imports.take_back(context, association, past_import)
