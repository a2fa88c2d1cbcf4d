"""docs/specification.md, audit.md, draws.md and shuffle.md, with the standard library alone.

Each public function answers the vectors of its name. It must import nothing from mus: a second
implementation shows that the docs say enough, and that the service does what they say.
"""

import hashlib
import hmac
import itertools

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
BASE = (
    15112221349535400772501151409588531511454012693041857206046113283949847762202,
    4 * pow(5, -1, P) % P,
)
DECK = [rank + suit for suit in "oceb" for rank in "1234567SCR"]


def _sha(data):
    return hashlib.sha256(data).digest()


def _frame(*fields):
    raw = [each if isinstance(each, bytes) else str(each).encode() for each in fields]
    return b"".join(len(each).to_bytes(4, "big") + each for each in raw)


def links(previous, **event):
    event["salt"] = bytes.fromhex(event["salt"])
    names = ("stream", "version", "type", "schema", "at", "actor", "salt", "body")
    return _sha(_frame("mus-event-1", bytes.fromhex(previous), *map(event.get, names))).hex()


def text_refs(salt, text):
    return "text:" + _sha(_frame("mus-text-1", bytes.fromhex(salt), text)).hex()


def _add(a, b):
    cross = D * a[0] * b[0] * a[1] * b[1]
    x = (a[0] * b[1] + b[0] * a[1]) * pow(1 + cross, -1, P)
    y = (a[1] * b[1] + a[0] * b[0]) * pow(1 - cross, -1, P)
    return x % P, y % P


def _times_base(scalar):
    point = (0, 1)
    for bit in f"{scalar:b}":
        point = _add(point, point)
        point = _add(point, BASE) if bit == "1" else point
    return (point[1] | (point[0] & 1) << 255).to_bytes(32, "little")


def _ed25519(private_key):
    """The public key, and a function that signs. Only for vectors: it leaks time."""
    expanded = hashlib.sha512(bytes.fromhex(private_key)).digest()
    secret = int.from_bytes(expanded[:32], "little") & (2**254 - 8) | 2**254
    public = _times_base(secret)

    def reduced(data):
        return int.from_bytes(hashlib.sha512(data).digest(), "little") % ORDER

    def sign(message):
        nonce = reduced(expanded[32:] + message)
        point = _times_base(nonce)
        proof = (nonce + reduced(point + public + message) * secret) % ORDER
        return (point + proof.to_bytes(32, "little")).hex()

    return public, sign


def receipts(private_key, match, seq, hash):
    public, sign = _ed25519(private_key)
    key_id = _sha(public).hex()[:32]
    signature = sign(_frame("mus-receipt-1", match, seq, hash, key_id))
    return {"public_key": public.hex(), "key_id": key_id, "signature": signature}


def statements(private_key, match, seq, hash, games, stones, winner, players, names):
    public, sign = _ed25519(private_key)
    lists = games, itertools.chain(*stones), [winner], players, names
    joined = (",".join("" if x is None else str(x) for x in each) for each in lists)
    message = _frame("mus-statement-1", match, seq, hash, *joined, _sha(public).hex()[:32])
    return {"message": message.hex(), "signature": sign(message)}


def commitments(private_key, stream, number, secret):
    public, sign = _ed25519(private_key)
    commitment = _sha(bytes.fromhex(secret)).hex()
    message = _frame("mus-commitment-1", stream, number, commitment, _sha(public).hex()[:32])
    return {"commitment": commitment, "message": message.hex(), "signature": sign(message)}


def called_seeds(secret, called_number):
    if called_number is None:
        return secret
    return _sha(bytes.fromhex(secret) + str(called_number).encode()).hex()


def export_signatures(private_key, text):
    return _ed25519(private_key)[1](_frame("mus-export-1", _sha(text.encode())))


def _numbers(seed, label):
    for i in itertools.count():
        yield int.from_bytes(hmac.digest(seed, f"{label}:{i}".encode(), "sha256")[:8], "big")


def _choose(numbers, n):
    return next(each for each in numbers if each < 2**64 - 2**64 % n) % n


def _shuffle(seed, label, items):
    items, numbers = list(items), _numbers(seed, label)
    for place in reversed(range(1, len(items))):
        other = _choose(numbers, place + 1)
        items[place], items[other] = items[other], items[place]
    return items


