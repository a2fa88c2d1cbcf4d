"""What befalls pairs, and how they get from one tournament to another."""

from tests.chaos.desks import NAMES, REASON, TournamentDesk, admin, tournament


def change_the_field(clerk):
    cup = tournament(clerk, 3, stages=[{"format": "round_robin", "groups": 2}])
    bar = cup.do("enter a pair", "POST ./pairs", {"name": "Bar Txoko", "group": 2})
    first, own = f"./pairs/{cup.pair_ids[0]}", f"./pairs/{bar['id']}"
    cup.do("name a pair's players", f"PUT {own}/players", {"players": NAMES[3]}, token=bar["token"])
    cup.do("give a pair a reserve", f"PATCH {first}", {"reserve": "Peio Ibarra"})
    one, other = cup.start()
    cup.do(
        "swap two pairs", "POST ./swap", {"pairs": [one["pairs"][0], other["pairs"][0]], **REASON}
    )
    leaving = cup.pairs[0]["players"][0]["id"]
    cup.do("replace a player", f"POST {first}/replace", {"player": leaving})
    clerk.send_again()  # No answer shows a name once it is erased.
    cup.do("erase a player", f"POST ./players/{leaving}/erase")
    cup.do("remove a pair", f"DELETE {own}")
    cup.do("restore a pair", f"POST {own}/restore")
    assert len(cup.scheduled()) == 2


def leave_and_return(clerk):
    cup = tournament(clerk, 3, stages=[{"format": "round_robin"}])
    pair, matches = f"./pairs/{cup.pair_ids[0]}", cup.start()
    cup.do("withdraw a pair", f"POST {pair}/withdraw", REASON)
    cup.do("reinstate a pair with replay", f"POST {pair}/reinstate", {"replay": True, **REASON})
    assert len(cup.scheduled()) == len(matches)


def qualify_for_a_final(clerk):
    town, final = tournament(clerk, 2), tournament(clerk, 0)
    [match] = town.start()
    town.play_out(games=[2, 0])
    final.do("enter qualifiers", "POST ./pairs/qualify", {"from": town.id, "places": 1})
    town.do("correct a result", f"PUT /matches/{match['id']}/result", {"games": [1, 2], **REASON})
    [winner, _] = town.read("./standings")["final"]
    final.do("follow a source's correction", "POST ./qualifiers/follow", {"from": town.id})
    assert [pair["qualified_from"]["pair"] for pair in final.items("./pairs")] == [winner["pair"]]


def copy_for_next_year(clerk):
    cup = tournament(clerk, 2)
    announcement = {
        "venue": "The fronton",
        "description": "Bring cards",
        "timezone": "Europe/Paris",
    }
    cup.do("announce a tournament", "PATCH .", {"starts_at": "2999-07-06T17:00", **announcement})
    copying = "copy a tournament", f"POST {cup.path}/copy", {"name": "Next year", "pairs": True}
    copy = TournamentDesk.of(clerk, admin(clerk).do(*copying, besides={"pair_entered": 2}))
    cup.do("archive a tournament", "PATCH .", {"archived": True})
    assert copy.read()["venue"] == announcement["venue"]
