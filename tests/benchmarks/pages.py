"""Clients that make the requests which the pages' scripts make, without a browser's cost.

`make bench ARGS=browsers` compares their traffic with Chromium's.
"""

import asyncio
import gzip
import html
import json
import re
import secrets
from contextlib import closing
from time import perf_counter
from urllib.parse import urlencode

from tests.support.streams import PageStream

IDLE_PAD_SECONDS = 3


def found(pattern, page):
    match = re.search(pattern, page, re.S)
    return html.unescape(match[1]) if match else None


async def _why(reader):
    return found(r"<main(.*)</main>", (await reader.read(2**16)).decode(errors="replace"))


class Browser:
    """Cookies, kept connections, and a count of the requests made and the bytes received."""

    def __init__(self, port, token=None, language="es"):
        self.requests = self.received = 0
        self._port, self._language = port, language
        self._cookies = {"mus_zone": "Europe%2FMadrid"}
        self.token = token
        self._idle = []

    async def sign_in(self):
        if self.token:
            await self.fetch(f"/enter/{self.token}", status=303)

    def close(self):
        for _, writer in self._idle:
            writer.close()

    async def fetch(self, address, form=None, *, status=200, **headers):
        line = self._kept() or await self._connect()
        head = await self._send(line, address, form, headers, status)
        body = await line[0].readexactly(int(found(r"(?i)content-length: (\d+)", head)))
        self.received += len(body)
        self._idle.append(line)
        return (gzip.decompress(body) if "Encoding: gzip" in head else body).decode()

    async def events(self, address):
        reader, writer = line = await self._connect()
        with closing(writer):
            head = await self._send(line, address, None, {"Accept": "text/event-stream"}, 200)
            stream = PageStream(gzipped="Encoding: gzip" in head)
            while size := int(size_line := await reader.readline(), 16):
                chunk = await reader.readexactly(size + 2)
                self.received += len(size_line) + len(chunk)
                for event in stream.feed(chunk[:-2]):
                    yield event
        raise ConnectionError(f"the server ended {address}")

    def _kept(self):
        """An idle connection that the server has not closed meanwhile, if there is one."""
        while self._idle:
            reader, writer = line = self._idle.pop()
            if not reader.at_eof():
                return line
            writer.close()
        return None

    async def _connect(self):
        return await asyncio.open_connection("127.0.0.1", self._port)

    async def _send(self, line, address, form, more, status):
        headers = {name.replace("_", "-"): value for name, value in more.items()} | {
            "Host": f"127.0.0.1:{self._port}",
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": self._language,
            "Cookie": "; ".join(map("=".join, self._cookies.items())),
        }
        body = urlencode(form or {})
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = len(body)
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        method = "POST" if form else "GET"
        line[1].write(f"{method} {address} HTTP/1.1\r\n{fields}\r\n{body}".encode())
        head = (await line[0].readuntil(b"\r\n\r\n")).decode()
        assert head.startswith(f"HTTP/1.1 {status}"), (address, head[:40], await _why(line[0]))
        self._cookies.update(re.findall(r"Set-Cookie: (\w+)=([^;]*)", head))
        self.requests += 1
        self.received += len(head)
        return head


