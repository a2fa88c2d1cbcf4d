"""Rules in a form. A blank option is inherited, from the preset or from the level above."""

import re
import unicodedata

from msgspec.structs import asdict

from mus.rules.ruleset import BOUNDS, MEANINGS, PRESETS, SIGNAL_TABLES, Ruleset
from mus.rules.text import Json
from mus.web.common import fields
from mus.web.i18n import words

_NUMBERS = ("kings", *BOUNDS)
_FLAGS = tuple(name for name, value in asdict(PRESETS["basic"]).items() if isinstance(value, bool))

FOR_TEMPLATES = {"bounds": BOUNDS, "signals": SIGNAL_TABLES["standard"], "words": words}


def read_rules(prefix: str = "") -> Json:
    flags = {name: fields.text(prefix + name) for name in _FLAGS}
    return fields.given(
        preset=fields.text(f"{prefix}preset"),
        signals=_signals(prefix),
        **{name: fields.whole(prefix + name) for name in _NUMBERS},
        **{name: choice == "yes" for name, choice in flags.items() if choice},
    )


def as_options(rules: Ruleset) -> Json:
    """Give rules as the form holds them: the preset, and whatever differs from it."""
    preset = asdict(PRESETS[rules.preset])
    own = {name: value for name, value in asdict(rules).items() if value != preset[name]}
    return own | {"preset": rules.preset}


def _signals(prefix: str) -> str | dict[str, str] | None:
    choice = fields.text(f"{prefix}signals")
    if choice != "own":
        return choice
    typed = {meaning: fields.text(f"{prefix}signal_{meaning}") for meaning in MEANINGS}
    return {meaning: _as_gesture(name) for meaning, name in typed.items() if name}


def _as_gesture(name: str) -> str:
    """Give a known gesture's code, or make one: “Silbar canción” becomes silbar_cancion."""
    for code, known in words.gestures().items():
        if known.casefold() == name.casefold():
            return code
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))
