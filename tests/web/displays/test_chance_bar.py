def test_the_chance_is_served_and_shown_but_not_at_the_table_unless_asked(site, local):
    client, cup = site.test_client(), local.tournament(2, tables=1)
    match = cup.matches()[0]["id"]
    assert cup.matches()[0]["chance"] == [0.5, 0.5]
    client.get(f"/enter/{local.admin}")
    local.play(match, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 0})
    assert local.get(f"/matches/{match}")["chance"] == [0.75, 0.25]
    for page in ("overlay", "board?chance=1", "pad?chance=1"):
        assert "75% – 25%" in client.get(f"/m/{match}/{page}").text
    for page in ("overlay?chance=0", "board", "pad"):
        assert "75%" not in client.get(f"/m/{match}/{page}").text
