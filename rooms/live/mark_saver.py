"""Saves marks in batches, a moment after they are made."""

import asyncio

from django.db import Error

from rooms.live.live_table import LiveTable
from rooms.live.peers import Peers
from rooms.live.registry import Registry
from rooms.storage import marks
from rooms.storage.database import Database
from rooms.timing.clock import Clock, spawn

SAVE_EVERY_S = 0.4


class MarkSaver:
    def __init__(self, clock: Clock, database: Database, peers: Peers, registry: Registry) -> None:
        self._clock = clock
        self._database = database
        self._peers = peers
        self._registry = registry
        self._marked: set[LiveTable] = set()
        self._unsaved: dict[tuple[str, int], marks.TicketMarks] = {}
        self._task: asyncio.Task[None] | None = None

    def save_soon(self, live: LiveTable) -> None:
        self._marked.add(live)
        if self._task is None:
            self._task = spawn(self._keep_saving())

    async def save(self) -> None:
        while self._marked:
            for each in self._marked.pop().take_unsaved_marks():
                self._unsaved[each.code, each.ticket] = each
        if not self._unsaved:
            return
        saving, self._unsaved = self._unsaved, {}
        try:
            await self._database.run(marks.save, saving.values())
            self._peers.tell_marks(saving.values())
        except Error:
            held = self._registry.tables
            kept = {key: each for key, each in saving.items() if each.code in held}
            self._unsaved = kept | self._unsaved

    async def _keep_saving(self) -> None:
        try:
            while self._marked or self._unsaved:
                await self._clock.sleep(SAVE_EVERY_S)
                await self.save()
        finally:
            self._task = None
