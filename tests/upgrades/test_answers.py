import pytest

from tests.upgrades.answers import assert_as_then

MATCH = {"winner": 0, "chance": [0.6, 0.4]}


@pytest.mark.parametrize(
    ("path", "now"),
    [
        ("/matches/m", MATCH | {"chance": [1, 0], "added": "later"}),
        ("/matches/m/analysis", MATCH | {"winner": 1}),
    ],
)
def test_a_model_may_be_fitted_again(path, now):
    assert_as_then(path, now, MATCH)


@pytest.mark.parametrize(
    ("path", "now"),
    [
        ("/matches/m", MATCH | {"winner": 1}),
        ("/matches/m", MATCH | {"chance": None}),
        ("/matches/m", MATCH | {"chance": ["0.6", "0.4"]}),
        ("/matches/m/analysis", {"winner": 0}),
    ],
)
def test_no_fact_and_no_shape_may_change(path, now):
    with pytest.raises(AssertionError):
        assert_as_then(path, now, MATCH)
