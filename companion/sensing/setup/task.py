"""What the set-up page can be in the middle of."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from companion.games.message import Json, Message
from companion.sensing.cues import Sound


class Task(ABC):
    """A step that a task does not offer does nothing, since it can only come from a page that is behind."""

    @property
    @abstractmethod
    def outcome(self) -> Message | None:
        """None until it is finished."""

    @abstractmethod
    def sense(self, taps: Sequence[bytes]) -> Sound | None: ...

    @abstractmethod
    def view(self) -> Json: ...

    def save(self) -> None:  # noqa: B027
        pass

    def skip(self) -> None:  # noqa: B027
        pass

    def back(self) -> None:  # noqa: B027
        pass
