"""The Verify page, without scripts."""

import json
from io import BytesIO

import msgspec
import pytest

from mus.app.history.checking.turns import CheckTurn
from mus.audit.signing import Signer
from mus.web.i18n import languages
from tests.audit import forging
from tests.audit.forks import two_histories
from tests.support.checks import finish_checks, without_a_child
from tests.web.pages import Visitor

__all__ = ["without_a_child"]
pytestmark = pytest.mark.usefixtures("without_a_child")

NO_FILE = b"", ""
"""What a browser sends for a field that was left empty."""


def hand_in(app, export=None, *kept, language="en", pasted="", **fields):
    def file(data, name):
        return BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode()), name

    visitor = Visitor(app, **{"Accept-Language": language}).open("/verify")
    receipts = [file(each, "kept.json") for each in kept] or [file(*NO_FILE)]
    export = file(export, "cup.jsonl") if export else file(*NO_FILE)
    return visitor.send("check", export=export, receipts=[pasted, *receipts], **fields)


def read(app, *files, **options):
    visitor = hand_in(app, *files, **options)
    finish_checks()
    return visitor.open(visitor.path).text


def export_of(local, cup):
    local.work()
    return local.send("GET", f"{cup.path}/export").data


@pytest.fixture(scope="module")
def shown(local):
    return two_histories(local)


def test_a_player_reads_what_holds_what_was_changed_by_whom_and_what_is_not_proved(app, local):
    cup = local.tournament(2)
    match, miren = f"{cup.id}-m1", cup.token("organiser", label="Miren")
    kept = local.result(match)
    local.work()
    local.result(match, [1, 2], reason="<b>Misread</b>\u202e", token=miren)
    text = read(app, export_of(local, cup), kept)
    changed, _, rest = text.partition("What holds")
    assert "Verified, but changed after your receipts" in changed
    assert (
        "Result corrected: Pair 2 won 2–1. It was: Pair 1 won 2–0 Pair 1 – Pair 2"
        " <b>Misread</b> Miren (Organiser) · "
    ) in changed
    assert "What else was changed" in rest and "Result corrected" not in rest
    assert "What your receipts say Pair 1 – Pair 2 Pair 1 won 2–0" in rest
    assert "That the key is the club’s." in rest.partition("What is not proved")[2]


def test_a_replacement_and_a_ruling_name_the_right_people(app, local):
    cup = local.tournament(2)
    match, (left, _) = f"{cup.id}-m1", cup.pairs[1]["players"]
    change = {"player": left["id"], "name": "Åsa"}
    local.post(f"{cup.path}/pairs/{cup.pairs[1]['id']}/replace", change)
    ruling = {"type": "rule", "award": "match", "side": 1, "reason": "Seen"}
    local.play(match, {"type": "start", "mode": "tally"}, ruling)
    text = read(app, export_of(local, cup))
    assert f"{left['name']} left, and Åsa took the place in Pair 2" in text
    assert "Ruling: the match goes to Pair 2 Pair 1 – Pair 2 Seen" in text


def test_a_server_says_when_it_has_only_checked_itself(app, local, shown):
    caveat, own = "proves nothing against whoever runs that server", "has only checked itself"
    assert caveat in Visitor(app).open("/verify").text
    text = read(app, shown[0].export)
    assert caveat in text and own in text and "Verified, but against no receipt" in text
    lines, stranger = forging.parsed(shown[0].export), Signer(bytes(32))
    lines[0]["public_key"] = stranger.public_key.hex()
    text = read(app, forging.resigned(lines, stranger))
    assert caveat in text.partition("What is not proved")[2] and own not in text


def test_two_histories_are_named_by_their_files_and_scores(app, shown):
    first, second = shown
    text = read(app, second.export, first.semi, second.semi)
    assert "The server has signed two histories" in text
    assert "kept.json (2) The export agrees with this one. Pair 1 – Pair 4 Pair 4 won 2–1" in text
    assert "kept.json (1) The export contradicts this one. Pair 1 – Pair 4 Pair 1 won 2–0" in text


def test_two_histories_are_told_by_a_match_sooner_than_by_the_tournaments_hashes(app, local, shown):
    keys, scope = local.service.keys, shown[0].semi["match"].partition("-")[0]
    hashes = (msgspec.to_builtins(keys.receipt(scope, 99, bytes([n]) * 32)) for n in range(2))
    files = [[each.semi, receipt] for each, receipt in zip(shown, hashes, strict=True)]
    text = read(app, shown[1].export, *files)
    assert "Pair 4 won 2–1" in text and "Pair 1 won 2–0" in text


def test_files_count_once_as_what_they_are_in_whichever_field(app, shown):
    export, kept = shown[0].export, shown[0].semi
    as_windows_saves_it = export.decode().encode("utf-16")
    for files in (
        (kept, export),
        (None, kept, as_windows_saves_it),
        (export, export, kept, kept),
    ):
        assert "your receipts agree with it" in read(app, *files)
    for files in ((kept,), (None, kept, kept)):
        text = read(app, *files)
        assert "add the signed export" in text and "(2)" not in text


def test_a_file_of_another_kind_is_no_accusation_and_a_huge_one_leads_back(app):
    assert "Could not be checked The file given as the export is not" in read(app, b"Ane,Bo\n")
    visitor = hand_in(app, bytes(32 * 2**20))
    assert "a check takes 32 MiB" in visitor.text and "check" in visitor.page.forms


@pytest.mark.parametrize("language", languages.NAMES)
def test_two_scanned_codes_are_enough_in_each_language(app, local, shown, language):
    key = {"public_key": local.get("/key")["public_key"]}
    pasted = "\r\n".join(json.dumps(each.semi | key) for each in shown)
    text, said = read(app, pasted=pasted, language=language), languages.catalogue(language).gettext
    plain, _, technical = text.partition(said("The technical cause, in English"))
    assert said("The server has signed two histories") in plain
    assert said("The second pair won %(score)s") % {"score": "2–1"} in plain
    assert "two_histories" in technical and "two_histories" not in plain


def test_a_receipt_that_cannot_be_checked_yet_is_no_accusation(app, local):
    cup = local.tournament(2)
    early = export_of(local, cup)
    text = read(app, early, local.result(f"{cup.id}-m1"))
    assert "Could not be checked The export does not reach the moment" in text


def test_the_page_waits_its_turn_and_reloads_without_scripts(app, local, shown):
    with CheckTurn(local.service.redis, 1):
        visitor = hand_in(app, shown[0].export)
        assert "Checks ahead of yours: 1" in visitor.text
        assert visitor.reply.headers["Refresh"] == "2"
    finish_checks()
    assert "Refresh" not in visitor.open(visitor.path).reply.headers
    assert "What holds" in visitor.text


def test_a_refusal_keeps_what_was_pasted_and_an_old_address_leads_to_the_form(app):
    visitor = hand_in(app, pasted="{my receipt}", key="nonsense")
    assert (visitor.status, "A key has 64 or 32" in visitor.text) == (400, True)
    assert visitor.page.forms["check"]["receipts"] == ["{my receipt}"]
    gone = Visitor(app).open("/verify/check_gone")
    assert (gone.status, "kept for ten minutes" in gone.text) == (404, True)
    assert "check" in gone.page.forms


def test_the_review_and_every_foot_lead_to_it(app, local):
    match = f"{local.tournament(2).id}-m1"
    local.result(match)
    for path, kind in (("/keys", "help"), (f"/m/{match}", "button")):
        assert ("a", {"class": kind, "href": "/verify"}) in Visitor(app).open(path).page.tags
