import pytest
from jinja2 import FileSystemBytecodeCache

from mus.app import tournaments
from mus.web.desk import common
from tests.web.pages import Visitor, web_app


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(local, monkeypatch, compiled_templates):
    """There is no worker in this process, so where a page would wait for one, its work is done."""
    for waiting in (common, tournaments):
        monkeypatch.setattr(waiting, "wait_until_fresh", lambda *_: local.work())
    app = web_app(local.service)
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def admin(app, local):
    return Visitor(app, local.admin)
