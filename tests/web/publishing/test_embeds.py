from tests.web.pages import Html


def test_a_frame_pages_within_itself_and_leaves_the_reader_s_language_alone(
    app, local, monkeypatch
):
    monkeypatch.setattr("mus.web.public.drawing.PAIRS_A_SIDE", 2)
    cup = local.tournament(4, private=True, stages=[{"format": "round_robin"}])
    local.work()
    client, token = app.test_client(use_cookies=False), cup.token("viewer")
    reply = client.get(f"/t/{cup.id}/embed/bracket?token={token}&lang=eu")
    assert "Set-Cookie" not in reply.headers
    links = [given for tag, given in Html(reply.text).tags if tag == "a" and "href" in given]
    assert links and not any("target" in each for each in links)
    assert all('lang="eu"' in client.get(each["href"]).text for each in links)
    assert client.get(f"/t/{cup.id}/embed/bracket?token={cup.organiser}").status_code == 401


def test_an_erased_name_leaves_the_frames(app, local):
    cup = local.tournament(1, start=False)
    player = cup.enter("Garbiñe", "Bo")["players"][0]
    local.post(f"{cup.path}/start")

    def naming():
        local.work()
        pages = (app.test_client().get(f"/t/{cup.id}/embed/{k}") for k in ("standings", "bracket"))
        return ["Garbiñe" in page.text for page in pages]

    assert naming() == [True, True]
    local.post(f"{cup.path}/players/{player['id']}/erase")
    assert naming() == [False, False]
