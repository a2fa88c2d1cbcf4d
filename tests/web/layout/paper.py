"""Print a page to PDF, and read back where each of its boxes and words ended up."""

import re
import subprocess
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from tests.support.programs import require_program

MM = 72 / 25.4
MARGIN = 12 * MM
SLACK = 1.5
BOXES = """.slot, .standings > tbody, table:not(.standings) > tbody > tr, .table-sign, .slip,
.final > li, .receipt, .follow, .poster"""

# Tiny words in two corners of each box say where it was printed, and take no room.
_MARK = """(boxes) => boxes.map((box, number) => {
  const code = box.querySelector(".slot-tag")?.firstChild.data.trim();
  const label = code ?? box.textContent.trim().replace(/\\s+/g, " ").slice(0, 50);
  box.style.position = "relative";
  for (const [word, corner] of [["A", "top: 1px; left: 1px"], ["Z", "bottom: 1px; right: 1px"]]) {
    const mark = document.createElement("span");
    mark.textContent = `@${word}${number}@`;
    mark.style.cssText = `position: absolute; ${corner}; margin: 0; font: 2px/1 monospace`;
    (box.querySelector("td, th") ?? box).append(mark);
  }
  return { label, leads: box.closest(".column:not(.last)") !== null };
})"""
_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


class Box(NamedTuple):
    label: str
    page: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self):
        return (self.top + self.bottom) / 2

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return self.page == other.page and min(across, down) > SLACK


class Printed:
    """A PDF's pages, words and boxes. `leading` are the slots from which a line is drawn."""

    def __init__(self, page, path):
        marked = page.locator(BOXES).evaluate_all(_MARK)
        page.pdf(path=path, prefer_css_page_size=True, print_background=True)
        command = [require_program("pdftotext"), "-bbox", path, "-"]
        found = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self.sizes, self.words, corners = [], [], {}
        for number, sheet in enumerate(found.split("<page ")[1:], 1):
            self.sizes.append([float(size) for size in re.findall(r'"(.*?)"', sheet, re.S)[:2]])
            for *edges, text in _WORD.findall(sheet):
                word = Box(text, number, *map(float, edges))
                if marks := re.findall(r"@(\w+)@", text):
                    corners |= dict.fromkeys(marks, word)
                else:
                    self.words.append(word)
        self.boxes, self.broken = [], []
        for number, box in enumerate(marked):
            first, last = corners.get(f"A{number}"), corners.get(f"Z{number}")
            if first and last and first.page == last.page:
                self.boxes.append(Box(box["label"], *first[1:4], last.right, last.bottom))
            else:
                self.broken.append(box["label"])
        self.leading = {box["label"] for box in marked if box["leads"]}
        # A browser shrinks every page if anything is too wide for one.
        self.scale = min((c.right - c.left) / len(c.label) for c in corners.values()) / 0.9

    def faults(self):
        yield from (f"“{label}” is split or lost" for label in self.broken)
        if self.scale < 0.95:
            yield f"it is shrunk to {self.scale:.0%}"
        for number, (width, height) in enumerate(self.sizes, 1):
            if sorted(round(side / MM) for side in (width, height)) != [210, 297]:
                yield f"page {number} is not A4"
            boxes = [box for box in self.boxes if box.page == number]
            words = [_inked(word) for word in self.words if word.page == number]
            if not boxes:
                yield f"page {number} is empty"
            for each in boxes + words:
                edges = (each.left, each.top, width - each.right, height - each.bottom)
                if min(edges) < MARGIN - SLACK:
                    yield f"“{each.label}” is in the margin of page {number}"
            for a, b in (*combinations(boxes, 2), *_neighbours(words)):
                if a.overlaps(b):
                    yield f"“{a.label}” overlaps “{b.label}” on page {number}"


def _inked(word):
    """A word's box is taller than its letters."""
    quarter = (word.bottom - word.top) / 4
    return word._replace(top=word.top + quarter, bottom=word.bottom - quarter)


def _neighbours(words):
    """The pairs of words that are at about the same height."""
    bands = defaultdict(list)
    for word in words:
        for band in range(int(word.top) // 8, int(word.bottom) // 8 + 1):
            bands[band].append(word)
    return {pair for band in bands.values() for pair in combinations(band, 2)}
