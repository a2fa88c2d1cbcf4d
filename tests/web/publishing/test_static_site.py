from io import BytesIO
from zipfile import ZipFile

import pytest

from mus.web.publishing import static_site
from tests.support.api import WORKED_DEAL
from tests.web.pages import Html


def files_of(reply):
    assert reply.status_code == 200, reply.text
    with ZipFile(BytesIO(reply.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pages_of(files):
    return {name: Html(data.decode()) for name, data in files.items() if name.endswith(".html")}


def dead_links(files):
    pages = pages_of(files)
    ids = {name: {"", *(a.get("id") for _, a in page.tags)} for name, page in pages.items()}
    for name, page in pages.items():
        for link in (a[key] for _, a in page.tags for key in ("href", "src") if key in a):
            target, _, anchor = link.partition("#")
            if (target or name) not in files or anchor not in ids.get(target or name, {""}):
                yield name, link


@pytest.fixture(scope="module")
def cup(local):
    """A private one, with a scribed match, a result, and a knockout to come."""
    stages = [{"format": "round_robin", "qualifiers": 2}, {"format": "single_elimination"}]
    cup = local.tournament(4, private=True, stages=stages, tables=2, name='<a href="/keys">Cup</a>')
    scribed, other, *_ = cup.matches()
    local.play(scribed["id"], {"type": "start", "mode": "scribed"}, *WORKED_DEAL)
    local.result(other["id"])
    local.work()
    return cup


def test_the_copy_is_whole_and_holds_no_token_form_or_script(local, cup, admin):
    files = files_of(admin.client.get(f"/t/{cup.id}/site.zip"))
    tabs = {f"{name}.html" for name in ("index", "bracket", "standings", "matches", "pairs")}
    assert tabs | {"match-1.html", "match-2.html", "results.csv"} < files.keys()
    assert list(dead_links(files)) == []
    for name, page in pages_of(files).items():
        assert not {tag for tag, _ in page.tags} & {"script", "form", "button", "input"}, name
        assert '<a href="/keys">Cup</a>' in page.text
        assert "desk" not in page.text.lower()
    everything = b"".join(files.values()).decode(errors="replace")
    tokens = [local.admin, cup.organiser, *(pair["token"] for pair in cup.pairs)]
    assert [each for each in (*tokens, "csrf", "stream=", "localhost") if each in everything] == []


def test_a_copy_made_before_the_draw_has_the_announcement_but_no_way_to_sign_up(local, fetch):
    cup = local.tournament(2, start=False, venue="Gure Txokoa", signup={"places": 8})
    files = files_of(fetch(cup, "site.zip"))
    assert b"Gure Txokoa" in files["index.html"] and b"/signup" not in files["index.html"]
    assert "rules.html" in files and list(dead_links(files)) == []


def test_a_seat_gets_the_same_copy_as_anyone(local, fetch):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "dealt"})
    seat = local.claim_seats(match)[0]
    local.work()
    own = fetch(cup, "site.zip", seat).data
    local.service.shared_work.drop_files()
    assert own == fetch(cup, "site.zip").data


def test_a_long_list_keeps_its_pages_up_to_a_bound_and_says_if_it_is_cut(local, fetch, monkeypatch):
    monkeypatch.setattr("mus.web.common.round_pages.MATCHES_A_PAGE", 3)
    cup = local.tournament(6, stages=[{"format": "round_robin"}], venue="Txoko")
    local.work()
    whole = files_of(fetch(cup, "site.zip"))
    rows = {a.get("id") for page in pages_of(whole).values() for _, a in page.tags}
    assert {f"row-{match['id']}" for match in cup.matches()} < rows
    assert "matches-page-5.html" in whole and b"no room" not in whole["matches.html"]
    local.service.shared_work.drop_files()
    monkeypatch.setitem(static_site.MOST_PAGES, "tab", 6)
    cut = files_of(fetch(cup, "site.zip"))
    assert len(pages_of(cut)) == 7 and b"no room" in cut["matches.html"]
    assert list(dead_links(whole)) == list(dead_links(cut)) == []


def test_an_erased_name_is_in_no_file(local, fetch):
    cup = local.tournament(1, start=False)
    player = cup.enter("Garbiñe", "Bo")["players"][0]
    local.post(f"{cup.path}/start")
    cup.play_out()

    def naming():
        local.work()
        files = files_of(fetch(cup, "site.zip", lang="eu"))
        with ZipFile(BytesIO(files.pop("standings.xlsx"))) as book:
            files["standings.xlsx"] = b"".join(map(book.read, book.namelist()))
        return {name for name, data in files.items() if b"Garbi" in data}

    assert {"index.html", "match-1.html", "standings.xlsx", "results.csv"} < naming()
    local.post(f"{cup.path}/players/{player['id']}/erase")
    assert naming() == set()


def test_every_page_opens_from_a_folder_with_its_styles(cup, fetch, browser, tmp_path):
    folder = tmp_path / "club site" / "mus"
    ZipFile(BytesIO(fetch(cup, "site.zip", cup.organiser, lang="eu").data)).extractall(folder)
    with browser.new_context() as context:
        page, failed = context.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        there, linked = {file.as_uri() for file in folder.rglob("*")}, set()
        for file in folder.glob("*.html"):
            page.goto(file.as_uri())
            linked |= set(page.evaluate("[...document.links].map((a) => a.href.split('#')[0])"))
            assert (
                page.evaluate("getComputedStyle(document.body).backgroundColor")
                != "rgba(0, 0, 0, 0)"
            )
        assert failed == [] and len(linked) > 7 and linked <= there
        page.goto((folder / "index.html").as_uri())
        page.get_by_role("link", name="Sailkapena").click()
        assert "Pair 4" in page.locator("table.standings").inner_text()
