"""Addresses as other devices must use them, and their QR codes."""

from functools import lru_cache
from urllib.parse import quote, urlsplit

import segno
from flask import g, request
from markupsafe import Markup

from mus.app.ops.addresses import public_urls
from mus.http.requests import current_service


def public_url(path: str = "") -> str:
    return base_urls()[0] + path


def base_urls() -> list[str]:
    """The server's addresses, likeliest first. They do not change within one page."""
    if "base_urls" not in g:
        g.base_urls = public_urls(current_service().settings) or [request.host_url.rstrip("/")]
    return list(g.base_urls)


def only_this_computer() -> bool:
    """Whether a phone would get nowhere with the addresses in the QR codes."""
    return urlsplit(public_url()).hostname in ("localhost", "127.0.0.1", "::1")


def secret_link(token: str) -> str:
    return public_url(f"/enter/{quote(token, safe='')}")


def qr(address: str, label: str) -> Markup:
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(
        label, Markup(_drawing(address))
    )


@lru_cache(maxsize=16)
def _drawing(address: str) -> str:
    """Cached for the hall screen, whose code takes longer to draw than its slide."""
    code = segno.make_qr(address, error="m")
    return code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
