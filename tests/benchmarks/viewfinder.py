"""Times a card to its ruling by phone camera, and counts what a still table costs, in Chromium."""

import os
import select
import socket
import statistics
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from tempfile import TemporaryDirectory
from threading import Thread

from companion.sim.lenses import FULL_HD, HD
from tests.benchmarks.budgets import CARD_TO_RULING_BY_PHONE, STILL_TABLE
from tests.benchmarks.memory import usage
from tests.support.browser import chromium
from tests.support.filmed_game import TURNS, FilmedHands, is_ruled
from tests.support.games import wizard_header
from tests.support.hosting import running
from tests.support.viewfinder import Video, filming, invited, prop_up
from tests.support.waiting import until

SEEDS = (101, 102)
STILL_SECONDS = 20


@contextmanager
def counting_relay(port):
    """Yields a server that passes connections on to a port, and counts in `sent` what its clients send."""

    class Relay(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as table, suppress(ConnectionError):
                other = {self.request: table, table: self.request}
                for end in other:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                while data := (source := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    relay.sent += len(data) * (source is self.request)
                    other[source].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.sent = 0
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()


def delays(game, hands):
    """Yields the milliseconds from each hand's leaving its card to the game's having that card."""
    for place, *_ in TURNS:
        hands.perform(place)
        began = time.perf_counter()
        until(lambda place=place: is_ruled(game, place))
        yield 1000 * (time.perf_counter() - began)
        time.sleep(1.5)


def one_table(browser, folder, size, seed):
    """Returns the delays of one game, the kB/s in play and at rest, and the server's memory."""
    video = Video(folder / "table.y4m", seed, size)
    with running("serve", folder / "data") as server:
        link, _, port = invited(server).rpartition("=")
        with counting_relay(int(port)) as relay, filming(browser, server, video) as phones:
            prop_up(phones, f"{link}={relay.server_address[1]}")
            game = server.host(wizard_header(4, sensors=True))
            time.sleep(3)
            relay.sent, began = 0, time.perf_counter()
            times = list(delays(game, FilmedHands(video, seed)))
            in_play, relay.sent = relay.sent / (time.perf_counter() - began), 0
            time.sleep(STILL_SECONDS)
            return times, in_play / 1000, relay.sent / STILL_SECONDS / 1000, usage(server)


def main():
    with chromium() as browser:
        for size in (HD, FULL_HD):
            tables = []
            for seed in SEEDS:
                with TemporaryDirectory() as folder:
                    tables.append(one_table(browser, Path(folder), size, seed))
            games, in_play, still, memory = zip(*tables, strict=True)
            times = [delay for game in games for delay in game]
            median = statistics.median(times)
            print(f"{size[0]} by {size[1]} at 45 degrees (simulated; load {os.getloadavg()[0]:.1f})")
            print(
                f"  card at rest to ruling, {len(times)} times: median {median:.0f} ms,",
                f"longest {max(times):.0f} ms, {CARD_TO_RULING_BY_PHONE.verdict(median)}",
            )
            print(f"  a still table: {max(still):.1f} kB/s with TLS, {STILL_TABLE.verdict(max(still))}")
            print(f"  with a card every three seconds or so: {max(in_play):.0f} kB/s")
            print(f"  the server: {memory[-1]}", flush=True)
