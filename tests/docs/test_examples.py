"""The docs' examples are run, so they stay true."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require_program
from tests.support.servers import clean_environment

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "organising.md").read_text()
EVENTS = re.findall(
    r"```json\n(.*?)```\n\nWith (\d+) pairs this is ([\d or]+) matches", GUIDE, re.S
)


def test_the_readmes_tour_prints_what_it_says(server, tmp_path):
    require_program("curl")
    tour = re.search(r"## A tour.*?```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    (tmp_path / ".venv").symlink_to(sys.prefix)
    environment = clean_environment(API=f"{server.url}/api/v1", MUS_DATA=str(server.data))
    done = subprocess.run(
        ["sh", "-ec", tour], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == re.findall(r"^# => (.*)", tour, re.M), done.stderr
    assert done.returncode == 0


@pytest.mark.parametrize("event", range(3))
def test_each_event_of_the_organisers_guide_plays_out_as_it_says(local, event):
    settings, pairs, matches = EVENTS[event]
    cup = local.tournament(int(pairs), **json.loads(settings))
    while cup.play_out().read()["status"] != "finished":
        local.post(f"{cup.path}/advance")
    assert str(len(cup.matches())) in matches.split(" or ")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
