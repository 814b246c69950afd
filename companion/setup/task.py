"""What the set-up page can be in the middle of."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from companion.games.base.message import Json, Message
from companion.games.wizard.rules.cards import Face
from companion.games.wizard.rules.map import Map
from companion.sensing.cues import Sound
from companion.squares import Square


class Task(ABC):
    """A step that a task does not offer does nothing, since it can only come from a page that is behind."""

    @property
    @abstractmethod
    def outcome(self) -> Message | None:
        """None until it is finished."""

    @abstractmethod
    def view(self) -> Json: ...

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        return None

    def save(self) -> None:  # noqa: B027
        pass

    def skip(self) -> None:  # noqa: B027
        pass

    def back(self) -> None:  # noqa: B027
        pass


class Course(Task):
    """Several tasks in turn. Each is made when it is reached, since it depends on those before."""

    def __init__(self, tasks: Iterator[Task], ending: Message) -> None:
        self._tasks, self._ending = tasks, ending
        self._task: Task | None = None
        self._move_on()

    @property
    def outcome(self) -> Message | None:
        return None if self._task else self._ending

    def sense(self, taps: Sequence[bytes], now: float) -> Sound | None:
        return self._task.sense(taps, now) if self._task else None

    def view(self) -> Json:
        return self._task.view() if self._task else {}

    def save(self) -> None:
        if self._task:
            self._task.save()
            if self._task.outcome:
                self._move_on()

    def _move_on(self) -> None:
        self._task = next((task for task in self._tasks if task.outcome is None), None)


def boardful(
    ask: Message,
    board: Map,
    plan: Mapping[Square, Face | None],
    ready: Sequence[Square],
    problems: Mapping[Square, Message | None],
    sheets: Mapping[Square, tuple[str, ...]] | None = None,
) -> Json:
    """The view of a task that asks for something on each of some squares."""
    return {
        "kind": "board",
        "ask": ask.to_json(),
        "map": list(board.rows),
        "plan": {square: face and face.name for square, face in plan.items()},
        "sheets": sheets or {},
        "ready": ready,
        "problems": {square: problem.to_json() for square, problem in problems.items() if problem},
    }
