"""Check the clients of `hall` against Chromium: both open the same pages during the same play."""

import asyncio
import re
from contextlib import closing, suppress

from playwright.async_api import async_playwright

from tests.benchmarks.bench import Row
from tests.benchmarks.hall import Hall, at_intervals, games, served
from tests.benchmarks.pages import with_open
from tests.support.programs import require_program

TAPS = 8
SECONDS_A_TAP = 2


class Relay:
    """Counts what passes between one browser and the server."""

    def __init__(self, port):
        self.requests = self.received = 0
        self._port = port

    async def connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._copy(from_browser, to_server, self._count_requests),
                self._copy(from_server, to_browser, self._count_bytes),
            )

    async def _copy(self, reader, writer, count):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(2**16):
                count(data)
                writer.write(data)

    def _count_requests(self, data):
        self.requests += len(re.findall(rb"^(?:GET|POST) /", data))

    def _count_bytes(self, data):
        self.received += len(data)


async def in_chromium(chromium, port, client):
    relay = Relay(port)
    listener = await asyncio.start_server(relay.connect, "127.0.0.1", 0)
    page = await chromium.new_page(locale="es", timezone_id="Europe/Madrid")
    url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    if client.browser.token:
        await page.request.get(f"{url}/enter/{client.browser.token}", max_redirects=0)
    await page.goto(url + client.address)
    await page.locator("body[data-contact=live]").wait_for(state="attached")
    return listener, relay, page


async def compare(hall):
    clients = {
        "pad": hall.pad(1),
        "pair's phone": hall.phone(hall.matches[0]["pairs"][0]),
        "front page": hall.spectator(),
        "board": hall.screen("tables/1/board"),
        "hall screen": hall.screen("hall"),
    }
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=require_program("chromium"))
        real = [await in_chromium(chromium, hall.server.port, each) for each in clients.values()]
        counters = [
            (c.browser, relay) for c, (_, relay, _) in zip(clients.values(), real, strict=True)
        ]
        counter = real[0][2].get_by_role("button", name="+1").last

        async def act(number):
            """The two pads take turns, each for its own side."""
            await (counter.click() if number % 2 else clients["pad"].tap())
            if number % 4 == 0:
                match = hall.matches[1 + number // 4]["id"]
                await asyncio.to_thread(hall.api.result, match, games(hall))

        async def work():
            await asyncio.sleep(1)
            for each in (each for both in counters for each in both):
                each.requests = each.received = 0
            await at_intervals(SECONDS_A_TAP, TAPS, act)
            await asyncio.sleep(1)
            return [[(each.requests, each.received) for each in both] for both in counters]

        traffic = await with_open(clients.values(), work)
        await chromium.close()
    for listener, _, _ in real:
        listener.close()
    return dict(zip(clients, traffic, strict=True))


def clients_beside_chromium(_):
    with served() as (server, api):
        traffic = asyncio.run(compare(Hall(server, api, tables=16)))
    for page, ((requests, received), (real_requests, real_received)) in traffic.items():
        work = f"Client of the {page}: {requests} requests; Chromium {real_requests}"
        yield Row(work, "bytes", received, real_received, at_least=0.8)
