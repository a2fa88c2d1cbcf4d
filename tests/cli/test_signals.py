"""Ctrl-C under `make demo` reaches the server twice: from the terminal, and as make's SIGTERM."""

import subprocess
import sys

TWO_AT_ONCE = """
import os, signal
from mus.cli.launcher.signals import until_stopped

both = signal.SIGINT, signal.SIGTERM
with until_stopped():
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, both)
        for number in both:
            os.kill(os.getpid(), number)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, both)
        print("not stopped")
    finally:
        os.kill(os.getpid(), signal.SIGINT)
        print("tidied")
"""


def test_two_stop_signals_at_once_end_the_block_quietly():
    ran = subprocess.run(
        [sys.executable, "-c", TWO_AT_ONCE], capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "tidied\n", "")
