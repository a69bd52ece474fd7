"""uvicorn's WebSocket, with a short way in and out for text frames. It leans on that class's parts.

uvicorn frames a message anew for each socket, and stops and restarts reading for each that it gets.
"""

from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from rooms.sockets.outbox import WRITE_NOW


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class QuickProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        scope: Any = self.scope
        scope["extensions"][WRITE_NOW] = self._write_now
        await super().run_asgi()

    def _write_now(self, text: str) -> bool:
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_framed(text))
        return True

    def send_receive_event_to_app(self) -> None:
        """Reading stops only once a frame is already waiting."""
        is_keeping_up = self.queue.empty() and not self.read_paused
        self.read_paused |= is_keeping_up
        super().send_receive_event_to_app()
        self.read_paused &= not is_keeping_up
