"""Rulesets: the options on which clubs disagree. A match stores its whole ruleset."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, replace

from mus.rules.outcome import Score
from mus.rules.refusal import Refusal
from mus.rules.terms import MAX_GAMES, MAX_STONES


class RuleOptions(TypedDict, total=False):
    """Rules as a person gives them: perhaps a preset, and any of the options of `Ruleset`."""

    preset: str
    kings: Literal[4, 8]
    target: int
    deciding_target: int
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
    deje: bool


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
    """`basic`, `standard`, `none`, or a club's own table: the gesture for each meaning."""

    deje: bool = False
    """Whether a declined raise pays one stone more."""

    deciding_target: int = 0
    """The stones that win the game which either side would win the match by. 0 means `target`."""

    def deciding_game(self, vacas: Sequence[Score]) -> int | None:
        """The number that the deciding game has if it is reached; None until the last vaca."""
        earlier = 2 * self.vacas_to_win - 2
        if len(vacas) < earlier:
            return None
        return sum(map(sum, vacas[:earlier])) + 2 * self.games_to_win - 1

    def target_of(self, game: int, vacas: Sequence[Score]) -> int:
        """The stones that win this game, counted from 1 over a match that has had these vacas."""
        decides = self.deciding_target and game == self.deciding_game(vacas)
        return self.deciding_target if decides else self.target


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
STANDARD = replace(
    BASIC,
    preset="standard",
    bonuses=True,
    min_discard=1,
    decline_binds_side=False,
    four_of_a_kind_top=False,
    signals="standard",
)
PRESETS = {
    "basic": BASIC,
    "standard": STANDARD,
    "basque": replace(STANDARD, preset="basque", kings=4),
}

_STANDARD_SIGNALS = {
    "two_kings": "bite_lip",
    "two_aces": "tongue_out",
    "duples": "raise_eyebrows",
    "medias": "lips_aside",
    "three_aces": "tongue_aside",
    "pares": "turn_head",
    "31": "wink",
    "juego": "pout",
    "30": "shrug",
    "29": "lift_shoulder",
    "nothing": "close_eyes",
}
# A stored ruleset holds only a table's name, so a released table never changes: add another.
SIGNAL_TABLES: Mapping[str, Mapping[str, str]] = {
    "standard": _STANDARD_SIGNALS,
    "basic": _STANDARD_SIGNALS | {"two_aces": "raise_eyebrows", "duples": "tongue_out"},
    "none": {},
}
MEANINGS = tuple(_STANDARD_SIGNALS)
_GESTURE = re.compile(r"[a-z][a-z0-9_]{0,39}")

# Stored rulesets are checked against these bounds, so they may widen but never narrow.
BOUNDS = {
    "target": (1, MAX_STONES),
    "deciding_target": (0, MAX_STONES),
    "games_to_win": (1, MAX_GAMES),
    "vacas_to_win": (1, MAX_GAMES),
    "min_discard": (0, 4),
    "min_bet": (1, MAX_STONES),
}


def resolve(options: Mapping[str, object], inherited: Ruleset = BASIC) -> Ruleset:
    """Lay options over the preset that they name, or else over the inherited rules."""
    base = PRESETS.get(str(options["preset"])) if "preset" in options else inherited
    if base is None:
        raise Refusal("unknown_preset", "there is no preset {preset}", preset=options["preset"])
    try:
        rules = convert(asdict(base) | dict(options), Ruleset)
    except ValidationError as error:
        raise Refusal("invalid_rules", "invalid rules: {cause}", cause=str(error)) from error
    check(rules)
    return rules


def check(rules: Ruleset) -> None:
    check_signals(rules.signals)
    for option, (least, most) in BOUNDS.items():
        if not least <= getattr(rules, option) <= most:
            raise Refusal(
                "invalid_rules",
                "{option} must be from {least} to {most}",
                option=option,
                least=least,
                most=most,
            )
    if rules.deciding_target > rules.target:
        raise Refusal(
            "invalid_rules",
            "the deciding game cannot be longer than the others, which go to {target} stones",
            target=rules.target,
        )


def check_signals(signals: str | Mapping[str, str]) -> None:
    if isinstance(signals, str):
        if signals not in SIGNAL_TABLES:
            raise Refusal("invalid_rules", "there is no signal table {name}", name=signals[:40])
        return
    for meaning, gesture in signals.items():
        if meaning not in MEANINGS:
            raise Refusal(
                "invalid_rules",
                "no signal can mean {meaning}; the meanings are {meanings}",
                meaning=meaning[:40],
                meanings=", ".join(MEANINGS),
            )
        if not _GESTURE.fullmatch(gesture):
            raise Refusal(
                "invalid_rules",
                "the gesture for {meaning} needs a name like bite_lip: a to z, digits and _",
                meaning=meaning,
            )
    if len(set(signals.values())) < len(signals):
        raise Refusal("invalid_rules", "one gesture cannot have two meanings")
