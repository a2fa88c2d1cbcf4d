"""One name means one thing, so that a search for a class finds one."""

import ast
from collections import defaultdict
from pathlib import Path

import mus

# Their names are stored or public, and each decider has its own.
DECIDERS_WORDS = ("commands.py", "events.py")


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in {path for root in mus.__path__ for path in Path(root).rglob("*.py")}:
        if path.name in DECIDERS_WORDS and path.parent.name in ("rules", "tournament"):
            continue
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path))
    assert len(places) > 100
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
