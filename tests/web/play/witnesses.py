"""What the tests of the phone as a witness share."""

import json

from tests.support.api import WORKED_DEAL
from tests.support.servers import call_mus

SCRIBED = {"type": "start", "mode": "scribed"}
TALLY = {"type": "start", "mode": "tally"}
SAVE = "Save this phone’s evidence"


def play_a_deal(api, match):
    """The worked deal if it is the first; else its cards again, and all pass."""
    view = api.get(f"/matches/{match}", token=api.admin)
    if view["receipt"] is None:
        return api.play(match, *WORKED_DEAL)
    before = view["receipt"]
    view = api.play(match, WORKED_DEAL[0])
    view = api.play(match, {"type": "cut", "seat": view["deal"]["to_act"][0]})
    while view["receipt"] == before:
        view = api.play(match, {"type": "pass", "seat": view["deal"]["to_act"][0]})
    return view


def kept_by(page, scope):
    return page.evaluate(
        "async (scope) => (await import('/static/play/evidence.js')).documentOf(scope)", scope
    )


def wait_until_kept(page, receipt):
    """Until the phone holds this receipt as its stream's latest."""
    page.evaluate(
        """async ({ match, hash }) => {
          const { documentOf, scopeOf } = await import("/static/play/evidence.js");
          const end = Date.now() + 20000;
          while (documentOf(scopeOf(match))?.latest?.[match]?.hash !== hash) {
            if (Date.now() > end) throw new Error(`the receipt of ${match} is not kept`);
            await new Promise((resume) => setTimeout(resume, 20));
          }
        }""",
        receipt,
    )


def saved(page, folder, within=None):
    with page.expect_download() as download:
        (within or page).get_by_role("button", name=SAVE).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def of_stream(items, stream):
    return [each for each in items if each["match"] == stream]


def verdict(export, *kept):
    given = [word for each in kept for word in ("--receipt", each)]
    return json.loads(call_mus("verify", export, *given, "--json").stdout)
