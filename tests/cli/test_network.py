import re
import socket
from pathlib import Path

import segno

from mus.cli.launcher import network
from mus.cli.welcome import qr_code, sign_in_link, welcome


def test_the_drawn_code_has_the_modules_of_the_address():
    address = "http://192.168.1.23:8000/"
    rows = [re.sub(r"^  |\x1b\[[\d;]+m", "", row) for row in qr_code(address)]
    # Ink is light, and each character holds two modules.
    dark = [[cell not in ink for cell in row] for row in rows for ink in ("▀█", "▄█")]

    expected = [list(map(bool, row)) for row in segno.make_qr(address).matrix_iter(border=2)]

    assert dark[: len(expected)] == expected


def test_the_welcome_names_every_address_for_phones():
    text = welcome(
        "http://127.0.0.1:1", Path("/d"), None, ["http://10.0.0.2:1", "http://10.1.1.1:1"]
    )

    assert re.search(r"Phones +http://10.0.0.2:1/\n +Or try +http://10.1.1.1:1/", text)
    assert "/enter/" not in text


def test_any_admin_token_makes_a_working_link():
    assert sign_in_link("https://a.example/", "a b?c#") == "https://a.example/enter/a%20b%3Fc%23"


def test_a_phone_that_connects_before_the_api_has_started_gets_its_replies_at_once():
    with network.reserve("127.0.0.1", 0) as listener:
        network.listen(listener)
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
