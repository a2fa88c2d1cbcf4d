"""Files of results, and what is read from them."""

from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from mus.app.associations.past.reading import ResultChoices, read_results
from mus.rules.refusal import Refusal

TODAY = date(2025, 6, 1)
PLAIN = "Date,Tournament,Player 1,Player 2,Player 3,Player 4,Games 1,Games 2"
HEADER = "Date;Tournament;Pair 1;Pair 2;Score"
SIDES = (("Ane Arana", "Jon Goñi"), ("Eva Ruiz", "Åsa Öberg"))
ONE, OTHER = (" / ".join(side) for side in SIDES)


def line(day="2019-03-25", score="3-1", tournament="Fiestas", one=ONE, other=OTHER):
    return f"{day};{tournament};{one};{other};{score}"


def table(*lines, header=HEADER):
    return "\n".join((header, *lines)).encode()


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(data, **choices):
    return read_results(data, ResultChoices(**choices), TODAY)


def results_in(data, **choices):
    found = read(data, **choices).results
    return [(str(it.day), it.tournament, it.sides, it.games) for it in found]


def days_in(*days, header=HEADER, **choices):
    return [day for day, *_ in results_in(table(*map(line, days), header=header), **choices)]


def refusal_of(data, **choices):
    with pytest.raises(Refusal) as caught:
        read(data, **choices)
    return caught.value
