"""What `mus serve` prints once it is ready."""

import io
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import segno

_BLACK_BEHIND_WHITE = "\x1b[97;40m"
_PLAIN = "\x1b[0m"


def sign_in_link(url: str, token: str) -> str:
    return f"{url.rstrip('/')}/enter/{quote(token, safe='')}"


def welcome(
    url: str, data: Path, token: str | None, phones: Sequence[str] = (), advice: Sequence[str] = ()
) -> str:
    """The ready message. `phones` are the addresses on the local network, likeliest first."""
    rows = [("Pages", f"{url}/"), ("API docs", f"{url}/api/v1/docs"), ("Data", str(data))]
    if token:
        rows += [("Sign in", sign_in_link(url, token)), ("Admin token", token)]
    else:
        rows += [("Sign in", "`mus token` prints the admin's token and link")]
    rows += [("Or try" if index else "Phones", f"{one}/") for index, one in enumerate(phones)]
    lines = ["", "Mus is ready. Ctrl-C stops it.", ""]
    lines += [f"  {label:<13}{value}" for label, value in rows]
    if phones:
        lines += ["", *qr_code(f"{phones[0]}/")]
    if advice:
        lines += ["", *(f"  {line}" for line in advice)]
    return "\n".join([*lines, ""])


def qr_code(text: str) -> list[str]:
    """A QR code for the terminal, in its own colours: some phones cannot read a negative."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    return [f"  {_BLACK_BEHIND_WHITE}{row}{_PLAIN}" for row in drawing.getvalue().splitlines()]
