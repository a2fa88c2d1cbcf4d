"""The words of a record: the service's own first, then English, Spanish and Basque table talk."""

from mus.rules.text import Json


def _say(phrases: str, **command: object) -> dict[str, Json]:
    return dict.fromkeys(phrases.split(", "), command)


_CALLS = {
    **_say("mus", type="mus"),
    **_say("cut, cuts, corto, corta, no hay mus, no mus, mintza", type="cut"),
    **_say("yes, si, tengo, bai", type="declare", has=True),
    **_say("no, no tengo, ez", type="declare", has=False),
    **_say("pass, passes, paso, pasa", type="pass"),
    **_say("bet, bets", type="bet"),
    **_say("raise, raises, raise by, raises by, subo, reenvido", type="raise"),
    # Whether an envido opens or raises depends on the betting so far.
    **_say("envido, envida, enbido", type="envido"),
    **_say("ordago, hordago", type="ordago"),
    **_say("accept, accepts, quiero, quiere, queremos, veo, iduki", type="accept"),
    **_say("decline, declines, no quiero, no quiere, tira", type="decline"),
    **_say("decline for both, declines for both, no queremos", type="decline", for_both=True),
    **_say("signal, signals, sena", type="signal"),
    **_say("discard, discards, descarta", type="discard"),
}
CALLS = dict(sorted(_CALLS.items(), key=lambda call: -len(call[0].split())))
"""Longest first, so that `no quiero` is not read as `no`."""

PHASE_LABELS = {
    **{label: label for label in ("mus", "discard", "grande", "chica", "pares", "juego", "punto")},
    "discards": "discard",
    "descarte": "discard",
    "pequena": "chica",
    "handia": "grande",
    "txikia": "chica",
    "pareak": "pares",
    "jokoa": "juego",
}
EVERYONE = ("all", "todos", "denak")
TRUTHS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

RESERVED = frozenset(
    " ".join([*CALLS, *EVERYONE, "seat side paid none unknown game and seen by about mano"]).split()
)
"""Words that the writer does not use as a player's short name."""
