"""The details on which clubs disagree. A match keeps its whole ruleset for ever."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict

from mus.rules.refusal import Refusal

RuleOptions = Mapping[str, Any]
"""Rules as a person gives them: perhaps a `preset`, and any options."""


class Ruleset(Struct, frozen=True, forbid_unknown_fields=True):
    preset: str
    kings: Literal[4, 8]
    target: int
    games_to_win: int
    vacas_to_win: int
    bonuses: bool
    min_discard: int
    min_bet: int
    decline_binds_side: bool
    four_of_a_kind_top: bool
    mus_corrido: bool
    real_31: bool
    signals: str | dict[str, str]
    """`basic`, `standard`, `none`, or a club's own table."""


BASIC = Ruleset(
    preset="basic",
    kings=8,
    target=40,
    games_to_win=2,
    vacas_to_win=1,
    bonuses=False,
    min_discard=0,
    min_bet=2,
    decline_binds_side=True,
    four_of_a_kind_top=True,
    mus_corrido=False,
    real_31=False,
    signals="basic",
)
_CLUB_PLAY = asdict(BASIC) | {
    "bonuses": True,
    "min_discard": 1,
    "decline_binds_side": False,
    "four_of_a_kind_top": False,
    "signals": "standard",
}
PRESETS = {
    "basic": BASIC,
    "standard": Ruleset(**_CLUB_PLAY | {"preset": "standard"}),
    "basque": Ruleset(**_CLUB_PLAY | {"preset": "basque", "kings": 4}),
}


def resolve(options: RuleOptions, inherited: Ruleset = BASIC) -> Ruleset:
    """Lay options over the preset that they name, or else over the inherited rules."""
    base = PRESETS.get(options["preset"]) if "preset" in options else inherited
    if base is None:
        raise Refusal("unknown_preset", "there is no preset {preset}", preset=options["preset"])
    try:
        return convert(asdict(base) | dict(options), Ruleset)
    except ValidationError as error:
        raise Refusal("invalid_rules", "invalid rules: {cause}", cause=str(error)) from error
