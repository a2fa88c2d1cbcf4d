"""A summary as one message."""

from bisect import bisect_right

from mus.web.i18n import languages
from mus.web.publishing.summary import UNPLACED, Summary, SummaryLine

MOST_CHARACTERS = 4000
"""Telegram takes 4,096 in a message."""

_MEDALS = {"1": "🥇", "2": "🥈", "3": "🥉"}


def as_text(summary: Summary) -> str:
    """Write as many of its lines as fit."""
    counts = range(1, summary.line_count + 1)
    fitting = bisect_right(counts, MOST_CHARACTERS, key=lambda n: len(_written(summary.cut_to(n))))
    return _written(summary.cut_to(fitting))


def _written(summary: Summary) -> str:
    colon = languages.colon()
    blocks = [
        [summary.tournament, summary.occasion, summary.title],
        *(
            [section.heading, *(_line(summary, line, colon) for line in section.lines)]
            for section in summary.sections
        ),
        [summary.more, summary.address],
    ]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if any(block)) + "\n"


def _line(summary: Summary, line: SummaryLine, colon: str) -> str:
    match line.names:
        case (first, second):
            meeting = f"{first} {line.figures or '–'} {second}"
            return f"{line.lead}{colon} {meeting}" if line.lead else meeting
        case (name,):
            figures = f" ({line.figures})" if line.figures else ""
            return f"{_place(summary, line.lead)} {name}{figures}"
    return line.lead


def _place(summary: Summary, place: str) -> str:
    if summary.kind in ("podium", "cover") and place in _MEDALS:
        return _MEDALS[place]
    return place if place == UNPLACED else f"{place}."
