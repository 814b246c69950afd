"""Times an action while 300 streams are dropped, 30 are held, and other clients send slowly."""

import multiprocessing
import os
import select
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.support.crowd import SLOW_OPENINGS, connect, reset, stream
from tests.support.games import act, auction_header, wizard_header
from tests.support.hosting import running

DROPPED, HELD, NEVER_READ = 300, 30, 10
ACTIONS, PAUSE_SECONDS = 600, 0.02
TICK_SECONDS = 0.025
SEATS = 4


def crowd(port, game, other, slow_count, ready, stopping):
    """Drops a stream at each tick.

    Each slow client sends a byte a second, and comes back if it is cut off.
    """
    held = [stream(port, game, seat) for seat in islice(cycle(game.keys), HELD)]
    slow = [(opening, connect(port, opening)) for opening in islice(cycle(SLOW_OPENINGS), slow_count)]
    ready.set()
    reading, seats, ticks_a_second = held[NEVER_READ:], cycle(other.keys), round(1 / TICK_SECONDS)
    tick = 0
    while not stopping.is_set() or tick < DROPPED:
        if tick < DROPPED:
            dropped = stream(port, other, next(seats))
            reset(dropped) if tick % 2 else dropped.close()
        for number in range(tick % ticks_a_second, slow_count, ticks_a_second):
            opening, client = slow[number]
            if select.select([client], [], [], 0)[0]:
                client.close()
                slow[number] = opening, connect(port, opening)
            elif opening:
                with suppress(OSError):
                    client.send(b" ")
        ends_at, tick = time.monotonic() + TICK_SECONDS, tick + 1
        while (left := ends_at - time.monotonic()) > 0:
            for client in select.select(reading, [], [], left)[0]:
                assert client.recv(1 << 16), "a stream that was being read was cut off"


def timed_actions(game):
    turn = game.view()["turn"]
    for _ in range(ACTIONS):
        began = time.perf_counter()
        answer = game.post(turn, "/actions", act(turn, "end"))
        yield 1000 * (time.perf_counter() - began)
        assert answer.status_code == 200, answer.json
        turn = answer.json["turn"]
        time.sleep(PAUSE_SECONDS)


def among_a_crowd(server, slow_count):
    game, other = server.host(wizard_header(SEATS)), server.host(auction_header())
    context = multiprocessing.get_context("fork")
    ready, stopping = context.Event(), context.Event()
    process = context.Process(
        target=crowd, args=(server.port, game, other, slow_count, ready, stopping), daemon=True
    )
    process.start()
    assert ready.wait(60)
    spans = list(timed_actions(game))
    stopping.set()
    process.join()
    assert process.exitcode == 0
    return spans


def report(name, spans):
    most = quantiles(spans, n=100)[-1]
    print(
        f"{name}: median {median(spans):.1f} ms, 99% within {most:.1f} ms, worst {max(spans):.1f} ms"
        f" (load {os.getloadavg()[0]:.1f})",
        flush=True,
    )


def main():
    with TemporaryDirectory() as data, running("serve", Path(data)) as server:
        report("alone", list(timed_actions(server.host(wizard_header(SEATS)))))
    for slow_count in (12, 200):
        with TemporaryDirectory() as data, running("serve", Path(data)) as server:
            report(f"with the streams and {slow_count} slow clients", among_a_crowd(server, slow_count))
