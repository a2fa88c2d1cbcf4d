from random import Random

import pytest

from mus.tournament.persistent import Map


def test_every_version_of_a_map_stays_equal_to_a_dict_changed_in_the_same_way():
    random, keys = Random(1), [*range(150), *map(str, range(150))]
    versions = [(Map(), {})]
    for value in range(1000):
        (ours, model), key = random.choice(versions[-3:]), random.choice(keys)
        if key in model and random.random() < 0.5:
            versions.append((ours.delete(key), {k: v for k, v in model.items() if k != key}))
        else:
            versions.append((ours.set(key, value), model | {key: value}))

    for ours, model in versions[::10]:
        assert (dict(ours), dict(ours.items()), len(ours)) == (model, model, len(model))
        assert sorted(ours.values()) == sorted(model.values())
        assert [(key in ours, ours.get(key)) for key in keys] == [
            (key in model, model.get(key)) for key in keys
        ]


def test_maps_are_equal_however_they_came_about():
    assert Map().update({"a": 1, "b": 2}).delete("a") == Map().set("b", 2) != Map()


def test_a_missing_key_cannot_be_deleted():
    with pytest.raises(KeyError):
        Map().set("a", 1).delete("b")