def choices(seed, label, bounds):
    numbers = _numbers(bytes.fromhex(seed), label)
    return [str(_choose(numbers, int(bound))) for bound in bounds]


def lots(seed, stage, pair):
    return str(next(_numbers(bytes.fromhex(seed), f"lots:{stage}:{pair}")))


def _seed_of_cards(secret, entropy):
    return _sha(bytes.fromhex(secret) + b"".join(_sha(_sha(text.encode())) for text in entropy))


def deals(secret, entropy, deal, mano):
    deck = _shuffle(_seed_of_cards(secret, entropy), f"deal {deal}", DECK)
    hands = [[], [], [], []]
    for place in range(16):
        hands[(mano + place) % 4].append(deck[place])
    return {
        "commitment": _sha(bytes.fromhex(secret)).hex(),
        "stored": [_sha(text.encode()).hex() for text in entropy],
        "hands": hands,
        "stock": deck[16:],
    }


def reshuffles(secret, entropy, deal, reshuffle, discards):
    label = f"deal {deal} reshuffle {reshuffle}"
    return _shuffle(_seed_of_cards(secret, entropy), label, [c for c in DECK if c in discards])


def first_draws(seed, draw, stage, pairs):
    numbers = range(1, len(pairs) + 1)
    if draw != "seeded":
        numbers = _shuffle(bytes.fromhex(seed), "draw", numbers)
    if draw != "random":
        numbers = sorted(numbers, key=lambda n: pairs[n - 1].get("seed", float("inf")))
    listed = [pairs[n - 1] for n in numbers]
    entrants = [{"club": pair.get("club"), "group": 0, "place": 0} for pair in listed]
    fixed = {r for r, pair in enumerate(listed) if "seed" in pair and draw != "random"}
    if stage["format"] == "round_robin":
        groups = _groups(stage, entrants, fixed if draw == "protected" else set())
        groups = _as_chosen(
            groups, {r: p["group"] - 1 for r, p in enumerate(listed) if "group" in p}
        )
    elif stage["format"] in ("swiss", "ceros"):
        groups = [_opening(stage, entrants, fixed)]
    else:
        groups = [_bracket(stage, entrants, fixed)]
    return [[None if r is None else numbers[r] for r in group] for group in groups]


def later_draws(stage, entrants):
    upper = 2 ** (_depth(len(entrants)) - 1)
    fixed = {r for r, entrant in enumerate(entrants) if r < upper and entrant["place"]}
    in_groups = stage["format"] == "round_robin"
    groups = _groups(stage, entrants, set()) if in_groups else [_bracket(stage, entrants, fixed)]
    return [[None if r is None else r + 1 for r in group] for group in groups]


def _depth(n):
    return next(depth for depth in itertools.count(1) if 2**depth >= n)


def _doubled(positions, least):
    while len(positions) < least:
        positions = [each for p in positions for each in (p, 2 * len(positions) - 1 - p)]
    return positions


def _fed_by_groups(entrants):
    return len({entrant["group"] for entrant in entrants}) > 1


def _bracket(stage, entrants, fixed):
    n, q = len(entrants), stage.get("qualifiers", 1)
    ranks = dict(enumerate(range(n)))
    if q == 1 or (q & (q - 1) == 0 and q < n):
        positions = _doubled([0], 2 ** _depth(n))
        if _fed_by_groups(entrants):
            ranks = {p: r for r, p in _group_mates_apart(entrants, positions).items()}
    else:
        k = min(q, n)
        positions = _doubled([p for p in _doubled([0], k) if p < k], n)
    lines = [ranks.get(p) for p in positions]
    return (
        _clubs_apart(lines, entrants, fixed) if stage.get("keep_clubs_apart") and q < n else lines
    )


def _group_mates_apart(entrants, positions):
    runs = itertools.groupby(range(len(entrants)), lambda r: entrants[r]["place"])
    first, *tiers = [list(run) for _, run in runs]
    given, unchanged = {r: r for r in first}, 0
    for tier in tiers * 3:
        costs = {(r, p): _costs(r, p, entrants, positions, given) for r in tier for p in tier}
        ways = [list(zip(tier, way, strict=True)) for way in itertools.permutations(tier)]
        best = min(ways, key=lambda way: [*map(sum, zip(*map(costs.get, way), strict=True))])
        unchanged = unchanged + 1 if all(given.get(r) == p for r, p in best) else 0
        given.update(best)
        if unchanged == len(tiers) - 1:
            break
    return given


