"""A bot that makes each write twice under one key, and notes what it should have left."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import local

from urllib3.exceptions import HTTPError

from tests.chaos.kinds import KINDS
from tests.support.api import Api
from tests.support.servers import PATIENCE

BEFORE_THE_NEXT = ("together", "at once")
ANY_MOMENT = (*BEFORE_THE_NEXT, "later")
"""When a write may be sent again."""


class PatientApi(Api):
    """Sends a request again until there is an answer other than 503."""

    def __init__(self, url, admin_token):
        super().__init__(url, admin_token)
        self.failures = local()

    def transport(self, method, target, body, headers):
        deadline, self.failures.count = time.monotonic() + PATIENCE, 0
        while True:
            try:
                reply = super().transport(method, target, body, headers)
                if reply.status != 503:
                    return reply
                cause = reply.data[:200]
            except HTTPError as error:
                cause = error
            assert time.monotonic() < deadline, f"{method} {target}: {cause}"
            self.failures.count += 1
            time.sleep(min(0.05 * self.failures.count, 0.5))


@dataclass(frozen=True)
class Deed:
    """A write that was acknowledged."""

    kind: str
    scope: str
    traces: dict
    struck: bool
    """Whether a fault met it, so that it had to be sent again."""


class Clerk:
    """Runs one errand.

    A fault seldom falls between a commit and its reply. So each write is sent again regardless: in
    the same instant, straight after its answer, or when the errand is over.
    """

    def __init__(self, api, chance, deeds):
        self.api, self.chance, self._deeds = api, chance, deeds
        self._later = []

    def key(self):
        return self.chance.randbytes(16).hex()

    def write(self, kind, scope, send, gist, *, times=1, besides=None, moments=ANY_MOMENT):
        """`send` gives a reply, and `gist` what a retry must have in common with it.

        A `scope` of None is the one that it creates. `times` and `besides` adjust its traces.
        """

        def attempt():
            return send(), self.api.failures.count > 0

        moment = self.chance.choice(moments)
        with ThreadPoolExecutor(1) as thread:
            twin = thread.submit(attempt) if moment == "together" else None
            reply, struck = attempt()
        first = gist(reply)

        def check(again):
            assert (second := gist(again)) == first, (
                f"{kind}, sent {moment}: {_apart(first, second)}"
            )

        traces = Counter({trace: times * count for trace, count in KINDS[kind].items()})
        traces.update(besides)
        self._deeds.append(Deed(kind, scope or reply.json["id"], dict(traces), struck))
        if twin:
            check(twin.result()[0])
        elif moment == "at once":
            check(send())
        else:
            self._later.append(lambda: check(send()))
        return reply

    def send_again(self):
        """Repeat the writes that were left for later."""
        while self._later:
            self._later.pop(0)()


def _apart(first, second):
    if isinstance(first, dict) and isinstance(second, dict):
        keys = sorted(key for key in first | second if first.get(key) != second.get(key))
        return ", ".join(f"{key}: {_apart(first.get(key), second.get(key))}" for key in keys)
    return f"{first} became {second}"
