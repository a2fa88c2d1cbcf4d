"""Where the web application is wired, once in each process, after the fork."""

from flask import Flask

from mus.api.factory import create_app
from mus.app.service import Service
from mus.app.settings import Settings


def create_application() -> Flask:
    service = Service(Settings.from_environment())
    return create_app(service)
