"""A clerk's browser. It fills in the pages' own forms, and runs no scripts."""

import json
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.web.pages import Html


class Phone:
    def __init__(self, desk, token=None):
        self._clerk, self._scope = desk.clerk, desk.id
        self._cookies, self._path, self.page = {}, None, None
        if token:
            self._keep_cookies(self._request("GET", f"/enter/{token}"))

    def open(self, path):
        reply = self._keep_cookies(self._request("GET", path))
        if "Location" in reply.headers:
            return self.open(reply.headers["Location"])
        assert reply.status == 200, f"{path}: {reply.status}"
        self._path, self.page = path, Html(reply.data.decode())
        return self

    def submit(self, kind, form, fields=None, **options):
        """Send one of the open page's forms, and open the page that this leads to."""
        send = self._sender(self._path, self.page.forms[form] | (fields or {}))
        reply = self._clerk.write(kind, self._scope, send, _leads_on, **options)
        return self.open(self._keep_cookies(reply).headers["Location"])

    def undo(self, kind):
        return self.submit(kind, "undo_action")

    def undo_and_confirm(self, kind):
        """An undo that would void matches first shows its effect."""
        asked = self._sender(self._path, self.page.forms["undo_action"])()
        self.page = Html(asked.data.decode())
        return self.submit(kind, "confirm", {"confirmed": "yes"})

    def tap(self, kind, match, command, guards, **options):
        """Send a tap as the pad's outbox does, and give the guards that it leaves."""
        send = self._tap_sender(match, command, guards)
        return self._clerk.write(kind, self._scope, send, _counted, **options).json

    def refusal_of_tap(self, match, command, guards):
        return self._tap_sender(match, command, guards)().problem

    def _tap_sender(self, match, command, guards):
        fields = {**guards, "command": json.dumps(command), "_key": self._clerk.key()}
        form = self.page.forms["taps-stones-0"] | fields
        return self._sender(f"/m/{match}/taps", form, Accept="application/json")

    def _sender(self, path, form, **headers):
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return lambda: self._request("POST", path, urlencode(form, doseq=True), **headers)

    def _request(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        return self._clerk.api.transport(method, path, body, {"Cookie": cookies, **headers})

    def _keep_cookies(self, reply):
        for header in reply.headers.getlist("Set-Cookie"):
            self._cookies |= {name: it.coded_value for name, it in SimpleCookie(header).items()}
        return reply


def _leads_on(reply):
    assert reply.status == 303, f"{reply.status} {Html(reply.data.decode()).text[:400]}"
    return reply.headers["Location"]


def _counted(reply):
    assert reply.status == 200, f"{reply.status} {reply.data}"
    return reply.json
