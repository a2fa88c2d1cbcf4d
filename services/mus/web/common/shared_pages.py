"""Serve a page that many read: rendered once a change, compressed once, and pushed to them all.

The page's own address with `stream=1` is its live stream. On each change the broadcaster runs the
page's view once more, as for the first who followed it, and sends everyone the lines that differ.
Access is checked for each request by the view, and for each follower before each frame.
"""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Any

from flask import Flask, Response, current_app, g, request, session

from mus.app.access.roles import may_read
from mus.app.displays.fanout.follower import Listener
from mus.app.displays.fanout.frames import Frame, PageFrames
from mus.app.displays.fanout.topic import NOT_YET, Scene
from mus.app.tournaments.signups.terms import is_overdue
from mus.http.responses import event_stream
from mus.web.common import keyring
from mus.web.common.page_cache import Rendering, rendering_of
from mus.web.common.subjects import Subject, tournament_subject
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages

PAUSE_SECONDS = 1.0
"""Between two frames of a page that is not urgent."""

_STREAM = "stream=1"
_HARMLESS = re.compile(r"(chance|lang|page|part|seconds)=\w{0,3}")


def shared(page: TournamentPage, render: Callable[[], str]) -> Response:
    """Answer with one of a tournament's public pages, whose masthead depends on the reader."""
    # No event marks the deadline for signing up, so a copy made before it must not serve after.
    overdue = is_overdue(page.state.signup, page.context.service.clock.now())
    return share(tournament_subject(page, (reader_of(page.state.id), overdue)), render)


def reader_of(scope: str) -> Hashable:
    """All that the links around a page may say of its reader, and of the address it came by."""
    roles = keyring.is_signed_in(), keyring.organises(scope), keyring.enters_results(scope)
    return roles, request.host_url


def share(subject: Subject, render: Callable[[], str]) -> Response:
    """Answer with the page or its stream. `render` is called only if no cached copy will do."""
    if "copied_by" in g:
        return Response(render())
    query = _query()
    key = (request.path, *query), languages.current(), languages.zone(), subject.audience
    g.own_stream = f"{request.path}?{'&'.join([*query, _STREAM])}"
    if "rerun" in g:
        g.rerun = _Rerun(key, subject, rendering_of(key, subject, render))
        return Response()
    compress = request.accept_encodings["gzip"] > 0 and _may_compress(subject, query)
    if request.args.get("stream") == "1":
        response = _stream(key, subject, compress)
    elif "_flashes" in session and "X-Refresh" not in request.headers:
        return Response(render())
    else:
        rendering = rendering_of(key, subject, render)
        response = Response(rendering.gzipped() if compress else rendering.html)
    if compress:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    return response


def _query() -> list[str]:
    """The items of the page's own query, also when its stream was asked for."""
    items = request.query_string.decode("latin-1").split("&")
    return [item for item in items if item not in ("", _STREAM)]


def _may_compress(subject: Subject, query: list[str]) -> bool:
    """Pages repeat their query, and beside a secret its compressed size would test a guess."""
    return not (subject.private or subject.secret) or all(map(_HARMLESS.fullmatch, query))


def _stream(key: Hashable, subject: Subject, compress: bool) -> Response:
    app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
    load = _PageScenes(app, _page_request(), key).load
    listener = Listener(subject.context.grant, is_page=True, gzip=compress)
    broadcaster = subject.context.service.broadcaster
    # A topic's name may be logged, and the key may hold a token.
    name = f"{request.path} {sha256(repr(key).encode()).hexdigest()}"
    return event_stream(broadcaster.follow(name, load, listener, urgent=subject.urgent))


def _page_request() -> dict[str, Any]:
    """The WSGI environment of a refresh of the page whose stream was asked for."""
    texts = {name: value for name, value in request.environ.items() if isinstance(value, str)}
    own = {"REQUEST_METHOD": "GET", "QUERY_STRING": "&".join(_query()), "HTTP_X_REFRESH": "1"}
    return texts | own | {"wsgi.input": BytesIO()}


@dataclass(frozen=True)
class _Rerun:
    key: Hashable
    subject: Subject
    rendering: Rendering


class _PageScenes:
    def __init__(self, app: Flask, environ: dict[str, Any], key: Hashable) -> None:
        self._app = app
        self._environ = environ
        self._key = key
        self._frames = PageFrames()

    def load(self) -> Scene:
        rerun = self._run_view()
        if rerun is None or rerun.key != self._key:
            # The first follower is no longer like the others. All are sent away, and come back.
            return NOT_YET
        subject, frame = rerun.subject, self._frames.next(rerun.rendering.html.decode())
        scope, private = subject.scope, subject.private

        def frame_for(listener: Listener) -> Frame | None:
            return frame if may_read(listener.grant, scope, private=private) else None

        return Scene(
            frame_for,
            subject.versions,
            read_models=scope if rerun.rendering.tags else None,
            fleeting=subject.fleeting,
            pause_seconds=0 if subject.urgent else PAUSE_SECONDS,
        )

    def _run_view(self) -> _Rerun | None:
        with self._app.request_context(dict(self._environ)):
            g.rerun = None
            languages.load_catalogue()
            self._app.dispatch_request()
            rerun: _Rerun | None = g.rerun
            return rerun
