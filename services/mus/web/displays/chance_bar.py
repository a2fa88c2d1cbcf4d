"""The win chance as a bar shows it."""

from mus.analysis.chance.match import Chance


def percentages(chance: Chance) -> tuple[int, int]:
    """Whole percentages that add up to 100, with 100 and 0 kept for a result."""
    lead = round(round(1000 * (chance[0] - chance[1])) / 20)
    if min(chance) > 0:
        lead = max(-49, min(49, lead))
    return 50 + lead, 50 - lead
