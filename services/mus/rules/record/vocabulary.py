"""The words of a record: the service's own, then English, Spanish, Basque and French talk."""

from mus.rules import commands as cmd
from mus.rules.record.instructions import Envido, Spoken


def _say(phrases: str, move: Spoken) -> dict[str, Spoken]:
    """Map each phrase to the move, whose seat and details the rest of the line gives."""
    return dict.fromkeys(phrases.split(", "), move)


_CALLS = {
    **_say("mus", cmd.Mus()),
    **_say("cut, cuts, corto, corta, no hay mus, no mus, mintza", cmd.Cut()),
    **_say("yes, si, tengo, bai, oui", cmd.Declare(True)),
    **_say("no, no tengo, ez, non", cmd.Declare(False)),
    **_say("pass, passes, paso, pasa, passe", cmd.Pass()),
    **_say("bet, bets", cmd.Bet(0)),
    **_say("raise, raises, raise by, raises by, subo, reenvido", cmd.Raise(0)),
    **_say("envido, envida, enbido, imido", Envido()),
    **_say("ordago, hordago", cmd.Ordago()),
    **_say("accept, accepts, quiero, quiere, queremos, veo, iduki", cmd.Accept()),
    **_say("decline, declines, no quiero, no quiere, tira", cmd.Decline()),
    **_say("decline for both, declines for both, no queremos", cmd.Decline(for_both=True)),
    **_say("signal, signals, sena", cmd.Signal("")),
    **_say("discard, discards, descarta", cmd.Discard()),
}
CALLS = dict(sorted(_CALLS.items(), key=lambda call: -len(call[0].split())))
"""Longest first, so that `no quiero` is not read as `no`."""

CALLS_STARTING: dict[str | None, list[str]] = {
    first: [phrase for phrase in CALLS if phrase.split()[0] == first]
    for first in {phrase.split()[0] for phrase in CALLS}
}

PHASE_LABELS = {
    **{label: label for label in ("mus", "discard", "grande", "chica", "pares", "juego", "punto")},
    "discards": "discard",
    "descarte": "discard",
    "pequena": "chica",
    "handia": "grande",
    "txikia": "chica",
    "pareak": "pares",
    "jokoa": "juego",
    "ecart": "discard",
    "grand": "grande",
    "petit": "chica",
    "paires": "pares",
    "jeu": "juego",
    "point": "punto",
}
EVERYONE = ("all", "todos", "denak")
TRUTHS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

RESERVED = frozenset(
    " ".join([*CALLS, *EVERYONE, "seat side paid none unknown game and seen by about mano"]).split()
)
"""Words that the writer does not use as a player's short name."""
