"""`make chaos`: play tournaments on a scratch server while its parts are killed."""

import secrets
import shutil
import tempfile
import time
from collections import Counter
from itertools import takewhile
from pathlib import Path
from statistics import median

import click

from tests.chaos.checks import CHECKS, CHECKS_OF_A_LONG_RUN, LONG_RUN
from tests.chaos.evening import chaos_server, play_through, running_peer, schedule
from tests.chaos.kinds import KINDS
from tests.chaos.machine import has_small_disks


@click.command(context_settings={"show_default": True})
@click.option("--faults", "count", type=click.IntRange(1), default=120)
@click.option("--seed", type=int, help="Repeats the order of the faults, but not their timing.")
@click.option(
    "--minutes", type=float, default=float("inf"), help="Begins no fault after this long."
)
def main(count, seed, minutes):
    """Play tournaments while servers are killed, and check that nothing is lost."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, began = Path(tempfile.mkdtemp(prefix="mus-chaos-")), time.monotonic()
    click.echo(f"Seed {seed}. The logs are in {folder} until the run has passed.")
    if not has_small_disks():
        click.echo("No disk is filled: that needs Linux, and the right to run `unshare --mount`.")
    faults = schedule(count, seed)
    with chaos_server(folder / "data") as server, running_peer(folder / "peer") as peer:
        with click.progressbar(faults, label="Faults", show_pos=True) as bar:
            in_time = takewhile(lambda _: time.monotonic() - began < 60 * minutes, bar)
            evening = play_through(server, in_time, seed, peer)
        _report_faults(evening, count, time.monotonic() - began)
        _report_writes(evening)
        _report_timings(evening)
        checks = CHECKS_OF_A_LONG_RUN if count >= LONG_RUN else CHECKS
        passed = [_passes(check, evening) for check in checks]
        click.echo(f"\n{time.monotonic() - began:.0f} s in all")
        if not all(passed):
            raise SystemExit(1)
    shutil.rmtree(folder)


def _report_faults(evening, asked, seconds):
    made = sum(map(len, evening.faults.values()))
    click.echo(f"\n{made} of {asked} faults in {seconds:.0f} s")
    click.echo(f"\n{'':52}{'faults':>8}{'seconds':>8}")
    for name, taken in sorted(evening.faults.items()):
        click.echo(f"{name.replace('_', ' '):52}{len(taken):8}{sum(taken):8.0f}")


def _report_writes(evening):
    retried = sum(write.attempts > 1 for write in evening.acknowledged)
    click.echo(
        f"\nIn the halls: {len(evening.tournaments)} tournaments, {len(evening.played)} matches,"
        f" {len(evening.acknowledged):,} acknowledged writes, {retried:,} of them after a retry"
    )
    made = Counter(deed.kind for deed in evening.deeds)
    struck = Counter(deed.kind for deed in evening.deeds if deed.struck)
    click.echo(f"\n{'writes of the clerks, each sent twice':46}{'acknowledged':>14}{'struck':>8}")
    for kind in KINDS:
        click.echo(f"{kind:52}{made[kind]:8}{struck[kind]:8}")
    click.echo(f"{f'all {len(KINDS)} kinds':52}{made.total():8}{struck.total():8}")


def _report_timings(evening):
    click.echo(f"\n{'milliseconds':52}{'samples':>8}{'median':>8}{'most':>8}")
    for what, taken in sorted(evening.timings.items()):
        click.echo(f"{what:52}{len(taken):8}{median(taken) * 1000:8.0f}{max(taken) * 1000:8.0f}")
    click.echo()


def _passes(check, evening):
    findings = list(check(evening))
    click.echo(f"{'FAILED' if findings else 'ok':8}{check.__name__.replace('_', ' ')}")
    for finding in findings[:10]:
        click.echo(f"        {finding}")
    return not findings


main()
