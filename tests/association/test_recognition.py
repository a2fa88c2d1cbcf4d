"""Which names are linked without asking, and which are put to the secretary."""

import pytest

from mus.association.names import NameIndex, spelling_of
from mus.association.recognition import Doubt, judge

KNOWN = ["María Jesús Goñi", "Jon Etxeberria", "Åsa Lind-Berg", "Iñaki O'Shea", "Ane del Río"]


def verdict(name, known=KNOWN, taken=()):
    index = NameIndex((each, [spelling_of(each)]) for each in known)
    return judge(index, spelling_of(name), taken)


@pytest.mark.parametrize(
    ("typed", "person"),
    [
        ("MARIA  JESUS goni", "María Jesús Goñi"),
        ("MaríaJesús Goñi", "María Jesús Goñi"),
        ("Asa Lind Berg", "Åsa Lind-Berg"),
        ("Inaki O’Shea", "Iñaki O'Shea"),
    ],
)
def test_case_accents_and_spacing_make_no_difference(typed, person):
    assert verdict(typed) == person


@pytest.mark.parametrize(
    ("typed", "person"),
    [
        ("Mª Jesús Goñi", "María Jesús Goñi"),
        ("M. Jesús Goñi", "María Jesús Goñi"),
        ("María Goñi", "María Jesús Goñi"),
        ("Jon Echeverría", "Jon Etxeberria"),
        ("Jon Etxebarria", "Jon Etxeberria"),
        ("Jno Etxeberria", "Jon Etxeberria"),
        ("Ion Etxeberria", "Jon Etxeberria"),
        ("Etxeberria, Jon", "Jon Etxeberria"),
        ("Jon Etxeberria Zubiri", "Jon Etxeberria"),
        ("Jon E.", "Jon Etxeberria"),
        ("Ane Río", "Ane del Río"),
    ],
)
def test_a_near_miss_is_a_doubt(typed, person):
    assert verdict(typed) == Doubt("near_miss", frozenset([person]))


@pytest.mark.parametrize(
    "typed", ["Ane Etxeberria", "Jon Arana", "Ane del Pozo", "José Jesús Goñi", "李 明", "Pair 2"]
)
def test_a_full_name_like_no_other_is_somebody_new(typed):
    assert verdict(typed, [*KNOWN, "Pair 1"]) is None


def test_a_lone_name_is_a_doubt_even_if_only_one_person_has_it():
    assert verdict("Jon") == Doubt("lone_name", frozenset(["Jon Etxeberria"]))
    assert verdict("Jon", ["Jon"]) == Doubt("lone_name", frozenset(["Jon"]))
    assert verdict("?!") == Doubt("lone_name", frozenset())


def test_a_namesake_is_a_doubt():
    both = ["Jon Arana", "JON ARANA"]
    assert verdict("Jon Arana", both) == Doubt("namesake", frozenset(both))
    assert verdict("Jon Arana", both[:1], taken=both) == Doubt("namesake", frozenset(both[:1]))
