"""An export that names a version unknown to this release is not called forged."""

import pytest

from mus.audit.faults import Fault
from mus.audit.verifier import verify
from tests.audit.forging import edit, find, parsed, rechain, written
from tests.upgrades.frozen import export_of

SWISS_99 = {"options": {"format": "swiss"}, "format_version": 99}


@pytest.mark.parametrize(
    ("suffix", "event", "change", "what"),
    [
        ("", "tournament_created", {"history_version": 99}, "the history"),
        ("", "stage_drawn", {"method": SWISS_99}, "swiss"),
        ("-m1", "match_opened", {"engine": 99}, "the rules engine"),
    ],
)
def test_an_unknown_version_asks_for_a_newer_release(suffix, event, change, what):
    lines = parsed("\n".join(export_of("finished", "swiss")))
    stream = lines[0]["scope"] + suffix
    edit(find(lines, stream, event), **change)
    rechain(lines, stream)
    with pytest.raises(Fault, match=f"cannot be checked: version 99 of {what} needs a newer"):
        verify(written(lines).decode().splitlines())
