"""Worker processes. A stopped process stands in for a search that takes long."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from companion.games.base.errors import BadInput
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.routes import judge
from companion.web.photos import in_own_process
from companion.worker import Worker
from tests.support import PROJECT
from tests.support.crowded import LONG_TO_JUDGE, before_the_ruling
from tests.support.games import place, wizard_header
from tests.support.hosting import running
from tests.support.probes import Probe
from tests.support.waiting import until


def processes():
    """Each one's parent and command line. One that has exited has none, and is left out."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1])
            if command := (folder / "cmdline").read_bytes():
                found[int(folder.name)] = parent, command
    return found


def children(server):
    return {pid: command for pid, (parent, command) in processes().items() if parent == server.process.pid}


def worker_of(server):
    (pid,) = (pid for pid, command in children(server).items() if b"spawn_main" in command)
    return pid


def test_the_worker_is_kept_replaced_when_killed_and_stopped_at_the_end():
    with closing(Worker()) as worker:
        first = worker.run(Probe())
        os.kill(first, signal.SIGINT)
        assert worker.run(Probe()) == first != os.getpid()
        os.kill(first, signal.SIGKILL)
        assert worker.run(Probe()) not in (first, os.getpid())
    assert multiprocessing.active_children() == []


def test_a_search_that_kills_every_worker_still_gets_its_answer(caplog):
    with closing(Worker()) as worker:
        assert worker.run(Probe(survives_only_in=os.getpid())) == os.getpid()
    assert "worker failed" in caplog.text


def test_a_photo_that_kills_its_process_is_refused_and_never_tried_in_the_server():
    assert in_own_process(Probe()) != os.getpid()
    with pytest.raises(BadInput) as refusal:
        in_own_process(Probe(survives_only_in=os.getpid()))
    assert refusal.value.message.params["problem"].key == "input.picture.failed"
    assert multiprocessing.active_children() == []


def test_other_games_go_on_during_a_long_ruling_and_no_process_outlives_the_server(tmp_path):
    board = LONG_TO_JUDGE.with_card("b1", Card("NESW", ("heart",)))
    with running("serve", tmp_path) as server, ThreadPoolExecutor() as pool:
        first, first_closing = before_the_ruling(server, LONG_TO_JUDGE, "a1")
        second, second_closing = before_the_ruling(server, board, "a1")
        assert children(server) == {}
        first.play(first_closing)

        os.kill(stopped := worker_of(server), signal.SIGSTOP)
        try:
            ruling = pool.submit(second.play, second_closing)
            server.host(wizard_header()).play(place(0, "b1", "EW"))
            assert first.view()["over"]
            assert not second.view()["over"]
        finally:
            os.kill(stopped, signal.SIGKILL)
        ruling.result()
        assert second.view()["verdicts"][0]["route"] == list(judge(board, "a1", "longest").route)

        left = {worker_of(server), *children(server)}
        server.process.kill()
        until(lambda: left.isdisjoint(processes()))


def test_a_worker_in_mid_search_ends_when_its_parent_is_killed():
    program = (
        "from companion.worker import Worker; from tests.support.probes import Endless;"
        "Worker().run(Endless())"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=PROJECT, stdout=subprocess.PIPE) as parent:
        try:
            worker = int(parent.stdout.readline())
        finally:
            parent.kill()
    assert until(lambda: worker not in processes())
