"""Where the web application is wired, once in each process, after the fork."""

import atexit

from flask import Flask

from mus.api.factory import create_app
from mus.app.core.service import Service
from mus.app.core.slices import start_slicing
from mus.app.displays.live.stopping import end_streams_on_sigterm
from mus.app.ops.settings import Settings
from mus.cli.warming import spare_the_collector
from mus.web.site import register_web


def create_application() -> Flask:
    service = Service(Settings.from_environment())
    atexit.register(service.close)
    end_streams_on_sigterm(service)
    app = create_app(service)
    register_web(app)
    spare_the_collector()
    start_slicing()
    return app
