"""Runs the tables under another command, such as `daphne tambola_site.asgi:application`.

`tambola serve` does all this itself, with limits and tuning that such a server lacks.
"""

import asyncio
import os
import sys
from typing import Any

from django.core.management import CommandError

from tambola_site.middleware.types import Application, Receive, Scope, Send
from tambola_site.server import serving, startup


def self_starting(application: Application) -> Application:
    """Most servers send lifespan events. Daphne sends none, so its reactor is asked instead."""
    starting: list[asyncio.Task[str]] = []

    def start() -> asyncio.Task[str]:
        if not starting:
            starting.append(asyncio.ensure_future(_start()))
        return starting[0]

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await receive()
            if problem := await start():
                return await send({"type": "lifespan.startup.failed", "message": problem})
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await serving.end()
            return await send({"type": "lifespan.shutdown.complete"})
        if starting:
            await asyncio.shield(starting[0])
        return await application(scope, receive, send)

    reactor: Any = sys.modules.get("twisted.internet.reactor")
    if reactor:
        reactor.callWhenRunning(lambda: start().add_done_callback(_exit_if_failed))
        reactor.addSystemEventTrigger("before", "shutdown", _stop_before_twisted)
    return serve


async def _start() -> str:
    """Why it could not, if it could not."""
    try:
        await asyncio.to_thread(startup.prepare, serves=True, calls=True)
        serving.start_tables(caller=True)
    except CommandError as error:
        return str(error)
    print("Tambola's tables are running.", flush=True)
    return ""


def _exit_if_failed(started: asyncio.Task[str]) -> None:
    if problem := started.result():
        print(problem, file=sys.stderr, flush=True)
        os._exit(1)  # Daphne would exit with 0.


def _stop_before_twisted() -> object:
    from twisted.internet.defer import Deferred

    return Deferred.fromFuture(asyncio.ensure_future(serving.end()))
