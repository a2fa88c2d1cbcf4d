"""The service's own answer to each kind of vector, with the same signatures as stranger.py."""

from hashlib import sha256
from itertools import combinations

from mus.audit.bundle import signed_message
from mus.audit.chain import Record, link, text_ref
from mus.audit.commitments import signed_commitment
from mus.audit.signing import Signer
from mus.audit.statements import Statement
from mus.rules import shuffle
from mus.rules.chance import Chance
from mus.rules.state import Dealer
from mus.tournament import commands as c
from mus.tournament.draw import Entrant
from mus.tournament.formats import FORMATS, with_usual_options
from mus.tournament.formats.drawing import seeds_of
from mus.tournament.formats.pairing import PairingV2
from mus.tournament.play import StagePlay
from mus.tournament.seeds import RevealedSeed
from tests.tournament.night import DOUBLE, LEAGUE, Night, number, pair_id, stages


def links(previous, salt, **event):
    return link(bytes.fromhex(previous), Record(**event, salt=bytes.fromhex(salt), hash=b"")).hex()


def text_refs(salt, text):
    return text_ref(bytes.fromhex(salt), text)


def receipts(private_key, match, seq, hash):
    signer = Signer(bytes.fromhex(private_key))
    receipt = signer.receipt(match, seq, bytes.fromhex(hash))
    key = signer.public_key.hex()
    return {"public_key": key, "key_id": receipt.key_id, "signature": receipt.signature}


def statements(private_key, **fields):
    signer = Signer(bytes.fromhex(private_key))
    signed = Statement(**fields, key_id=signer.key_id, signature="").signed_by(signer)
    return {"message": signed.message().hex(), "signature": signed.signature}


def commitments(private_key, stream, number, secret):
    signer, commitment = Signer(bytes.fromhex(private_key)), shuffle.commitment_to(secret)
    signed = signed_commitment(signer, stream, number, commitment)
    message = signed.message().hex()
    return {"commitment": commitment, "message": message, "signature": signed.signature}


def called_seeds(secret, called_number):
    return RevealedSeed.of(secret, called_number).seed


def export_signatures(private_key, text):
    return Signer(bytes.fromhex(private_key)).sign(signed_message(sha256(text.encode()).digest()))


def choices(seed, label, bounds):
    chance = Chance(bytes.fromhex(seed), label)
    return [str(chance.below(int(bound))) for bound in bounds]


def lots(seed, stage, pair):
    plan = [LEAGUE | {"qualifiers": 2}] * (stage - 1) + [LEAGUE]
    night = Night(max(pair, 4), *plan, seed=int(seed, 16))
    while stage not in night.state.drawn:
        for fixture in night.live():
            night.beat(*map(number, fixture.pairs))
    return str(StagePlay.of(night.state, stage).lot(pair_id(pair)))


def _dealer(secret, entropy):
    stored = tuple(sha256(text.encode()).hexdigest() for text in entropy)
    return Dealer(shuffle.commitment_to(secret), secret, stored)


def deals(secret, entropy, deal, mano):
    dealer = _dealer(secret, entropy)
    hands, stock = shuffle.deal_cards(dealer, deal, mano)
    return {
        "commitment": dealer.commitment,
        "stored": list(dealer.entropy),
        "hands": list(map(list, hands)),
        "stock": list(stock),
    }


def reshuffles(secret, entropy, deal, reshuffle, discards):
    return list(shuffle.reshuffle(_dealer(secret, entropy), deal, reshuffle, tuple(discards)))


def _numbers(groups):
    return [[pair and number(pair) for pair in group] for group in groups]


def first_draws(seed, draw, stage, pairs):
    night = Night(0, stage, start=False, seed=int(seed, 16), draw=draw)
    for pair in pairs:
        night.enter(**pair)
    night.do(c.StartTournament())
    drawn = night.state.drawn[1].draw
    if not drawn.rounds:
        return _numbers(drawn.groups)
    first = drawn.rounds[0]
    return _numbers([[*first.drawn, None] if first.bye else first.drawn[:-1]])


def later_draws(stage, entrants):
    state = Night(len(entrants), start=False, clubs=[each.get("club") for each in entrants]).state
    listed = [Entrant(pair_id(n), e["group"], e["place"]) for n, e in enumerate(entrants, 1)]
    format_, options = FORMATS[stage["format"]], with_usual_options(*stages(stage))
    return _numbers(format_.arrange(options, seeds_of(state, 2, format_, options, listed)))


def round_by_round(seed, format, clubs):
    stage = {"format": format, "keep_clubs_apart": True} | (
        {"rounds": 5} if format == "swiss" else {}
    )
    return Night(len(clubs), stage, clubs=clubs, seed=int(seed, 16), auto_advance=False)


def pairing_costs(seed, format, clubs, results):
    night = round_by_round(seed, format, clubs)
    for round_ in results:
        assert {*map(number, night.draw().rounds[-1].byes)} == {a for a, b in round_ if not b}
        for winner, loser in (row for row in round_ if row[1]):
            night.beat(winner, loser)
        play = StagePlay.of(night.state, 1)
        night.do(c.Advance())
    field, drawn = FORMATS[format].next_field(play), night.draw().rounds[-1]
    pairing, pairs = PairingV2(play, field), sorted(field.scores, key=number)
    costs = {f"{number(a)}:{number(b)}": pairing._cost(a, b) for a, b in combinations(pairs, 2)}
    if drawn.bye:
        costs |= {f"0:{number(pair)}": pairing._bye_cost(pair) for pair in pairing._may_rest}
    return {
        "costs": {key: str(cost) for key, cost in costs.items()},
        "pairings": _numbers(drawn.pairings),
        "bye": drawn.bye and number(drawn.bye),
    }


def double_eliminations(depth):
    def told(source):
        is_line = isinstance(source, int)
        return source if is_line else f"{'winner' if source.winner else 'loser'} {source.slot}"

    nodes = FORMATS["double_elimination"].nodes(*stages(DOUBLE), depth, 2**depth)
    return {node.key: list(map(told, node.sources)) for node in nodes}


def group_rounds(size, legs):
    fixtures = Night(size, LEAGUE | {"legs": legs}).fixtures()
    return {fixture.slot: list(map(number, fixture.pairs)) for fixture in fixtures}
