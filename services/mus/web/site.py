"""Add the pages to the Flask application."""

from flask import Blueprint, Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from jinja2 import StrictUndefined
from msgspec import to_builtins

from mus.app.core.slices import sliced
from mus.app.ops.health import storage_trouble
from mus.http.publishing import EXTENSION
from mus.http.requests import current_service
from mus.http.wording import EXPLAINER
from mus.rules.views.events import plain
from mus.tournament.formats import FORMATS
from mus.web import association, desk, entrance, play
from mus.web.common import (
    associations,
    countdown,
    dates,
    errors,
    forms,
    keyring,
    links,
    qualifiers,
    reasons,
    result_form,
    security,
    streams,
)
from mus.web.common.columns import columns_of
from mus.web.common.cuts import cut_notes
from mus.web.common.help_links import help_address
from mus.web.common.paging import paged
from mus.web.common.round_pages import round_page
from mus.web.common.signup_form import money
from mus.web.common.terms import offers_signup, signup_terms
from mus.web.common.titles import translate
from mus.web.common.unbroken import unbroken
from mus.web.desk import ranking_form, rules_form, sources_form
from mus.web.displays import pages as displays
from mus.web.i18n import holders, languages
from mus.web.i18n.refusals import explain
from mus.web.public import guide, home, pairs_tab, printouts, signup
from mus.web.public import pages as public
from mus.web.publishing import embeds
from mus.web.publishing import pages as publishing
from mus.web.publishing.files import PublishedFiles
from mus.web.publishing.previews import link_preview
from mus.web.regulations import pages as regulations
from mus.web.verify import pages as verify

BLUEPRINTS = (
    entrance.blueprint,
    streams.blueprint,
    countdown.blueprint,
    home.blueprint,
    guide.blueprint,
    public.blueprint,
    printouts.blueprint,
    signup.blueprint,
    regulations.blueprint,
    desk.blueprint,
    association.blueprint,
    play.blueprint,
    displays.blueprint,
    embeds.blueprint,
    publishing.blueprint,
    verify.blueprint,
)


class _Notices(SecureCookieSessionInterface):
    """Opens Flask's session, which holds only the notice after a form, for pages alone."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if request.path.startswith(errors.FOR_PROGRAMS):
            return None
        return super().open_session(app, request)


def register_web(app: Flask) -> None:
    app.session_interface = _Notices()
    app.secret_key = app.extensions["mus"].keys.derive("notices")
    app.config.update(
        SESSION_COOKIE_NAME="mus_notice",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_FORM_MEMORY_SIZE=app.config["MAX_CONTENT_LENGTH"],
    )
    app.extensions[EXTENSION] = PublishedFiles()
    app.extensions[EXPLAINER] = explain
    languages.install(app)
    _prepare_templates(app)
    app.register_blueprint(_pages())
    errors.answer_unknown_addresses(app)


def _pages() -> Blueprint:
    pages = Blueprint("web", __name__, static_folder="static", template_folder="templates")
    pages.before_request(languages.load_catalogue)
    pages.before_request(keyring.limit_rate)
    pages.before_request(security.check_csrf)
    pages.after_request(security.protect)
    pages.after_request(languages.translate_erasures)
    pages.after_request(entrance.remember_language)
    errors.install(pages)
    for blueprint in BLUEPRINTS:
        pages.register_blueprint(blueprint)
    return pages


def _prepare_templates(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.undefined = StrictUndefined
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "default": to_builtins}
    environment.filters.update(
        stones_of=result_form.stones_of,
        decimal=languages.local_number,
        percent=languages.percent,
        when=languages.local_time,
        explain=explain,
        translate=translate,
        plain=plain,
        sliced=sliced,
        unbroken=unbroken,
        money=money,
    )
    environment.globals.update(
        associations=associations,
        columns_of=columns_of,
        countdown=countdown,
        csrf_token=security.csrf_token,
        cut_notes=cut_notes,
        dates=dates,
        formats=FORMATS,
        forms=forms,
        help_address=help_address,
        holders=holders,
        keyring=keyring,
        languages=languages,
        link_preview=link_preview,
        offers_signup=offers_signup,
        only_this_computer=links.only_this_computer,
        rulebook=rules_form.FOR_TEMPLATES,
        paged=paged,
        pairs_tab=pairs_tab,
        qualifiers=qualifiers,
        ranking_form=ranking_form,
        round_page=round_page,
        public_url=links.public_url,
        qr=links.qr,
        result_form=result_form,
        secret_link=links.secret_link,
        sources_form=sources_form,
        signup_terms=signup_terms,
        storage_trouble=lambda: storage_trouble(current_service()),
        why=reasons,
    )
