"""Daphne, with a short way out for text frames and less housekeeping.

Daphne frames a message anew for each socket, and Twisted then buffers it, asks the event loop to
say when the socket is writable, writes, and withdraws the request. A phone's socket is nearly
always writable, so here a message is framed once and written at once.
"""

import asyncio
from typing import Any

from daphne.server import Server

CONNECTIONS_CHECKED_PER_S = 1000
LONGEST_REST_S = 10


class QuickServer(Server):  # type: ignore[misc]
    _text: str | None = None
    _framed = b""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        text = message.get("text")
        if not text or protocol.state != protocol.STATE_OPEN:
            await super().handle_reply(protocol, message)
            return
        if text is not self._text:
            self._text = text
            self._framed = self.ws_factory.prepareMessage(text.encode()).payloadHybi
        transport, framed = protocol.transport, self._framed
        # A transport is among the writers exactly while it has earlier bytes still to send.
        is_behind = transport in transport.reactor.getWriters()
        sent = 0 if is_behind else transport.writeSomeData(framed)
        # For a lost connection Twisted returns an exception, and the reading side reports it.
        if isinstance(sent, int) and sent < len(framed):
            transport.write(framed[sent:])

    # Each of these walks every connection, and then asks to be called again in a second or two.
    # No table moves meanwhile, so with thousands of sockets they are made to wait longer.

    def application_checker(self) -> None:
        asyncio.get_running_loop().call_later(self._rest_s(), super().application_checker)

    def timeout_checker(self) -> None:
        asyncio.get_running_loop().call_later(self._rest_s(), super().timeout_checker)

    def _rest_s(self) -> float:
        return min(len(self.connections) / CONNECTIONS_CHECKED_PER_S, LONGEST_REST_S)
