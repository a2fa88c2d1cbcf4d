"""References to text that people type. It stays out of events, so that it can be erased."""

from collections.abc import Callable
from typing import Any, NewType

TextRef = NewType("TextRef", str)
"""Stands for a name or a reason: `text:` and its salted SHA-256 in hex."""

Reader = Callable[[TextRef], str]
"""Gives the text that a reference stands for."""

Json = dict[str, Any]
