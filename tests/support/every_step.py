"""Kills `serve`, `backup` and `restore` just before a file operation, and checks what is left.

A scene has `run(env)`, which starts from the same files every time, and `check()`, which names the outcome.
"""

import shutil
from collections import Counter
from contextlib import closing
from http.client import HTTPException

from companion.cli import backups
from companion.cli.folders import recovered
from companion.games.registry import GAMES
from companion.hosting.rooms import Rooms
from tests.support.folders import contents, fill, held_by, killed_at_version_2
from tests.support.hosting import run, running
from tests.support.in_process import client_for
from tests.support.kills import Play
from tests.support.scripts import script

_BESIDE = ("config.toml", "editions/", "evidence/")


def kill_at_steps(scene, mishaps, choose, power_cut=False):
    """Runs a scene once for each operation that `choose` picks, kills it there, and counts the outcomes.

    `choose` is given the operations of an undisturbed run, and returns the numbers of those to die at.
    """

    def attempt(number):
        shutil.rmtree(scene.root, ignore_errors=True)
        shutil.copytree(scene.start, scene.root)
        if power_cut:
            mishaps.switch_on(scene.root)
        finished = scene.run(mishaps.watch(scene.root, kill_at=number))
        steps = mishaps.steps()
        # A game's id is random, so one run can write a page fewer than another.
        assert finished or len(steps) == number, "it failed before it was killed"
        if power_cut:
            mishaps.cut_power(scene.root)
        try:
            return steps, scene.check()
        except AssertionError as error:
            error.add_note(f"after step {len(steps)}: {steps[-1]}")
            raise

    steps, _ = attempt(0)
    return Counter(attempt(number)[1] for number in choose(dict(enumerate(steps, 1))))


class Scene:
    """A Scene is one command, with the files that it starts from and a check of what it leaves."""

    def __init__(self, scratch):
        self.start, self.root, self._spare = scratch / "start", scratch / "root", scratch / "spare"
        self.data = self.root / "data"
        (self.start / "tmp").mkdir(parents=True)

    def _command(self, env, *arguments):
        env = {**env, "TMPDIR": str(self.root / "tmp")}
        return run(*arguments, "--data", self.data, env=env).returncode == 0

    def _state(self, folder):
        """Returns all that the folder holds, without changing it."""
        shutil.rmtree(self._spare, ignore_errors=True)
        with closing(Rooms(shutil.copytree(folder, self._spare), GAMES)) as rooms:
            assert rooms.problems() == []
            files = contents(self._spare)
            return held_by(rooms) | {it: files[it] for it in files if it.startswith(_BESIDE)}


class Serve(Scene):
    """The Serve scene starts, makes a game, seats its players, plays it to a draw, and stops."""

    def __init__(self, scratch):
        super().__init__(scratch)
        self._earlier = {}

    def run(self, env):
        self._play = None
        try:
            with running("serve", self.data, env=env) as server:
                self._play = Play(server, script(0, limit=1))
                self._play.go_on()
        except (AssertionError, OSError, HTTPException):
            return False
        return server.process.returncode == 0

    def check(self):
        self.data.mkdir(exist_ok=True)
        assert self._state(self.data).items() >= self._earlier.items()
        if self._play is None:
            return "before any answer"
        with closing(Rooms(self.data, GAMES)) as rooms:
            assert rooms.host_key == self._play.game.keys[None]
            self._play.check(client_for(rooms), Counter())
        return "every answer kept"


class Upgrade(Serve):
    """The Upgrade scene serves from the folder of a released version that was killed."""

    def __init__(self, scratch):
        super().__init__(scratch)
        killed_at_version_2(self.start / "data")
        self._earlier = self._state(self.start / "data")


class Backup(Scene):
    """The Backup scene backs up a killed server's folder."""

    def __init__(self, scratch):
        super().__init__(scratch)
        fill(self.start / "data", killed=True)
        self._out = self.root / "table.zip"

    def run(self, env):
        return self._command(env, "backup", self._out)

    def check(self):
        left = contents(self.root)
        left.pop(self._out.name, None)
        assert left == contents(self.start), "a file was changed, or a scratch copy left"
        if not self._out.exists():
            return "no backup"
        backups.restore(self._out, self.root / "restored")
        assert self._state(self.root / "restored") == self._state(self.data)
        return "a whole backup"


class Restore(Scene):
    """The Restore scene replaces a killed server's folder, and a configuration outside it."""

    def __init__(self, scratch):
        super().__init__(scratch)
        self._zip, self._states = scratch / "table.zip", {}
        for name, folder, seed in (("new", scratch / "source", 4), ("old", self.start / "data", 0)):
            fill(folder, seed, killed=True)
            (self.start / "etc.toml").write_text(f"# {name}")
            self._states[name] = self._state(folder)
            if name == "new":
                backups.back_up(folder, self._zip, self.start / "etc.toml")

    def run(self, env):
        return self._command(env, "restore", self._zip, "--config", self.root / "etc.toml")

    def check(self):
        name = (self.root / "etc.toml").read_text().removeprefix("# ")
        assert self._state(recovered(self.data)) == self._states[name]
        assert [*self.root.rglob(".*"), *self.root.glob("tmp/*")] == [], "a scratch copy was left"
        if name == "new":
            assert self._state(self.data / "before-restore-1") == self._states["old"]
            assert (self.data / "before-restore-1" / "replaced-outside-config.toml").read_text() == "# old"
        return f"the {name} state"


SCENES = (Serve, Upgrade, Backup, Restore)
