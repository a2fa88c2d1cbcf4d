"""`python -m tests.association.ratings.study` prints the figures of docs/ratings.md."""

from collections import defaultdict
from math import log
from statistics import fmean, stdev

from mus.association.ratings.fitting import USUAL
from mus.association.ratings.skills import Population, chance_of, newcomer
from mus.association.ratings.table import RatingTable
from tests.association.ratings.clubs import Kind, SimulatedClub

SPREADS = {"none": 0, "little": 0.12, "some": 0.35, "much": 0.8}
CLUBS = {
    "40 people, 58 matches each": {},
    "12 people": {"people": 12, "attendance": 0.8},
    "200 people": {"people": 200, "attendance": 0.3},
    "10 matches each": {"evenings": 5, "years": 0.5},
    "190 matches each": {"people": 24, "evenings": 100, "years": 5},
    "New partners each evening": {"loyalty": 0},
    "Fixed partners": {"loyalty": 1},
    "Drifting skill": {"drift": 0.7, "years": 4},
    "Half are new each year": {"turnover": 0.5},
    "Swiss draws, a few stars": {"swiss": True, "skewed": True},
}
ELO_STEPS = (0, 1, 2, 4, 6, 9, 13, 18, 24, 32, 44, 60, 80, 110)
FIXED = {"narrow": USUAL, "wide": Population(0.8, USUAL.drift)}
SEEDS = {"12 people": 500, "10 matches each": 2000}
"""Small clubs differ more from each other. So many keep the error near a tenth of the aim."""

USUAL_SEEDS = 20
TUNING_SEEDS_FROM = 100_000
MOST_TUNING_SEEDS = 200


def log_loss(club, chance):
    """Over the later matches, each weighed by its true odds, which takes out their own luck."""
    forecasts = ((true, chance(win.winners, win.losers)) for win, true in club.later)
    return -fmean(true * log(said) + (1 - true) * log(1 - said) for true, said in forecasts)


def elo(club, step):
    """A pair is rated as the mean of its two, and each moves by the whole step."""
    ratings = defaultdict(float)

    def chance(first, second):
        lead = ratings[first[0]] + ratings[first[1]] - ratings[second[0]] - ratings[second[1]]
        return 1 / (1 + 10 ** (-lead / 800))

    for win in club.earlier:
        change = step * (1 - chance(win.winners, win.losers))
        for winner, loser in zip(win.winners, win.losers, strict=True):
            ratings[winner] += change
            ratings[loser] -= change
    return chance


def tuned_step(kind, seeds):
    clubs = [SimulatedClub(kind, TUNING_SEEDS_FROM + seed) for seed in range(seeds)]
    return min(ELO_STEPS, key=lambda step: fmean(log_loss(it, elo(it, step)) for it in clubs))


def forecaster(table):
    def skill(person):
        return table.skills.get(person) or newcomer(person, table.population.spread)

    return lambda first, second: chance_of([skill(person) for person in (*first, *second)])


def errors(club, table):
    """How many uncertainties each rating is from the truth. Only differences can be known."""
    rated = [(table.skills[p], true) for p, true in club.skills_then.items() if p in table.skills]
    offset = fmean(skill.mean - true for skill, true in rated)
    return [abs(skill.mean - true - offset) / skill.variance**0.5 for skill, true in rated]


def rated_clubs(kind, seeds, population=None):
    clubs = (SimulatedClub(kind, seed) for seed in range(seeds))
    return [(club, RatingTable(club.earlier, population)) for club in clubs]


def losses(rated):
    return [log_loss(club, forecaster(table)) for club, table in rated]


def elo_losses(kind, rated):
    step = tuned_step(kind, min(len(rated), MOST_TUNING_SEEDS))
    return [log_loss(club, elo(club, step)) for club, _ in rated]


def coverage(rated):
    """How often the truth is within one uncertainty of the rating, and within two."""
    missed = [error for club, table in rated for error in errors(club, table)]
    return [fmean(error <= width for error in missed) for width in (1, 2)]


def figures(kind, seeds):
    rated = rated_clubs(kind, seeds)
    each, elos = losses(rated), elo_losses(kind, rated)
    gaps = [ours - theirs for ours, theirs in zip(each, elos, strict=True)]
    difference = f"{fmean(gaps):+.4f} ± {stdev(gaps) / seeds**0.5:.4f}"
    yield from (f"{fmean(each):.4f}", f"{fmean(elos):.4f}", difference, f"{max(each):.3f}")
    yield from (f"{fmean(losses(rated_clubs(kind, seeds, it))):.3f}" for it in FIXED.values())
    yield from (f"{share:.0%}" for share in coverage(rated))


def main():
    print("| club | skill | Mus | Elo | difference | worst club | narrow | wide | ±1 | ±2 |")
    print("|---" * 10 + "|")
    for name, options in CLUBS.items():
        for skill, spread in SPREADS.items():
            cells = figures(Kind(spread, **options), SEEDS.get(name, USUAL_SEEDS))
            print("|", " | ".join((name, skill, *cells)), "|", flush=True)


if __name__ == "__main__":
    main()
