"""The launcher's error, and finding its cause in a program's output."""

import click


class LaunchError(click.ClickException):
    """A failure to start, shown as one line with exit status 1."""


def last_words(output: str) -> str:
    """The line of a program's output most likely to say why it gave up."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    grave = [line for line in lines if any(word in line for word in ("FATAL", "PANIC", "error:"))]
    return (grave or lines or ["it gave no reason"])[-1]
