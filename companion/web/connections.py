"""Keeps count of the open connections, and hangs up on clients that keep the server waiting."""

import asyncio
from contextlib import suppress

from tornado.iostream import IOStream

SILENCE_SECONDS = 10.0
# With the event streams, this stays under the 256 open files that macOS allows a process.
MAX_WAITED_FOR = 160

_CLOSING_SECONDS = 5


class Connections:
    """Each open connection waits for its client or for the application. Only the event loop uses this."""

    def __init__(self) -> None:
        self._open: set[IOStream] = set()
        self._deadlines: dict[IOStream, asyncio.TimerHandle] = {}  # the longest waited for comes first
        self._one_closed = asyncio.Event()
        self.closing = False

    def wait_for_client(self, stream: IOStream) -> None:
        """Gives the client a fresh deadline. If too many are waited for, the longest silent is cut off."""
        self.stop_waiting(stream)
        if stream.closed():
            return
        self._open.add(stream)
        self._deadlines[stream] = asyncio.get_running_loop().call_later(SILENCE_SECONDS, stream.close)
        if len(self._deadlines) > MAX_WAITED_FOR:
            longest_silent = next(iter(self._deadlines))
            self.stop_waiting(longest_silent)
            longest_silent.close()

    def stop_waiting(self, stream: IOStream) -> None:
        """Cancels the client's deadline, since the next step is the server's."""
        if deadline := self._deadlines.pop(stream, None):
            deadline.cancel()

    def forget(self, stream: IOStream) -> None:
        """Drops a connection that has closed."""
        self.stop_waiting(stream)
        self._open.discard(stream)
        self._one_closed.set()

    async def close(self) -> None:
        """Closes every connection, after giving the answers that are under way a few seconds to finish."""
        self.closing = True
        for stream in self._deadlines:
            if not stream.writing():
                stream.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                while self._open:
                    self._one_closed.clear()
                    await self._one_closed.wait()
        for stream in self._open:
            stream.close()
