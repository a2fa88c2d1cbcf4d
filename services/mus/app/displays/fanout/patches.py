"""Write a page as pieces of its last version. `difflib` takes too long on repetitive markup."""

from collections import Counter
from collections.abc import Sequence

Piece = str | list[int]
"""A new line, or `[start, end]`: a slice of the old lines."""


def patch_between(old: Sequence[str], new: Sequence[str]) -> list[Piece]:
    """Walk both versions in step, and find the place again at each line that `old` has once."""
    counts = Counter(old)
    landmarks = {line: place for place, line in enumerate(old) if counts[line] == 1}
    pieces: list[Piece] = []
    place = 0
    for line in new:
        place = landmarks.get(line, place)
        if place >= len(old) or old[place] != line:
            pieces.append(line)
        elif pieces and isinstance(run := pieces[-1], list) and run[1] == place:
            run[1] += 1
        else:
            pieces.append([place, place + 1])
        place += 1
    return pieces
