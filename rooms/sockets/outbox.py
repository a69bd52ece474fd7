"""Writing to a socket without waiting for it, and nearly always without a task.

A server's `send` is a coroutine, but it finishes at once unless the socket is backed up. So it is
started by hand, and a task takes over only if it does wait. (Python 3.12 calls this an eager task.)
"""

import asyncio
import types
from collections.abc import Callable, Coroutine, Generator
from typing import Any, cast

Frame = dict[str, Any]
"""An ASGI message. One is shared by every socket that a public message goes to."""
Sending = Coroutine[Any, Any, None]
WRITE_NOW = "tambola.write_now"
"""A scope's extension: a function that writes text at once, or says that it cannot."""


class Outbox:
    __slots__ = ("_send", "_write_now", "_writer", "waiting")

    def __init__(
        self, send: Callable[[Any], Any], write_now: Callable[[str], bool] | None = None
    ) -> None:
        self._write_now = write_now
        self._send = send
        self._writer: asyncio.Task[None] | None = None
        self.waiting: list[Frame] = []

    def put(self, frame: Frame) -> None:
        if self._writer:
            self.waiting.append(frame)
            return
        if self._write_now and "text" in frame and self._write_now(frame["text"]):
            return
        sending: Sending = self._send(frame)
        try:
            awaited = sending.send(None)
        except Exception:
            # StopIteration, when it is sent; or the server's own way to say "already closed",
            # which the consumer is about to hear too.
            return
        self._writer = asyncio.create_task(self._drain(sending, awaited))

    def abandon(self) -> None:
        self.waiting.clear()
        if self._writer:
            self._writer.cancel()

    async def _drain(self, sending: Sending, awaited: object) -> None:
        try:
            await _resume(sending, awaited)
            while self.waiting:
                await self._send(self.waiting.pop(0))
        except Exception:
            self.waiting.clear()
        finally:
            self._writer = None


@types.coroutine
def _resume(sending: Sending, awaited: object) -> Generator[Any, None, None]:
    """Hand the running task what `sending` stopped for, and then the rest of `sending`."""
    try:
        yield awaited
    except BaseException:
        sending.close()
        raise
    yield from cast("Generator[Any, None, None]", sending)
