"""The pages of `local`, served to a browser from this process and without live streams."""

from threading import Thread
from types import SimpleNamespace

import pytest
from werkzeug.serving import WSGIRequestHandler, make_server


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture(scope="module")
def server(site):
    site.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    served = make_server("127.0.0.1", 0, site, threaded=True, request_handler=_Quiet)
    thread = Thread(target=served.serve_forever, args=[0.05])
    thread.start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{served.port}")
    served.shutdown()
    thread.join()


@pytest.fixture
def still_page(new_page, local):
    """Opens a page of the given size, signed in as the admin, that does not follow the play."""

    def open_page(size):
        page = new_page(size=size)
        page.add_init_script("window.EventSource = class extends EventTarget { close() {} }")
        page.request.get(f"/enter/{local.admin}", max_redirects=0)
        return page

    return open_page
