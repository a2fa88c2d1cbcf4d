"""Random legal play in every mode, chosen from `legal` alone."""

from random import Random

from mus.rules import commands as cmd
from mus.rules.cards import DECK
from mus.rules.count import missing_hands
from mus.rules.refusal import Refusal
from mus.rules.results import BareResult, read_result
from mus.rules.views.events import plain
from mus.rules.views.legal import legal
from mus.rules.views.viewer import Viewer
from tests.rules.table import NAMES, REFEREE, Table, keep

WEIGHTS = {
    "mus": 30, "cut": 5, "ordago": 0.3, "raise": 4, "signal": 2, "look": 2, "undo": 1,
    "rule": 0.3, "start": 0.05, "win_game": 1,
}  # fmt: skip
REASONS = ("late", 'he said "no" # twice, at 22:10 \\o/', "¡órdago! “so”")


def random_rules(rng):
    options = {
        "preset": rng.choice(["basic", "standard", "basque"]),
        "target": rng.choice([10, 25, 40]),
        "games_to_win": rng.choice([1, 2]),
        "vacas_to_win": rng.choice([1, 1, 2]),
    }
    for flag in ("bonuses", "decline_binds_side", "four_of_a_kind_top", "mus_corrido", "real_31"):
        if rng.random() < 0.3:
            options[flag] = rng.random() < 0.7
    options["deje"] = options["target"] == 25
    if options["target"] == 25:
        options["deciding_target"] = 15
    if rng.random() < 0.2:
        options["signals"] = rng.choice(["none", {}, {"31": "nod", "two_kings": "cough"}])
    return options


def offers(table):
    """Every legal entry of every viewer, with the seat filled in where a token implies it."""
    entries = plain(legal(table.state, REFEREE))
    for seat in range(4) if table.state.mode == "dealt" else ():
        own = plain(legal(table.state, Viewer(seat)))
        entries += [entry | {"seat": seat} for entry in own]
    return entries


def random_play(seed, mode, names=NAMES, moves=150):
    """Yields the table after each command."""
    rng = Random(seed)
    table = Table(names, **random_rules(rng))
    table.do("start", mode=mode, mano=rng.randrange(4), secret=rng.randbytes(32).hex())
    for seat in range(4) if mode == "dealt" else ():
        table.do("claim_seat", seat=seat, entropy=rng.randbytes(seat).hex())
    for _ in range(moves):
        entries = [e for e in offers(table) if e["type"] != "start" or table.state.moved]
        (entry,) = rng.choices(entries, [WEIGHTS.get(e["type"], 10) for e in entries])
        table.send(fill_in(entry, table, rng))
        yield table
        if table.state.over and rng.random() < 0.5:
            return
    if rng.random() < 0.5:
        enter_a_result(table, rng)
        yield table


def finished_play(seed, mode, names=NAMES):
    *_, table = random_play(seed, mode, names)
    return table


def enter_a_result(table, rng):
    rules = table.state.rules
    games = {"vacas": [[0, 1]]} if rules.vacas_to_win > 1 else {"games": [0, 1]}
    body = rng.choice([games, {"absent": [0, 1]}, {"stones": [[rules.target, 3]]}])
    try:
        outcome = read_result(rules, BareResult(**body), table.state, allow_short=True)
    except Refusal:  # the awarded games make it a draw, or one game too many
        return
    table.send(cmd.EnterResult(outcome, keep(rng.choice(REASONS))))


def fill_in(entry, table, rng):
    state, kind = table.state, entry["type"]
    command = {key: entry[key] for key in ("type", "seat") if key in entry}
    if kind in ("bet", "raise", "stones"):
        command["stones"] = entry["min"] + rng.randrange(4)
    if kind in ("stones", "win_game"):
        command["side"] = rng.randrange(2)
    match kind:
        case "start":
            command["mode"] = entry["modes"][-1]
            command["mano"] = (state.mano + 1) % 4
        case "decline":
            command["for_both"] = rng.random() < 0.3
        case "declare":
            command["has"] = rng.random() < 0.5
        case "look":
            command["toward"] = (entry["seat"] + rng.randint(1, 3)) % 4
        case "signal":
            command |= _signal(entry, table, rng)
        case "deal":
            deck, seen = rng.sample(DECK, 16), rng.choice([0, 0.7, 1, 1])
            command["hands"] = [deck[seat::4] if rng.random() < seen else None for seat in range(4)]
        case "discard":
            command |= _discard(entry, state, rng)
        case "show":
            command |= _show(state.deal, state.rules, rng)
        case "rule":
            command |= _ruling(entry, state, rng)
    return command


def _signal(entry, table, rng):
    fields = {"gesture": rng.choice(list(table.view()["gestures"]))}
    if table.state.mode == "dealt":
        return fields
    seat, *others = rng.sample(range(4), rng.randint(1, 4))
    return fields | {"seat": seat, "seen_by": others}


def _unseen(deal, rng):
    seen = {card for hand in deal.hands for card in hand or ()} | set(deal.pile)
    unseen = [card for card in DECK if card not in seen]
    return rng.sample(unseen, len(unseen))


def _discard(entry, state, rng):
    hand, count = state.deal.hands[entry["seat"]], rng.choice([entry["min"], 2, 4, 4])
    if state.mode == "dealt":
        return {"cards": rng.sample(hand, count)}
    draws = _unseen(state.deal, rng)[:count]
    if hand is None or len(draws) < count or rng.random() < 0.1:
        return {"count": count}
    return {"cards": rng.sample(hand, count), "draws": draws}


def _show(deal, rules, rng):
    if rng.random() < 0.5:
        unseen = _unseen(deal, rng)
        return {"hands": [hand or [unseen.pop() for _ in range(4)] for hand in deal.hands]}
    counted = deal.rounds[-1:] if deal.rounds[-1].ending == "ordago" else deal.rounds
    return {
        "paid": [
            {
                "round": closed.round,
                "side": rng.randrange(2) if closed.side is None else closed.side,
            }
            | {"stones": rng.randint(1, 5)}
            for closed in counted
            if missing_hands(deal, rules, closed)
        ]
    }


def _ruling(entry, state, rng):
    award = rng.choice(entry["awards"])
    fields = {"award": award, "reason": keep(rng.choice(REASONS))}
    if award == "note":
        return fields | {"about": rng.randint(1, state.seq)}
    if award == "redeal":
        return fields
    if award == "revoke_game":
        return fields | {"side": state.score.awards[-1].side if state.score.awards else 0}
    side = int(not state.outcome.winner) if state.outcome else rng.randrange(2)
    return fields | {"side": side} | ({"stones": rng.randint(-5, 9)} if award == "stones" else {})
