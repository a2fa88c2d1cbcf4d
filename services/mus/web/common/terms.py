"""The terms of sign-up in sentences, as the tournament's page, poster and regulations give them."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from mus.app.tournaments.signups.terms import is_overdue
from mus.http.requests import current_service
from mus.tournament.signup import SignupTerms
from mus.tournament.views.overview import TournamentView
from mus.web.common.signup_form import money
from mus.web.i18n import languages


def signup_terms(terms: SignupTerms) -> Iterator[str]:
    if terms.places:
        yield ngettext(
            "There is room for %(num)s pair.", "There is room for %(num)s pairs.", terms.places
        )
    if terms.fee:
        yield _("The fee is %(fee)s a pair.", fee=money(terms.fee, terms.currency))
    elif terms.fee == 0:
        yield _("Entry is free.")
    if terms.closes_at:
        yield _("Deadline for signing up: %(time)s.", time=languages.long_time(terms.closes_at))


def offers_signup(tournament: TournamentView) -> bool:
    """Whether pages lead to the form."""
    terms = tournament.signup
    if terms is None or is_overdue(terms, current_service().clock.now()):
        return False
    return terms.open and tournament.status == "open" and not tournament.archived
