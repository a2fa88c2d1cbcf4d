"""Draw a summary as a PNG, in the pages' colours. It is pure, so a thread may do it."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from mus.web.publishing.previews import COVER_SIZE
from mus.web.publishing.summary import Summary, SummaryLine
from mus.web.publishing.typesetting import TextBox, TextStyle, set_text

PAPER, CARD, LINE, INK, MUTED = "#f5eedd", "#fffcf4", "#d9ccab", "#221d15", "#625845"
BAIZE, ON_BAIZE, OROS, COPAS, BASTOS = "#12392d", "#fbf5e4", "#f0bc42", "#a3231c", "#1e6440"
MEDALS = {"1": OROS, "2": "#cfd3d6", "3": "#dba36e"}

MARGIN, HEAD, FOOT = 40, 250, 90
ROW, PODIUM_ROW = 80, 128
ROWS_A_COLUMN = 28

Row = str | SummaryLine
"""A heading, or a line under one."""


def draw_png(summary: Summary, more: str) -> bytes:
    """`more` says what is left out: it is given, as a thread has no reader to translate for."""
    image = _cover(summary) if summary.kind == "cover" else _listing(summary, more)
    file = BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()


def _cover(summary: Summary) -> Image.Image:
    image = Image.new("RGB", COVER_SIZE, BAIZE)
    canvas, (width, height) = ImageDraw.Draw(image), COVER_SIZE

    def centred(text: str, top: int, room: int, style: TextStyle) -> None:
        set_text(canvas, text, TextBox(80, top, width - 160, room), style._replace(align="m"))

    _linen(canvas, width, 0)
    _linen(canvas, width, height - 18)
    top = 40 if summary.sections else 130
    centred(summary.tournament, top, 200, TextStyle(84, ON_BAIZE, bold=True))
    centred(summary.occasion, top + 205, 80, TextStyle(42, ON_BAIZE))
    for champions in summary.sections:
        centred(champions.heading, 350, 56, TextStyle(38, OROS))
        centred(champions.lines[0].names[0], 410, 160, TextStyle(66, OROS, bold=True))
    if not summary.sections:
        centred(summary.title, top + 290, 70, TextStyle(46, OROS, bold=True))
    return image


def _listing(summary: Summary, more: str) -> Image.Image:
    columns = _columns(list(_rows(summary)), most=3 if summary.kind == "draw" else 4)
    across = 1120 if summary.kind in ("draw", "podium") or len(columns) == 1 else 700
    down = PODIUM_ROW if summary.kind == "podium" else ROW
    width = MARGIN + len(columns) * (across + MARGIN)
    height = max(COVER_SIZE[1], HEAD + 20 + down * max(map(len, columns)) + FOOT)
    image = Image.new("RGB", (width, height), PAPER)
    canvas = ImageDraw.Draw(image)
    _head(canvas, summary, width)
    has_places = any(len(line.names) == 2 and line.lead for line in _lines(summary))
    for at, column in enumerate(columns):
        for number, row in enumerate(column):
            box = TextBox(MARGIN + at * (across + MARGIN), HEAD + 20 + number * down, across, down)
            _row(canvas, row, box, on_podium=summary.kind == "podium", has_places=has_places)
    foot = TextBox(MARGIN, height - FOOT, width - 2 * MARGIN, FOOT)
    set_text(canvas, more, foot._replace(width=300), TextStyle(28, INK, bold=True))
    set_text(canvas, summary.address, _inset(foot, 320, 0), TextStyle(24, MUTED, align="r"))
    return image


def _rows(summary: Summary) -> Iterator[Row]:
    for section in summary.sections:
        yield section.heading
        yield from section.lines


def _lines(summary: Summary) -> Iterator[SummaryLine]:
    return (line for section in summary.sections for line in section.lines)


def _columns(rows: Sequence[Row], most: int) -> list[list[Row]]:
    """Share the rows out evenly. A short section stays whole, and a heading with its first line."""
    count = min(most, -(-len(rows) // ROWS_A_COLUMN)) or 1
    columns, start = [], 0
    for left in range(count, 1, -1):
        end = start + -(-(len(rows) - start) // left)
        near = (at for at in (end, end - 1, end + 1, end - 2, end + 2) if isinstance(rows[at], str))
        end = next(near, end)
        columns.append(list(rows[start:end]))
        start = end
    return [*columns, list(rows[start:])]


def _head(canvas: ImageDraw.ImageDraw, summary: Summary, width: int) -> None:
    canvas.rectangle((0, 0, width, HEAD - 1), BAIZE)
    _linen(canvas, width, HEAD - 18)
    box = TextBox(MARGIN, 24, width - 2 * MARGIN, 120)
    set_text(canvas, summary.tournament, box, TextStyle(64, ON_BAIZE, bold=True))
    under = box._replace(top=144, height=72)
    set_text(canvas, summary.title, under._replace(width=400), TextStyle(44, OROS, bold=True))
    set_text(canvas, summary.occasion, _inset(under, 420, 0), TextStyle(30, ON_BAIZE, align="r"))


def _linen(canvas: ImageDraw.ImageDraw, width: int, top: int) -> None:
    for start, end, colour in ((0, 17, CARD), (0, 2, OROS), (6, 13, COPAS)):
        canvas.rectangle((0, top + start, width, top + end), colour)


def _row(
    canvas: ImageDraw.ImageDraw, row: Row, box: TextBox, *, on_podium: bool, has_places: bool
) -> None:
    if isinstance(row, str):
        lower = box._replace(top=box.top + box.height - 66, height=62)
        set_text(canvas, row, lower, TextStyle(40 if on_podium else 32, COPAS, bold=True))
    elif not row.names:
        set_text(canvas, row.lead, _inset(box, 16, 16), TextStyle(28, MUTED))
    else:
        corners = box.left, box.top + 3, box.left + box.width, box.top + box.height - 3
        canvas.rounded_rectangle(corners, 12, CARD, LINE, 2)
        if on_podium:
            _medallist(canvas, row, box)
        elif len(row.names) == 1:
            _pair(canvas, row, box)
        else:
            _match(canvas, row, _inset(box, 16, 16), 150 if has_places else 0)


def _medallist(canvas: ImageDraw.ImageDraw, line: SummaryLine, box: TextBox) -> None:
    centre = box.left + 64, box.top + box.height / 2
    canvas.circle(centre, 42, MEDALS.get(line.lead, LINE))
    set_text(canvas, line.lead, box._replace(width=128), TextStyle(50, INK, True, "m"))
    size = 48 if line.lead == "1" else 40
    set_text(canvas, line.names[0], _inset(box, 132, 20), TextStyle(size, INK, line.lead == "1"))


def _pair(canvas: ImageDraw.ImageDraw, line: SummaryLine, box: TextBox) -> None:
    figures = 150 if line.figures else 0
    set_text(canvas, line.lead, box._replace(width=80), TextStyle(34, COPAS, True, "m"))
    set_text(canvas, line.names[0], _inset(box, 84, figures + 20), TextStyle(30, INK))
    last = _inset(box, box.width - figures - 16, 16)
    set_text(canvas, line.figures, last, TextStyle(32, INK, True, "r"))


def _match(canvas: ImageDraw.ImageDraw, line: SummaryLine, box: TextBox, lead: int) -> None:
    set_text(canvas, line.lead, box._replace(width=lead), TextStyle(26, COPAS, bold=True))
    rest = _inset(box, lead and lead + 10, 0)
    side = (rest.width - 84) / 2
    set_text(canvas, line.figures or "–", _inset(rest, side, side), TextStyle(32, INK, True, "m"))
    for number, own in enumerate((_inset(rest, 0, side + 84), _inset(rest, side + 84, 0))):
        won = line.winner == number
        style = TextStyle(29, BASTOS if won else INK, won, "l" if number else "r")
        set_text(canvas, line.names[number], own, style)


def _inset(box: TextBox, left: float, right: float) -> TextBox:
    return box._replace(left=box.left + left, width=box.width - left - right)
