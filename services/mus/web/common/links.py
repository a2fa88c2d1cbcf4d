"""Addresses as other devices must use them, and their QR codes."""

from urllib.parse import quote, urlsplit

import segno
from flask import request
from markupsafe import Markup

from mus.http.requests import current_service


def public_url(path: str = "") -> str:
    return (current_service().settings.public_url or request.host_url.rstrip("/")) + path


def only_this_computer() -> bool:
    """Whether a phone would get nowhere with the addresses in the QR codes."""
    return urlsplit(public_url()).hostname in ("localhost", "127.0.0.1", "::1")


def secret_link(token: str) -> str:
    return public_url(f"/enter/{quote(token, safe='')}")


def qr(address: str, label: str) -> Markup:
    code = segno.make_qr(address, error="m")
    drawing = code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(
        label, Markup(drawing)
    )
