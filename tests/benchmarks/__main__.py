"""`make bench`, or `make bench ARGS="moves reads"` for some rows. See docs/performance.md."""

import sys
from contextlib import nullcontext

from tests.benchmarks import (
    analysis,
    browsers,
    checking,
    displays,
    fan_out,
    federation,
    footprint,
    hall,
    history,
    in_process,
    league,
    odds,
    over_http,
    read_models,
    swiss_draw,
    win_chance,
)
from tests.benchmarks.bench import running_bench

ON_ONE_SERVER = {
    "moves": over_http.move_rate,
    "store": in_process.event_store,
    "reads": over_http.read_rate,
    "results": over_http.result_latency,
    "projection": read_models.results_in_a_league,
    "long": over_http.long_match,
    "chance": win_chance.share_of_a_move,
    "odds": odds.hand_odds,
}
WITH_THEIR_OWN = {
    "draw": swiss_draw.swiss_draw,
    "seeding": read_models.seeding,
    "streams": fan_out.move_to_display,
    "hall": hall.full_hall,
    "browsers": browsers.clients_beside_chromium,
    "displays": displays.tap_to_display,
    "stored": history.stored_events,
    "audit": history.verify_and_rebuild,
    "analysis": analysis.worker_analysis,
    "checking": checking.play_beside_a_check,
    "league": league.large_league,
    "evening": footprint.evening,
    "federation": federation.federation,
}


def run(benchmarks, wanted, surroundings):
    if chosen := [measure for name, measure in benchmarks.items() if not wanted or name in wanted]:
        with surroundings() as bench:
            for measure in chosen:
                for row in measure(bench):
                    print(row, flush=True)


if __name__ == "__main__":
    known = ON_ONE_SERVER | WITH_THEIR_OWN
    if set(sys.argv[1:]) - known.keys():
        sys.exit(f"Choose from: {' '.join(known)}")
    print(f"{'work':<58}{'Mus':>9}{'baseline':>9}{'ratio':>14}  reach")
    run(ON_ONE_SERVER, sys.argv[1:], running_bench)
    run(WITH_THEIR_OWN, sys.argv[1:], nullcontext)