class LivePage:
    """As live.js, and witness.js if the page keeps receipts."""

    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        self.html = ""
        self.on_show = lambda: None
        self.heard = asyncio.Event()
        self._stale = asyncio.Event()
        self._marks, self._receipts = set(), {}

    async def open(self):
        await self.browser.sign_in()
        self.html = await self.browser.fetch(self.address)
        await self._collect_receipts()

    def jobs(self):
        return [self._follow(), self._refresh()]

    def show(self, page):
        self.html = page
        self.heard.set()
        self.on_show()

    async def _follow(self):
        version = None
        async for name, data in self.browser.events(found(r'data-stream="(.*?)"', self.html)):
            if name == "page":
                self.show(data)
            elif name == "message" and data != version:
                version = data
                self._stale.set()

    async def _refresh(self):
        least_pause = int(found(r'refresh-pause-ms" content="(\d+)', self.html) or 150) / 1000
        while await self._stale.wait():
            self._stale.clear()
            started = perf_counter()
            self.show(await self.browser.fetch(self.address, X_Refresh=1))
            pause = max(least_pause, min(perf_counter() - started, 2))
            await asyncio.gather(asyncio.sleep(pause), self._collect_receipts())

    async def _collect_receipts(self):
        marks = {*" ".join(re.findall(r'data-witness="(.*?)"', self.html)).split()}
        due, self._marks = [mark.split(":")[0] for mark in marks - self._marks], marks
        if due:
            scope = found(r"^/t/(\w+)", self.address)
            held = {stream: self._receipts.get(stream, 0) for stream in (scope, *due)}
            answer = await self.browser.fetch(f"/evidence/{scope}.json?{urlencode(held)}")
            for signed in json.loads(answer)["streams"]:
                if signed["receipts"]:
                    self._receipts[signed["stream"]] = signed["receipts"][-1]["seq"]


class Pad(LivePage):
    """As tabletop.js, for a match that is tallied."""

    def __init__(self, browser, address):
        super().__init__(browser, address)
        self._outbox = asyncio.Lock()
        self._known = []

    def jobs(self):
        return [*super().jobs(), self._ask_while_idle()]

    async def tap(self):
        """Give the first side a stone, and say how many seconds the answer took."""
        async with self._outbox:
            return await self._send_tap()

    async def _send_tap(self):
        view = json.loads(found(r'data-view="(.*?)"', self.html))
        form = {
            "as": found(r'name="as" value="(.*?)"', self.html),
            "command": json.dumps({"type": "stones", "side": 0, "stones": 1}),
            "game": view["game"],
            "seq": view["seq"],
            "since": view["seq"],
            "known": " ".join(self._known),
            "seating": " ".join(view["seating"]),
        }
        started = perf_counter()
        reply = await self.browser.fetch(
            f"/m/{view['match']}/taps",
            form,
            Accept="application/json",
            Idempotency_Key=secrets.token_hex(8),
            X_CSRF_Token=found(r'csrf-token" content="(.*?)"', self.html),
        )
        self._known.append(str(json.loads(reply)["undoes"]))
        self._stale.set()
        return perf_counter() - started

    async def _ask_while_idle(self):
        while True:
            await asyncio.sleep(IDLE_PAD_SECONDS)
            if "data-idle" in self.html:
                self._stale.set()


class Screen(LivePage):
    """As screen.js, in a browser of its own."""

    def jobs(self):
        return [self._turn_slides() if "data-seconds" in self.html else self._listen(0)]

    def _part(self, slide):
        return f"{self.address}?part=1&page={slide}"

    async def _listen(self, slide):
        async for name, data in self.browser.events(f"{self._part(slide)}&stream=1"):
            if name == "page":
                self.show(data)

    async def _turn_slides(self):
        slide, seconds = 0, int(found(r'data-seconds="(\d+)', self.html))
        while True:
            async with asyncio.TaskGroup() as both:
                listening = both.create_task(self._listen(slide))
                if slide:
                    both.create_task(self.browser.fetch(self._part(slide)))
                await asyncio.sleep(seconds)
                listening.cancel()
            slide = int(found(r'data-page="(\d+)', self.html)) + 1


async def with_open(pages, work, at_once=8):
    """Open the pages and wait until each is live. Then do the work, and give its result."""
    door, running = asyncio.Semaphore(at_once), []

    async def enter(page):
        async with door:
            await page.open()
            running.extend(map(jobs.create_task, page.jobs()))
        await page.heard.wait()

    try:
        async with asyncio.TaskGroup() as jobs:
            first, *others = pages
            async with asyncio.timeout(120):
                await enter(first)  # It waits for the templates to be compiled.
                await asyncio.gather(*map(enter, others))
            result = await work()
            for job in running:
                job.cancel()
        return result
    finally:
        for page in pages:
            page.browser.close()
