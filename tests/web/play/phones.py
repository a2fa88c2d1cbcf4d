"""Phones whose outbox runs in Node, and whose every request and reply passes through the test."""

import json
import subprocess
import uuid
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from re import findall, search
from urllib.parse import urlencode

from mus.web.play import taps
from tests.support.programs import require_program


@contextmanager
def node():
    """Gives a function that sends phones.mjs an order, and returns its answer."""
    driver, scripts = Path(__file__).with_suffix(".mjs"), Path(taps.__file__).with_name("static")
    flags = ["--experimental-vm-modules", "--no-warnings"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([require_program("node"), *flags, driver, scripts], **pipes) as process:

        def order(fields):
            print(json.dumps(fields), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield order


class ScriptedPhone:
    """`request` is the one on its way, `kept` the outbox, and `picture` what the pad shows."""

    def __init__(self, order, site, clock, match):
        self._order, self._clock, self._name = order, clock, uuid.uuid4().hex
        self._path, self._client = f"/m/{match['id']}", site.test_client()
        self._client.get(f"/enter/{match['table_token']}")
        self.reload()

    def reload(self):
        self.do("load", view=self._read_page())

    def refresh(self):
        self.do("show", view=self._read_page())

    def tap(self, command):
        """Gives the tap's key."""
        key = uuid.uuid4().hex
        fields = urlencode({"as": self._hidden["as"], "command": json.dumps(command)})
        address = f"{self._path}/taps"
        self.do("tap", tap={"key": key, "address": address, "fields": fields, "command": command})
        return key

    def deliver(self, request):
        """Take a request to the server, and give the reply that the phone may or may not get."""
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
            "Idempotency-Key": request["key"],
            "X-CSRF-Token": self._hidden["_csrf"],
        }
        reply = self._client.post(request["address"], data=request["body"], headers=headers)
        assert reply.status_code in (200, 409, 422), reply.text
        return {"ok": reply.status_code == 200, "status": reply.status_code, "body": reply.json}

    def do(self, what, **details):
        now = self._clock.now().timestamp() * 1000
        state = self._order({"phone": self._name, "do": what, "now": now, **details})
        self.request, self.kept, self.picture = state["request"], state["kept"], state["picture"]

    @property
    def refused(self):
        """The tap that the tray asks about."""
        return next((tap for tap in self.kept if tap.get("refusal")), None)

    def _read_page(self):
        page = self._client.get(f"{self._path}/pad").text
        self._hidden = dict(findall(r'name="(_csrf|as)" value="(\w+)"', page))
        return json.loads(unescape(search(r'data-view="(.*?)"', page)[1]))
