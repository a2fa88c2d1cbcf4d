"""Secret links, cookies, forms and the content security policy."""

import pytest

from tests.web.pages import Visitor

MARKUP = "<script>alert(1)</script>\"'><img src=x onerror=y>%(x)s{{7*7}}"


def test_a_secret_link_becomes_a_cookie_that_scripts_cannot_read(app, local):
    cup = local.tournament()
    reply = app.test_client().get(f"/enter/{cup.organiser}")
    assert (reply.status_code, reply.location) == (303, f"/t/{cup.id}/desk")
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    flags = set(reply.headers["Set-Cookie"].split("; "))
    assert flags >= {"HttpOnly", "SameSite=Lax"}
    assert "Secure" not in flags


def test_over_https_the_cookie_is_secure(app, local):
    reply = app.test_client().get(f"/enter/{local.admin}", base_url="https://localhost")
    assert "Secure" in reply.headers["Set-Cookie"].split("; ")


def test_each_link_leads_to_its_holders_page(app, local):
    cup, friendly = local.tournament(tables=2), local.friendly("dealt")
    pair = cup.pairs[0]
    homes = {
        local.admin: "/",
        pair["token"]: f"/t/{cup.id}/pairs/{pair['id']}",
        cup.token("table", table=2): f"/t/{cup.id}/tables/2/pad",
        cup.token("viewer"): f"/t/{cup.id}",
        friendly["table_token"]: f"/m/{friendly['id']}/pad",
        local.claim_seats(friendly["id"])[1]: f"/m/{friendly['id']}/seat",
    }
    assert {token: app.test_client().get(f"/enter/{token}").location for token in homes} == homes


def test_a_wrong_link_also_leaves_the_address_bar_and_says_why(app):
    visitor = Visitor(app).open("/enter/nonsense")
    assert visitor.path == "/keys"
    assert "not one of this server's" in visitor.text


@pytest.mark.parametrize("elsewhere", ["//example.org", "https://example.org", "/\\example.org"])
def test_no_link_leads_to_another_site(app, local, elsewhere):
    for path in (f"/enter/{local.admin}", "/language/sv"):
        assert app.test_client().get(path, query_string={"next": elsewhere}).location == "/"


def test_one_browser_holds_several_tokens_and_gives_them_up_one_by_one(app, local):
    first, second, other = (local.tournament(private=True) for _ in range(3))
    visitor = Visitor(app, first.organiser, second.organiser, first.pairs[0]["token"])

    def statuses():
        return [visitor.open(f"/t/{cup.id}/desk").status for cup in (first, second, other)]

    assert statuses() == [200, 200, 401]
    assert visitor.open("/").text.count("Private") == 2
    grant = first.organiser.partition("_")[0]
    visitor.open("/keys").send(f"out-{grant}", grant=grant)
    assert statuses() == [403, 200, 401]
    visitor.open("/keys").send("sign_out")
    assert statuses() == [401, 401, 401]


def test_a_full_cookie_drops_the_oldest_token_but_not_the_admins(app, local):
    cup = local.tournament()
    viewers = [cup.token("viewer") for _ in range(70)]
    visitor = Visitor(app, local.admin, *viewers)
    cookie = visitor.client.get_cookie("mus_keys").value
    assert len(cookie) < 4000
    assert [token in cookie for token in (viewers[0], viewers[-1])] == [False, True]
    assert visitor.open("/new").status == 200


def test_a_revoked_link_closes_the_desk_but_not_the_public_pages(app, local, admin):
    cup = local.tournament()
    admin.open(f"/t/{cup.id}/desk/links").send("hand_out", role="organiser", label="Bar")
    link = next(given["value"] for _, given in admin.page.tags if given.get("id") == "secret")
    helper = Visitor(app).open("/keys").send("sign_in", link=link)
    assert (helper.status, helper.path) == (200, f"/t/{cup.id}/desk")
    admin.send("revoke", token=admin.path.rpartition("=")[2])
    assert helper.open(f"/t/{cup.id}/desk").status == 401
    assert helper.open(f"/t/{cup.id}").status == 200


def test_the_api_ignores_the_cookie_and_keeps_its_own_errors(admin):
    assert admin.client.post("/api/v1/tournaments", json={"name": "Cup"}).status_code == 401
    assert admin.open("/api/v1/nowhere").reply.mimetype == "application/problem+json"
    assert "no page at this address" in admin.open("/nowhere").text


@pytest.mark.parametrize("fault", ["missing", "another browser's", "sent from another site"])
def test_a_form_from_elsewhere_changes_nothing(app, local, admin, fault):
    before = local.items("/tournaments")
    theirs = Visitor(app, local.admin).open("/new").page.forms["create"]["_csrf"]
    own = admin.open("/new").page.forms["create"]["_csrf"]
    if fault == "sent from another site":
        admin.headers = {"Sec-Fetch-Site": "cross-site"}
    token = {"missing": None, "another browser's": theirs}.get(fault, own)
    assert admin.send("create", name="Cup", _csrf=token).status == 403
    assert local.items("/tournaments") == before


def test_a_double_tap_counts_once(local, admin):
    cup = local.tournament(0, start=False)
    form = admin.open(f"/t/{cup.id}/desk/pairs").page.forms["add_pair"]
    for second in ("Bo", "Bo", "Cleo"):
        assert admin.send("add_pair", form, first="Ane", second=second).status == 200
    assert [pair["name"] for pair in cup.read("/pairs")["items"]] == ["Ane / Bo", "Ane / Cleo"]


def test_a_refusal_stands_beside_what_was_typed(local, admin):
    cup = local.tournament(0, start=False)
    admin.open(f"/t/{cup.id}/desk/pairs").send("add_pair", first="Ane", second="Bo", seed="uno")
    assert admin.status == 422
    assert admin.text.count("“uno” is not a whole number.") == 1
    assert admin.page.forms["add_pair"]["first"] == ["Ane"]


def test_a_script_gets_its_refusal_as_json(app):
    reply = Visitor(app, Accept="application/json").open("/new").reply
    assert (reply.status_code, reply.json["code"]) == (401, "token_needed")


def test_names_stay_text_and_no_page_needs_inline_code(local, admin):
    stages = [{"format": "round_robin", "qualifiers": 2}, {"format": "single_elimination"}]
    cup = local.tournament(0, start=False, name=MARKUP, stages=stages, tables=1)
    for number in range(3):
        cup.enter(MARKUP, f"{MARKUP}{number}", club=MARKUP)
    local.post(f"{cup.path}/start")
    match = cup.matches()[0]
    local.result(match["id"], (1, 0), reason=MARKUP)
    cup.token("viewer", label=MARKUP)
    cup.read()
    desk = ("", "/matches", "/pairs", "/stages", "/links", "/records", "/settings")
    printed = ("tables", "pairs", "draw", "sheets", "bracket", "standings")
    for path in (
        "/",
        f"/m/{match['id']}/desk",
        *(f"/t/{cup.id}{page}" for page in ("", "/bracket", "/standings", "/matches", "/pairs")),
        *(f"/t/{cup.id}/desk{page}" for page in (*desk, f"/pairs/{match['pairs'][0]}")),
        *(f"/t/{cup.id}/print/{page}" for page in printed),
    ):
        assert MARKUP in admin.open(path).text, path
        policy = admin.reply.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        for tag, given in admin.page.tags:
            assert tag not in ("img", "style") and (tag != "script" or "src" in given), path
            assert not [name for name in given if name == "style" or name.startswith("on")], path
