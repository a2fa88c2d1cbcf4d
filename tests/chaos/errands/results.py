"""Results that are reported, disputed and taken back, and the tokens and seats behind them."""

from tests.chaos.clerk import BEFORE_THE_NEXT
from tests.chaos.desks import REASON, tournament


def dispute_and_reopen(clerk):
    cup = tournament(clerk, 2, reporting="either")
    [match] = cup.start()
    path, (one, other) = f"/matches/{match['id']}", map(cup.token_of, match["pairs"])
    cup.do("report a result alone", f"PUT {path}/result", {"games": [2, 0]}, token=one)
    cup.do("dispute a result", f"PUT {path}/result", {"games": [0, 2]}, token=other)
    cup.do("uphold a result", f"PUT {path}/result", {"games": [2, 0]})
    cup.do("reopen a match", f"POST {path}/reopen", REASON)
    assert cup.play_out().read()["status"] == "finished"


def deal_again(clerk):
    cup = tournament(clerk, 2)
    [match] = cup.start()
    path, entropy = f"/matches/{match['id']}", clerk.key()
    cup.do("start a match", f"POST {path}/commands", {"type": "start", "mode": "dealt"})
    claim = {"entropy": entropy, "commitment": cup.read(path)["commitment"]}
    claiming = "claim a seat with a commitment", f"POST {path}/seats/0", claim
    # Once the seat's token has been used, a retry of the claim is refused.
    seat = cup.do(*claiming, moments=BEFORE_THE_NEXT)["token"]
    cup.do_loosely("give a seat back", f"DELETE {path}/seats/0", token=seat)
    scorer = cup.new_token("scorer")
    cup.do("enter a scorer's result", f"PUT {path}/result", {"games": [2, 0]}, token=scorer)
    new = cup.do("replace a dealt match", f"POST {path}/reopen", REASON)
    assert [match["id"] for match in cup.scheduled()] == [new["id"]]


def revoke_a_helper(clerk):
    cup = tournament(clerk, 0)
    helper = cup.do(
        "make an organiser's token",
        "POST ./tokens",
        {"role": "organiser", "label": "Bo"},
        same=["id"],
    )
    making = "make a scorer's or table's token", "POST ./tokens", {"role": "scorer"}
    cup.do(*making, token=helper["token"], moments=BEFORE_THE_NEXT)
    cup.do("revoke a token and its heirs", f"DELETE ./tokens/{helper['id']}?cascade=true")
