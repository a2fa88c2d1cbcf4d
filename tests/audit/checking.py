"""Run `mus verify` on a test server's exports, as they are or forged with its own key."""

import json

from tests.audit import forging
from tests.support.servers import call_mus


class Checker:
    def __init__(self, local, folder):
        self.local, self.file = local, folder / "export.jsonl"

    def lines(self, path):
        self.local.work()
        return forging.parsed(self.local.send("GET", f"{path}/export").data)

    def kept(self, match):
        """What a player keeps of a match."""
        view = self.local.fresh(f"/matches/{match}")
        return {"receipt": view["receipt"], "statement": view["statement"]}

    def text(self, lines, *kept, options=()):
        self.file.write_bytes(forging.resigned(lines, self.local.service.keys.signer))
        given = [word for each in kept for word in ("--receipt", json.dumps(each))]
        return call_mus("verify", self.file, *given, *options)

    def report(self, lines, *kept):
        done = self.text(lines, *kept, options=["--json"])
        report = json.loads(done.stdout)
        assert done.exit_code == (0 if report["verified"] else 1)
        return report

    def fault(self, lines, *kept):
        return self.report(lines, *kept).get("code")