def _costs(r, p, entrants, positions, given):
    depth, early = _depth(len(entrants)), 0
    for mate, at in given.items():
        if mate != r and entrants[mate]["group"] == entrants[r]["group"]:
            w = 3 if max(entrants[mate]["place"], entrants[r]["place"]) == 2 else 2
            early += w * 4 ** (depth - (positions.index(p) ^ positions.index(at)).bit_length())
    lost_bye = r < 2**depth - len(entrants) <= p
    return early, lost_bye, (r - p) ** 2, pow(1024 * r + p + 2, 65537, 2**31 - 1)


def _opening(stage, entrants, fixed):
    n, h = len(entrants), len(entrants) // 2
    lines = [each for r in range(h) for each in (r, h + r)] + [n - 1, None] * (n % 2)
    fixed = {r for r in fixed if r < h}
    return _clubs_apart(lines, entrants, fixed) if stage.get("keep_clubs_apart") else lines


def _clubs_apart(lines, entrants, fixed):
    def of(line, field):
        return None if lines[line] is None else entrants[lines[line]].get(field)

    def upset(a, b):
        fed, half = _fed_by_groups(entrants), len(lines) // 2
        mates = sum(of(x, "group") == of(y ^ 1, "group") for x, y in ((a, b), (b, a)))
        far = (a < half) != (b < half)
        return (
            lines[b ^ 1] is None,
            fed * mates,
            (a + b) % 2,
            fed * far,
            abs(lines[a] - lines[b]),
            b,
        )

    for top in range(0, len(lines), 2):
        club = of(top, "club")
        free = [line for line, r in enumerate(lines) if r is not None and r not in fixed]
        leaving = [line for line in free if line // 2 == top // 2]
        others = [line for line in free if club not in (of(line, "club"), of(line ^ 1, "club"))]
        if club is not None and club == of(top + 1, "club") and leaving and others:
            a = max(leaving, key=lines.__getitem__)
            b = min(upset(a, other) for other in others)[-1]
            lines[a], lines[b] = lines[b], lines[a]
    return lines


def _sizes(asked, n):
    if isinstance(asked, list) and sum(asked) == n:
        return asked
    count = max(1, min(len(asked) if isinstance(asked, list) else asked, n // 2))
    return [len(range(g, n, count)) for g in range(count)]


def _groups(stage, entrants, fixed):
    sizes, homes = _sizes(stage.get("groups", 1), len(entrants)), []
    for row in range(max(sizes)):
        homes += [g for g, size in enumerate(sizes) if size > row][:: -1 if row % 2 else 1]
    kin = [each.get("club") if stage.get("keep_clubs_apart", True) else None for each in entrants]
    if _fed_by_groups(entrants):
        kin = [each["group"] for each in entrants]
    free = [r for r in range(len(entrants)) if r not in fixed]
    while [a for a in reversed(free) if kin[a] is not None and _trade(a, kin, homes, free)]:
        pass
    return [[r for r, home in enumerate(homes) if home == g] for g in range(len(sizes))]


def _trade(a, kin, homes, free):
    def count(r, group):
        return list(zip(kin, homes, strict=True)).count((kin[r], group))

    def relief(r, group):
        return 0 if kin[r] is None else count(r, homes[r]) - count(r, group) - 1

    if all(count(a, homes[a]) < count(a, group) + 2 for group in set(homes)):
        return False
    for b in sorted(free, key=lambda b: (abs(a - b), b)):
        if (
            kin[b] != kin[a]
            and homes[b] != homes[a]
            and relief(a, homes[b]) + relief(b, homes[a]) > 0
        ):
            homes[a], homes[b] = homes[b], homes[a]
            return True
    return False


def _as_chosen(drawn, chosen):
    if len(drawn) == 1:
        return drawn
    groups, left = [[r for r in chosen if chosen[r] == g] for g in range(len(drawn))], []
    for r, g in sorted((r, g) for g, group in enumerate(drawn) for r in group if r not in chosen):
        (groups[g] if len(groups[g]) < len(drawn[g]) else left).append(r)
    for r in left:
        groups[max(range(len(drawn)), key=lambda g: len(drawn[g]) - len(groups[g]))].append(r)
    return [sorted(group) for group in groups]


def pairing_costs(seed, format, clubs, results):
    seed, label = bytes.fromhex(seed), f"1:{len(results) + 1}"
    played = [row for round_ in results for row in round_]
    scores = _scores(format, len(clubs), played)
    costs = {
        (a, b): cost + next(_numbers(seed, f"pairing:{label}:{a}:{b}")) % 2**32
        for (a, b), cost in _costs_of_the_aims(format, clubs, played, scores)
    }
    nodes = [0] * (len(scores) % 2) + sorted(scores)
    best = min(_matchings(nodes, costs), key=lambda rows: sum(map(costs.get, rows)))
    order = sorted(_shuffle(seed, f"round:{label}", scores), key=lambda pair: -scores[pair])
    rows = [sorted(row, key=order.index) for row in best if row[0]]
    return {
        "costs": {f"{a}:{b}": str(cost) for (a, b), cost in costs.items()},
        "pairings": sorted(rows, key=lambda row: order.index(row[0])),
        "bye": next((b for a, b in best if not a), None),
    }


def _scores(format, pairs, played):
    """Of those still in, by rank. These draws are `seeded`, so that is by number."""
    numbers = range(1, pairs + 1)
    if format == "swiss":
        return {n: sum(winner == n for winner, _ in played) for n in numbers}
    losses = {n: sum(loser == n for _, loser in played) for n in numbers}
    return {n: -lost for n, lost in losses.items() if lost < 2}


def _costs_of_the_aims(format, clubs, played, scores):
    for a, b in itertools.combinations(scores, 2):
        met = sum({a, b} == set(row) for row in played)
        mates = clubs[a - 1] is not None and clubs[a - 1] == clubs[b - 1]
        gap = scores[a] - scores[b]
        yield (a, b), bool(met) * 2**110 + met * 2**93 + gap**2 * 2**52 + mates * 2**42
    byes = {n: played.count([n, None]) for n in scores}
    for n in scores if len(scores) % 2 else ():
        if byes[n] == min(byes.values()):
            yield (0, n), (scores[n] - min(scores.values())) * 2**80 * (format == "swiss")


def _matchings(nodes, allowed):
    if not nodes:
        yield []
    for other in nodes[1:]:
        if (nodes[0], other) in allowed:
            rest = [each for each in nodes[1:] if each != other]
            yield from ([(nodes[0], other), *rows] for rows in _matchings(rest, allowed))


def double_eliminations(depth):
    slots = {}
    for r in range(1, depth + 1):
        for i in range(1, 2 ** (depth - r) + 1):
            two = (2 * i - 1, 2 * i)
            slots[f"W{r}.{i}"] = [f"winner W{r - 1}.{j}" if r > 1 else j - 1 for j in two]
    for s in range(1, 2 * depth - 1):
        c, r = 2 ** (depth - 1 - (s + 1) // 2), s // 2 + 1
        x = {2: c - 1, 3: (c - 1) ^ (c // 2), 0: c // 2, 1: 0}[r % 4]
        for i in range(1, c + 1):
            before = "loser W1" if s == 1 else f"winner L{s - 1}"
            plain = [f"{before}.{2 * i - 1}", f"{before}.{2 * i}"]
            drop = [f"loser W{r}.{((i - 1) ^ x) + 1}", f"{before}.{i}"]
            slots[f"L{s}.{i}"] = plain if s % 2 else drop
    challenger = f"winner L{2 * depth - 2}.1" if depth > 1 else "loser W1.1"
    return slots | {"F1": [f"winner W{depth}.1", challenger], "F2": ["loser F1", "winner F1"]}


def group_rounds(size, legs):
    t, slots = size if size % 2 else size - 1, {}
    for leg, u in itertools.product(range(legs), range(t)):
        f = u * (t + 1) // 2 % t
        meetings = [((f + d) % t, (f - d) % t) for d in range(1, (t - 1) // 2 + 1)]
        if size % 2 == 0:
            meetings.append((t, f) if u % 2 else (f, t))
        for sides in meetings:
            numbers = [each + 1 for each in sides][:: -1 if leg % 2 else 1]
            slots[f"G1.{leg * t + u + 1}.{min(numbers)}"] = numbers
    return slots
