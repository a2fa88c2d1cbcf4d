"""What every page is protected by: its headers, its cookies' flags, and the CSRF check."""

import secrets

from flask import Response, g, request

from mus.app.access.keys import same
from mus.http.requests import current_service
from mus.http.uploads import is_upload
from mus.rules.refusal import Forbidden

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)

_BROWSER_COOKIE = "mus_browser"
_A_SEASON = 400 * 24 * 3600


def csrf_token() -> str:
    """Sign this browser's random cookie, which another site can neither read nor sign."""
    assert "for_everyone" not in g, "a page that readers share cannot hold a form"
    if _BROWSER_COOKIE not in request.cookies:
        g.setdefault("new_browser", secrets.token_hex(16))
    browser = request.cookies.get(_BROWSER_COOKIE) or g.get("new_browser", "")
    return current_service().keys.derive("csrf", browser.encode(errors="replace")).hex()


def check_csrf() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if not is_upload():
        request.get_data()  # First, so that the body is still there to recognise a retry by.
    given = request.headers.get("X-CSRF-Token") or request.form.get("_csrf", "")
    from_here = request.headers.get("Sec-Fetch-Site", "same-origin") in ("same-origin", "none")
    if not (from_here and request.cookies.get(_BROWSER_COOKIE) and same(given, csrf_token())):
        raise Forbidden(
            "stale_form", "this form did not come from this browser: load the page and try again"
        )


def protect(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{_POLICY}; frame-ancestors 'none'")
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers.setdefault("Cache-Control", "no-store")
    if "new_browser" in g:
        set_cookie(response, _BROWSER_COOKIE, g.new_browser)
    return response


def allow_framing(response: Response) -> Response:
    """Let signage programs and clubs' sites frame a page on which no click can change anything."""
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def set_cookie(response: Response, name: str, value: str) -> None:
    """Set a lasting cookie, or remove it if the value is empty."""
    secure = request.is_secure or request.headers.get("X-Forwarded-Proto") == "https"
    age = _A_SEASON if value else 0
    response.set_cookie(name, value, age, httponly=True, samesite="Lax", secure=secure)
