from pathlib import Path

import pytest

from tests.support.browser import SHARED_BROWSER, browser, new_page
from tests.support.sharing import local
from tests.web.pages import Visitor, with_pages

__all__ = ["browser", "local", "new_page"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        if nextitem is None or Path(__file__).parent not in nextitem.path.parents:
            SHARED_BROWSER.close()


@pytest.fixture(scope="module")
def site(local):
    return with_pages(local.service)


@pytest.fixture
def app(site, local):
    """There is no worker in this process, so where a page would wait for one, its work is done."""
    local.service.clock.while_asleep = local.work
    yield site
    local.service.clock.while_asleep = None


@pytest.fixture
def admin(app, local):
    return Visitor(app, local.admin)
