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


def test_every_feed_and_the_hall_give_each_side_its_own_chance(site, local):
    client, cup = site.test_client(), local.tournament(8, tables=1)
    playing, won, deserted, waiting = (match["id"] for match in cup.matches())
    local.play(playing, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 1})
    local.result(won, [0, 2])
    local.result(deserted, None, absent=[0, 1])
    rows = local.fresh(f"{cup.path}/scoreboard.json")
    chances = {row["match"]: (row["chance1"], row["chance2"]) for row in rows}
    expected = {playing: (0.25, 0.75), won: (0, 1), deserted: ("", ""), waiting: (0.5, 0.5)}
    assert chances == expected
    for feed in (f"/matches/{playing}", f"{cup.path}/tables/1"):
        for kind, text in (("csv", b"0.25,0.75"), ("xml", b"0.25</chance1><chance2>0.75<")):
            assert text in local.send("GET", f"{feed}/scoreboard.{kind}").data
    hall = f"/t/{cup.id}/hall?show=matches"
    assert "Win chance: 25% – 75%" in client.get(hall).text
    assert "Win chance" not in client.get(f"{hall}&chance=0").text
