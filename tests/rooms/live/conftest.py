import asyncio
import inspect

import pytest

from tests.rooms.live.process import Process
from tests.support.clock import FakeClock


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def new_process(transactional_db, clock):
    """`new_process()` gives the running parts of a server, in this process and on its clock."""

    def make(**options):
        make.made.append(Process(clock, **options))
        return make.made[-1]

    make.made = []
    return make


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an `async def` test in a loop of its own, and stops its processes there."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    given = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}

    async def run():
        try:
            await test(**given)
        finally:
            for process in given["new_process"].made:
                await process.stop()

    asyncio.run(run())
    return True
