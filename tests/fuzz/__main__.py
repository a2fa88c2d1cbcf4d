"""`make fuzz`: feed each parser spoilt files, and report those that crash it or take too long."""

import signal
import sys
import time
import traceback
from pathlib import Path
from random import Random

import click

from tests.fuzz.targets import TARGETS


class OutOfTime(BaseException):
    """Not an `Exception`, which a parser might take for a damaged file."""


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=20.0, show_default=True, help="CPU time for each parser.")
@click.option("--slow", default=2.0, show_default=True, help="CPU time that one file may take.")
@click.option("--seed", default=1, show_default=True)
@click.option("--keep", type=Path, default=".data/fuzz", show_default=True, help="For findings.")
def main(names, seconds, slow, seed, keep):
    signal.signal(signal.SIGPROF, _interrupt)
    found = 0
    for name in names or TARGETS:
        for fault, data in fuzz(name, Random(seed), seconds, slow).items():
            found += 1
            keep.mkdir(parents=True, exist_ok=True)
            (path := keep / f"{name}-{seed}-{found}").write_bytes(data)
            click.echo(f"  {fault}: {path}")
    sys.exit(1 if found else 0)


def fuzz(name, random, seconds, slow):
    """Give the first file that showed each fault."""
    target, findings, times = TARGETS[name], {}, []
    samples, ends = target.samples(), time.process_time() + seconds
    while time.process_time() < ends:
        change = random.choice(target.changes)
        data, started = change(random.choice(samples), random), time.process_time()
        if fault := fault_of(target, data, slow):
            findings.setdefault(fault, data)
        times.append(time.process_time() - started)
    click.echo(f"{name}: {len(times):,} files, slowest {max(times):.2f} s, {len(findings)} faults")
    return findings


def fault_of(target, data, slow):
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, slow)
            target.read(data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except target.refusal:
        return None
    except (Exception, OutOfTime) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "/mus/" in frame.filename][-1:] or frames[-1:]
        return f"{type(error).__name__} in {Path(last[0].filename).name}:{last[0].lineno}"
    return None


def _interrupt(*_):
    raise OutOfTime


if __name__ == "__main__":
    main()
