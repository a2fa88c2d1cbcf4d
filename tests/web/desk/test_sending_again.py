"""A form that meets an outage, or is sent again because its answer was lost."""

import pytest

from mus.rules.refusal import Unavailable
from tests.web.pages import Visitor

WON = {"result": '{"games": [2, 0]}'}


def send_again(visitor, path, page, form, fields):
    visitor.path, visitor.page = path, page
    return visitor.send(form, fields)


@pytest.mark.parametrize(
    ("form", "fields"), [("quick", WON), ("rule", {"award": "match", "side": 1, "reason": "Late"})]
)
def test_a_form_that_ended_a_match_is_not_taken_for_a_correction(local, admin, form, fields):
    cup = local.tournament(4)
    path = f"/m/{cup.matches()[0]['id']}/desk"
    page = admin.open(path).page
    admin.send(form, fields)
    assert send_again(admin, path, page, form, fields).page.forms.keys() >= {"undo_action"}


def test_a_removal_sent_again_after_the_draw_is_not_asked_about(local, admin):
    cup = local.tournament(3, start=False)
    path = f"/t/{cup.id}/desk/pairs/{cup.pairs[0]['id']}"
    page = admin.open(path).page
    admin.send("remove")
    local.post(f"{cup.path}/start")
    assert "Removed: Pair 1." in send_again(admin, path, page, "remove", {}).text


def test_an_outage_is_not_taken_for_a_link_that_does_not_work(local, app, monkeypatch):
    cup = local.tournament(2)
    desk = Visitor(app, cup.organiser).open(f"/m/{cup.matches()[0]['id']}/desk")

    def fail_once(*_):
        monkeypatch.undo()
        raise Unavailable("database_away", "the database is not answering")

    monkeypatch.setattr(type(local.service.grants), "get", fail_once)
    assert desk.send("quick", WON).status == 503
    assert "Recorded" in desk.send("quick", WON).text
