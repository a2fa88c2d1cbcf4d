"""Phones keep receipts by themselves as a real server's streams tell them of play."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, wait_until_live
from tests.web.play.witnesses import (
    SCRIBED,
    TALLY,
    kept_by,
    of_stream,
    play_a_deal,
    saved,
    verdict,
    wait_until_kept,
)

WIN = {"type": "win_game", "side": 0}


def test_a_pair_and_a_pad_keep_an_honest_evening_without_a_warning(api, new_page, tmp_path):
    cup = api.tournament(4, start=False, tables=1, private=True)
    sealed = cup.read("/seeds")["next"]

    def latest(stream):
        return api.fresh(f"{stream}/audit", token=api.admin)

    def both_keep(match):
        receipt = latest(f"/matches/{match}")["receipts"][-1]
        for page in (pair, pad):
            wait_until_kept(page, receipt)

    pad = new_page(cup.token("table", table=1), PHONE)
    pair = new_page(cup.pairs[0]["token"], PHONE)
    for page in (pair, pad):
        wait_until_kept(page, latest(cup.path)["receipt"])
        wait_until_live(page)
    api.post(f"{cup.path}/start")
    own, other = (match["id"] for match in cup.matches())
    api.play(own, SCRIBED)
    for _ in range(2):
        play_a_deal(api, own)
        both_keep(own)
    api.play(own, {"type": "undo"})
    api.result(own, [2, 1])
    both_keep(own)
    api.post(f"/matches/{own}/reopen", {"reason": "Wrong table"})
    api.result(own, [2, 1])
    both_keep(own)
    api.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    api.result(own, [2, 0], reason="Misheard")
    both_keep(own)

    pad.goto(f"/t/{cup.id}/tables/1/pad")
    expect(pad.locator(f"#match-{other}")).to_be_visible()
    wait_until_kept(pad, api.play(other, TALLY, WIN, WIN)["receipt"])
    cup.play_out()
    for page in (pair, pad):
        page.goto(page.url.partition("?")[0])
        wait_until_kept(page, latest(cup.path)["receipt"])

    export = tmp_path / "cup.jsonl"
    export.write_bytes(api.send("GET", f"{cup.path}/export", token=api.admin).data)
    audit = latest(f"/matches/{own}")
    for page, has_other in ((pair, False), (pad, True)):
        kept = kept_by(page, cup.id)
        assert (kept["warnings"], kept["commitments"]) == ([], [sealed])
        assert of_stream(kept["receipts"], own) == audit["receipts"]
        assert len(of_stream(kept["statements"], own)) == len(audit["receipts"])
        assert bool(of_stream(kept["receipts"], other)) == has_other
        file = saved(page, tmp_path)
        assert "Ane" not in file.read_text()
        report = verdict(export, file)
        assert (report["receipts"], report["commitments"]) == (len(kept["receipts"]), 1)
        assert "no_key" not in [limit["code"] for limit in report["limits"]]
        since = {(each["kind"], each["match"]) for each in report["since_receipts"]}
        assert ("fixture_corrected", own) in since
        assert "fixture_finished" not in dict(since)


def test_a_seat_keeps_its_receipt_beside_its_entropy(api, new_page):
    friendly = api.friendly("dealt")
    match, page = friendly["id"], new_page(friendly["table_token"], PHONE)
    page.get_by_role("button", name="I am Ane").click()
    page.wait_for_url("**/seat?*")
    receipt = api.result(match)["receipt"]
    wait_until_kept(page, receipt)
    kept = kept_by(page, match)
    assert (kept["receipts"], kept["public_key"]) == ([receipt], api.get("/key")["public_key"])
    assert [given["seated"] for given in kept["contributions"]] == [True]
