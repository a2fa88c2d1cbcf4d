"""The poster is one whole sheet, and a camera can read its code."""

import subprocess

import zxingcpp
from PIL import Image

from mus.web.i18n.languages import NAMES as LANGUAGES
from tests.support.browser import DESKTOP
from tests.support.programs import require_program
from tests.web.layout.cups import CUP
from tests.web.layout.paper import Printed

TERMS = {"places": 64, "fee": 25, "closes_at": "2097-09-18T20:00:00Z"}
WHEN = {"starts_at": "2097-09-25T17:00", "timezone": "Europe/Madrid", "signup": TERMS}
RULES = {"vacas_to_win": 2, "deciding_target": 30, "deje": True}
VENUE = "Sociedad Gastronómica Zumalakarregi, plaza de los Fueros, Ormaiztegi"
PRIZES = "Premios para las cuatro primeras parejas, y cena para todos en la sociedad. "
LONGEST = {"name": (f"{CUP} " * 7).upper()[:200], "venue": (VENUE * 3)[:200]}
POSTERS = [
    *((language, LONGEST | {"description": PRIZES * 50}) for language in LANGUAGES),
    ("eu", {"name": CUP.upper(), "venue": VENUE, "description": "Sariak\n" * 7}),
    ("es", {"name": (f"{CUP} " * 3).upper()[:80], "venue": VENUE, "description": PRIZES * 8}),
]


def test_it_is_one_sheet_whose_code_leads_to_the_tournament(local, still_page, server, tmp_path):
    page, file = still_page(DESKTOP), tmp_path / "poster.pdf"
    for language, texts in POSTERS:
        cup = local.post("/tournaments", {**texts, **WHEN, "rules": RULES})
        assert page.goto(f"/t/{cup['id']}/print/poster?lang={language}").ok
        pdf = Printed(page, file)
        assert (list(pdf.faults()), len(pdf.sizes)) == ([], 1), language
        assert {"17:00", "64"} <= {word.label for word in pdf.words}
    command = [require_program("pdftoppm"), "-r", "60", "-singlefile", file, tmp_path / "poster"]
    subprocess.run(command, check=True)
    with Image.open(tmp_path / "poster.ppm") as picture:
        [code] = zxingcpp.read_barcodes(picture)
    assert code.text == f"{server.url}/t/{cup['id']}"
