"""Chromium, for the pages. A page that logs an error or breaks its policy fails the test."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import require_program

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 20_000

# This replaces Playwright's own list. The first two are hidden pages that each window would load.
_NEEDLESS = """
WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess
AutofillServerCommunication AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
DialMediaRouteProvider GlobalMediaControls HttpsUpgrades LensOverlay MediaRouter OptimizationHints
PaintHolding ProactivelySwapBrowsingInstance RenderDocument Translate
"""
_FLAGS = [
    f"--disable-features={','.join(_NEEDLESS.split())}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    # No page lives long enough to repay an optimising compiler.
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --single-threaded-gc",
]
_AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, reporter: "no-passes", preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html, n.failureSummary]));
}"""


@contextmanager
def chromium():
    # The shell is the same engine without the windows, which cost more than most tests do.
    path = shutil.which("chromium-headless-shell") or require_program("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield launched
        launched.close()


class SharedBrowser:
    """Launched on first use. Close it before other tests run: Playwright holds an event loop."""

    def __init__(self):
        self._stack, self._browser = ExitStack(), None

    def get(self):
        self._browser = self._browser or self._stack.enter_context(chromium())
        return self._browser

    def close(self):
        self._browser = None
        self._stack.close()


SHARED_BROWSER = SharedBrowser()


@pytest.fixture
def browser():
    return SHARED_BROWSER.get()


@pytest.fixture
def new_page(browser, server):
    """Opens a page with cookies of its own, signed in with `token` if one is given."""
    contexts, faults = [], []

    def open_page(token=None, size=DESKTOP, url=server.url, **options):
        context = browser.new_context(**{"base_url": url, "locale": "en-GB", **size, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: faults.extend(_faults_in(message)))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("response", lambda reply: faults.extend([reply.url] * (reply.status == 500)))
        page = context.new_page()
        if token:
            page.goto(f"/enter/{token}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def _faults_in(message):
    """Chromium logs every refusal and lost connection too, and tests cause those on purpose."""
    address = message.location.get("url", "")
    missing_file = "404" in message.text and address.endswith((".js", ".css", ".svg"))
    expected = message.text.startswith("Failed to load resource") and not missing_file
    return [f"{message.text} ({address})"] if message.type == "error" and not expected else []


def wait_until_live(page):
    page.locator("body[data-contact=live]").wait_for(state="attached")


def assert_accessible(page):
    """No fault that axe can find, and nothing that makes the page scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script} }}")
    violations = page.evaluate(_VIOLATIONS, _AXE_RULES)
    assert violations == [], page.url
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} pixels wide"
