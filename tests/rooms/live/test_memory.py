"""Games that have come and gone leave nothing behind in the process."""

import asyncio
import gc
import sys
import tracemalloc

import pytest

from game import claims
from game.state import Game
from rooms.live.live_table import LiveTable
from rooms.live.registry import IDLE_S
from rooms.live.runtime import TIDY_EVERY_S
from rooms.models import Summary
from rooms.table import commands
from rooms.table.state import Table
from tests.rooms.live.process import Phone

AT_ONCE = 100
WARMING_GAMES = 100
TRACED_GAMES = 100  # Tracing is too slow for them all.


async def play(process, seats):
    live = await process.open(seats, pace="manual")
    phones = [await process.connect(live, name) for name in ("Maya", None)]
    for phone in phones:
        phone.ping()
    for command in (commands.Start(), commands.Next(0), commands.Finish()):
        await process.ask(live, command)
    for phone in phones:
        phone.hang_up()
        process.leave(live, phone)


async def come_and_go(process, games):
    for _ in range(games // AT_ONCE):
        await asyncio.gather(*(play(process, 9 if n % 2 else 2) for n in range(AT_ONCE)))
    # Every timer that the games left runs out, and the idle tables are dropped.
    await process.clock.advance(IDLE_S + TIDY_EVERY_S)
    assert not process.registry.tables
    claims._ways.cache_clear()  # It is bounded, and its turnover would hide a leak.
    gc.collect()


def alive():
    return sum(type(each) in (LiveTable, Phone, Table, Game) for each in gc.get_objects())


@pytest.mark.parametrize("games", [300, pytest.param(2000, marks=pytest.mark.long)])
async def test_memory_is_back_near_where_it_began(new_process, games):
    process = new_process()
    await come_and_go(process, WARMING_GAMES)
    objects, blocks = alive(), sys.getallocatedblocks()
    await come_and_go(process, games - TRACED_GAMES)
    tracemalloc.start()
    try:
        await come_and_go(process, TRACED_GAMES)
        traced_bytes = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert alive() <= objects
    assert sys.getallocatedblocks() - blocks < 10_000
    assert traced_bytes < 1_000_000
    assert await process.database.run(Summary.objects.count) == WARMING_GAMES + games
