from typing import get_type_hints

from mus.rules.ruleset import RuleOptions, Ruleset


def test_every_option_of_a_ruleset_can_be_given():
    assert get_type_hints(RuleOptions) == get_type_hints(Ruleset)
