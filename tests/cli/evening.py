"""The least play that shows a server is whole: written, settled by a worker, and read back."""

import json
import urllib.error
import urllib.request


class Caller:
    def __init__(self, url, token, tls=None):
        self.url = url
        self.token = token
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls)
        )

    def send(self, method, path, body=None):
        """The status, and the bytes of the reply."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            reply = self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, reply.read()

    def api(self, method, path, body=None):
        status, reply = self.send(method, f"/api/v1{path}", body)
        assert status in (200, 201), reply
        return json.loads(reply)

    def play_a_final(self):
        """Gives the tournament, which Iñaki and Begoña have won."""
        tournament = self.api("POST", "/tournaments", {"name": "Txapelketa"})
        path = f"/tournaments/{tournament['id']}"
        winners = self.api("POST", f"{path}/pairs", {"players": ["Iñaki", "Begoña"]})
        self.api("POST", f"{path}/pairs", {"players": ["Åsa", "Björn"]})
        self.api("POST", f"{path}/start", {})
        [final] = self.api("GET", f"{path}/matches?fresh=true")["items"]
        games = [2, 1] if final["pairs"][0] == winners["id"] else [1, 2]
        self.api("PUT", f"/matches/{final['id']}/result", {"games": games})
        return tournament

    def champion(self, tournament):
        standings = self.api("GET", f"/tournaments/{tournament['id']}/standings?fresh=true")
        return standings["final"][0]["name"]
