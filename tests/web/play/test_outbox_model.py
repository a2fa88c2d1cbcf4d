"""Pads tally one match over a bad network, at random, and a model checks every tap's fate.

The model is a list of the taps that stand. It learns that a tap counted only from the match's
`seq`, and what the tap was meant for only from what its phone showed.
"""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.web.play.phones import ScriptedPhone, node

SEEDS, STEPS, TARGET = range(8), 130, 20


@dataclass(eq=False)
class MadeTap:
    phone: ScriptedPhone
    command: dict
    game: int
    takes_back: "MadeTap | None" = None
    counted: bool = False
    shown_as_held: bool = False


def score_of(standing):
    """The game in play and its stones, and the game into which each tap falls."""
    game, stones, games = 1, [0, 0], []
    for tap in standing:
        games.append(game)
        stones[tap.command["side"]] += tap.command.get("stones", TARGET)
        if max(stones) >= TARGET:
            game, stones = game + 1, [0, 0]
    return game, stones, games


class BadEvening:
    def __init__(self, seed, order, site, local):
        self.random, self.local, self.clock = random.Random(seed), local, local.service.clock
        match = local.friendly("tally", target=TARGET, games_to_win=9)
        self.path = f"/matches/{match['id']}"
        self.phones = [ScriptedPhone(order, site, self.clock, match) for _ in range(2 + seed % 2)]
        self.seq = local.get(self.path)["seq"]
        self.made, self.named, self.standing, self.strays = {}, {}, [], []
        self.happened = Counter()

    def step(self):
        weights = {
            self.take_stones: 10,
            self.win_game: 1,
            self.undo: 4,
            self.get_through: 22,
            self.drop_request: 3,
            self.lose_reply: 4,
            self.arrive_late: 2,
            self.answer_question: 10,
            self.reload: 2,
            ScriptedPhone.refresh: 9,
        }
        [action] = self.random.choices(list(weights), list(weights.values()))
        self.clock.advance(milliseconds=self.random.choice((50, 500, 3000)))
        action(self.random.choice(self.phones))
        self.read_trays()

    def take_stones(self, phone):
        side, stones = self.random.randrange(2), self.random.choice((1, 2, 5))
        self.tap(phone, {"type": "stones", "side": side, "stones": stones})

    def win_game(self, phone):
        self.tap(phone, {"type": "win_game", "side": self.random.randrange(2)})

    def undo(self, phone):
        if shown := phone.picture["taps"]:
            last = shown[-1]
            meant = self.made.get(last.get("key")) or self.named[last["undoes"]]
            self.tap(phone, {"type": "undo"}, meant)

    def tap(self, phone, command, takes_back=None):
        made = MadeTap(phone, command, phone.picture["game"], takes_back)
        self.made[phone.tap(command)] = made

    def get_through(self, phone):
        if request := self.next_request(phone):
            phone.do("reply", reply=self.deliver(phone, request))

    def drop_request(self, phone):
        if request := self.next_request(phone):
            self.strays.append((phone, request))
            phone.do("reply", reply=None)

    def lose_reply(self, phone):
        if request := self.next_request(phone):
            self.happened["lost reply"] += self.deliver(phone, request)["ok"]
            phone.do("reply", reply=None)

    def arrive_late(self, _):
        """A request that its phone gave up on, and has sent again or will, reaches the server."""
        if self.strays:
            phone, request = self.strays.pop(0)
            if not self.made[request["key"]].shown_as_held and self.is_known(request["key"]):
                self.deliver(phone, request)

    def is_known(self, key):
        return self.made[key].counted or any(t["key"] == key for t in self.made[key].phone.kept)

    def reload(self, phone):
        if phone.request and self.random.random() < 0.5:
            self.deliver(phone, phone.request)
        self.happened["reload with taps waiting"] += bool(phone.kept)
        phone.reload()

    def answer_question(self, phone):
        if not (tap := phone.refused):
            return
        question = tap["refusal"].get("question")
        choice = self.random.choice(["skip", "skip", "drop", *["count"] * 3 * bool(question)])
        if (question, choice) == ("game", "count"):
            self.made[tap["key"]].game = tap["refusal"]["game"]
        self.happened[f"{question}: {choice}"] += 1
        dropped = [each["key"] for each in phone.kept if each.get("held") == tap["key"]]
        phone.do("choose", key=tap["key"], choice=choice)
        # Whatever goes out again must be counted, or held again.
        for key in dropped * (choice != "drop") + [tap["key"]] * (choice == "count"):
            self.made[key].shown_as_held = False

    def next_request(self, phone):
        phone.do("wake")
        return phone.request

    def deliver(self, phone, request):
        reply = phone.deliver(request)
        match = self.local.get(self.path, token=self.local.admin)
        if match["seq"] != self.seq:
            self.seq = match["seq"]
            self.count(self.made[request["key"]], match["guards"]["undoes"])
        made = self.made[request["key"]]
        assert reply["ok"] == made.counted
        assert made.takes_back not in self.standing[-1:], "an undo of the last tap was refused"
        game, stones, games = score_of(self.standing)
        assert (match["guards"]["game"], match["stones"]) == (game, stones)
        assert games == [tap.game for tap in self.standing], "a tap is in another game"
        return reply

    def count(self, tap, name):
        assert not tap.counted, "a tap counted twice"
        tap.counted = True
        if tap.takes_back:
            self.happened["undo under later stones"] += tap.takes_back is not self.standing[-1]
            self.standing.remove(tap.takes_back)
        else:
            self.standing.append(tap)
            self.named[name] = tap

    def read_trays(self):
        for phone in self.phones:
            refused = {tap["key"] for tap in phone.kept if tap.get("refusal")}
            for tap in phone.kept:
                if tap["key"] in refused or tap.get("held") in refused:
                    self.made[tap["key"]].shown_as_held = True

    def regain_contact(self):
        for phone in self.phones:
            while self.next_request(phone):
                self.get_through(phone)
                self.read_trays()

    def lost_taps(self):
        """Neither counted nor shown as held, nor taken back by their maker before they counted."""
        undos = [tap for tap in self.made.values() if tap.takes_back]
        cancelled = {
            tap
            for undo in undos
            if undo.phone is undo.takes_back.phone and not undo.takes_back.counted
            for tap in (undo, undo.takes_back)
        }
        settled = (tap for tap in self.made.values() if tap.counted or tap.shown_as_held)
        return set(self.made.values()) - set(settled) - cancelled


@pytest.fixture(scope="module")
def order():
    with node() as order:
        yield order


def test_every_tap_counts_once_in_its_own_game_or_is_visibly_held(order, site, local, clock):
    clock.stop()
    happened = Counter()
    for seed in SEEDS:
        print("seed", seed)
        evening = BadEvening(seed, order, site, local)
        for _ in range(STEPS):
            evening.step()
        evening.regain_contact()
        assert evening.lost_taps() == set()
        for phone in evening.phones:
            assert all(evening.made[tap["key"]].shown_as_held for tap in phone.kept)
            while phone.refused:
                phone.do("choose", key=phone.refused["key"], choice="drop")
            assert phone.kept == []
            phone.refresh()
            shown = phone.picture["game"], phone.picture["stones"]
            assert shown == score_of(evening.standing)[:2]
        happened += evening.happened
    assert set(happened) >= {
        "lost reply",
        "reload with taps waiting",
        "undo under later stones",
        *(
            f"{question}: {choice}"
            for question in ("game", "twice")
            for choice in ("count", "skip")
        ),
    }
