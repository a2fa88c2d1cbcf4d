"""Merges, splits and answers, in any order, can be undone back to where they began."""

from contextlib import suppress
from functools import reduce
from random import Random

import pytest

from mus.association import commands as c
from mus.association.decider import decide, evolve
from mus.rules.refusal import Refusal

PLAYERS = [f"t{cup}-j{seat}" for cup in range(4) for seat in range(4)]


def after(state, *commands):
    for command in commands:
        state = reduce(evolve, decide(state, command), state)
    return state


def club():
    arrivals = (c.Arrival(it, "text:", f"ane {n % 6}") for n, it in enumerate(PLAYERS))
    return after(
        None,
        c.FoundAssociation("a", "text:"),
        *(c.TakeIn(f"t{cup}") for cup in range(4)),
        c.RecognisePlayers(tuple(arrivals), {}),
    )


def groups(state):
    return {name: person.players for name, person in state.people.items() if person.players}


def any_change(state, random):
    one, other = random.choices(sorted(groups(state)), k=2)
    return random.choice(
        [
            c.MergePeople(one, other),
            c.SplitPerson(one, (random.choice(sorted(state.people[one].players)),)),
            c.IdentifyPlayer(random.choice(PLAYERS), "text:", random.choice([one, None])),
            c.UndoRegrouping(random.randint(1, len(state.regroupings) + 1)),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_undoing_from_the_newest_gives_back_the_first_links(seed):
    random, state = Random(seed), club()
    first = state
    assert len(groups(first)) == 6
    for _ in range(12):
        with suppress(Refusal):
            state = after(state, any_change(state, random))
        owners = {player: person for person, own in groups(state).items() for player in own}
        assert owners == {player: state.link(player).person for player in PLAYERS}
        assert all(state.survivor(person) == person for person in groups(state))
    for each in reversed(state.regroupings):
        state = state if each.undone else after(state, c.UndoRegrouping(each.number))
    assert [state.link(each) for each in PLAYERS] == [first.link(each) for each in PLAYERS]


def test_a_tournament_that_leaves_takes_its_links():
    state = after(club(), c.ReleaseTournament("t0"), c.TakeIn("t0"))
    assert set().union(*groups(state).values()) == set(PLAYERS[4:])


def test_many_players_are_linked_by_short_events():
    arrivals = tuple(c.Arrival(f"t0-k{n}", "text:", f"bo {n}") for n in range(250))
    events = decide(club(), c.RecognisePlayers(arrivals, {}))
    assert [len(event.links) for event in events] == [100, 100, 50]
    assert len(groups(reduce(evolve, events, club()))) == 256
