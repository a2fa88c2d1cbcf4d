"""The guide is reached from where it is needed, and names only what the screens have."""

import re

import pytest

from mus.web.common.help_links import TOPICS
from mus.web.i18n import messages
from tests.web.i18n.test_translations import gathered
from tests.web.pages import Visitor


def test_every_button_that_it_names_is_on_a_screen():
    guide = "".join(path.read_text() for path in (messages.PAGES / "templates/help").iterdir())
    named = set(re.findall(r'ui\(_\("(.*?)"\)\)', guide))
    on_screens = {
        message.id
        for message in gathered()
        if any("/help/" not in path for path, _ in message.locations)
    }
    assert "Draw the first round" in named and named - on_screens == set()


def test_every_link_is_from_a_page_to_a_part_of_the_guide(app):
    routes = [rule.rule for rule in app.url_map.iter_rules()]
    for beginning, topic in TOPICS.items():
        reader, _, part = topic.partition("#")
        assert any(route.startswith(beginning) for route in routes), beginning
        assert f'id="{part}"' in Visitor(app).open(f"/help/{reader}").reply.text, topic


def test_each_page_leads_to_its_own_part(admin, local):
    cup = local.tournament(2, tables=1)
    for path, address in {
        "": "/help",
        "/desk": "/help/organisers#night",
        "/desk/signups": "/help/organisers#book",
        f"/desk/pairs/{cup.pairs[0]['id']}": "/help/organisers#trouble",
        "/desk/association": "/help/organisers#association",
        "/share": "/help/organisers#publish",
        f"/pairs/{cup.pairs[0]['id']}": "/help/players#pair",
        "/tables/1/pad": "/help/players#pad",
    }.items():
        assert f'href="{address}"' in admin.open(f"/t/{cup.id}{path}").reply.text, path


@pytest.mark.parametrize(
    ("language", "words"), [("es", "en <b>Ajustes</b>"), ("fr", "<b>Réglages</b>")]
)
def test_buttons_are_named_in_the_readers_language(app, language, words):
    assert words in Visitor(app).open(f"/help/organisers?lang={language}").reply.text
