"""Change where the links of a finished page lead, for a page that is shown somewhere else.

Patterns will do: the markup is our own, and users' text in it has every `<` and `"` escaped.
"""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import NamedTuple

from mus.app.core.slices import sliced

_LINK = re.compile(r"(<a\s[^>]*>.*?</a>|<link\s[^>]*>)", re.DOTALL)
_HREF = re.compile(r'\shref="([^"]*)"')
_CLASS = re.compile(r'\sclass="([^"]*)"')
_ANCHOR = re.compile(r"<a\s[^>]*>(.*)</a>", re.DOTALL)


class Destination(NamedTuple):
    address: str
    new_tab: bool = False


def relinked(html: str, destination_of: Callable[[str], Destination | None]) -> str:
    """A link without a destination goes. It leaves its text, unless it is a button."""
    pieces = _LINK.split(html)
    for at in sliced(range(1, len(pieces), 2)):
        if href := _HREF.search(link := pieces[at]):
            to = destination_of(unescape(href[1]))
            pieces[at] = link.replace(href[0], _attributes(to), 1) if to else _unlinked(link)
    return "".join(pieces)


def _attributes(to: Destination) -> str:
    return f' href="{escape(to.address)}"' + ' target="_blank" rel="noopener"' * to.new_tab


def _unlinked(link: str) -> str:
    anchor, classes = _ANCHOR.fullmatch(link), _CLASS.search(link.partition(">")[0])
    if anchor is None or (classes and "button" in classes[1].split()):
        return ""
    return f"<a{classes[0] if classes else ''}>{anchor[1]}</a>"
