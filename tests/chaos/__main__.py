"""`make chaos`: play tournaments on a scratch server while its parts are killed."""

import secrets
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import click

from tests.chaos.checks import CHECKS
from tests.chaos.evening import chaos_server, play_through, schedule
from tests.chaos.machine import has_small_disks


@click.command(context_settings={"show_default": True})
@click.option("--faults", "count", type=click.IntRange(1), default=120)
@click.option("--seed", type=int, help="Repeats the order of the faults, but not their timing.")
def main(count, seed):
    """Play tournaments while servers are killed, and check that nothing is lost."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, began = Path(tempfile.mkdtemp(prefix="mus-chaos-")), time.monotonic()
    click.echo(f"Seed {seed}. The logs are in {folder} until the run has passed.")
    if not has_small_disks():
        click.echo("No disk is filled: that needs Linux, and the right to run `unshare --mount`.")
    faults = schedule(count, seed)
    with chaos_server(folder / "data") as server:
        with click.progressbar(faults, label="Faults", show_pos=True) as bar:
            evening = play_through(server, bar, seed)
        _report(evening, faults, time.monotonic() - began)
        passed = [_passes(check, evening) for check in CHECKS]
        if not all(passed):
            raise SystemExit(1)
    shutil.rmtree(folder)


def _report(evening, faults, seconds):
    click.echo(f"\n{len(faults)} faults in {seconds:.0f} s")
    for name, times in sorted(Counter(fault.__name__ for fault in faults).items()):
        click.echo(f"{times:6}  {name.replace('_', ' ')}")
    retried = sum(write.attempts > 1 for write in evening.acknowledged)
    click.echo(
        f"\n{len(evening.tournaments)} tournaments, {len(evening.played)} matches,"
        f" {len(evening.acknowledged):,} acknowledged writes, {retried:,} of them after a retry"
    )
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
