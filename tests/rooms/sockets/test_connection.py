import asyncio

import pytest

from tests.rooms.live.process import Phone
from tests.support.clock import FakeClock


@pytest.mark.parametrize(("answers", "closed"), [(True, False), (False, True)])
def test_a_socket_that_has_said_nothing_by_the_next_ping_is_closed(answers, closed):
    clock = FakeClock()
    phone = Phone(clock, None)

    async def wait_for_the_next_ping():
        await clock.advance(1)
        phone.ping()
        await clock.advance(0.5)
        if answers:
            assert phone.pong(phone.frames[-1]["n"])
        await clock.advance(35)

    asyncio.run(wait_for_the_next_ping())
    assert (phone.closed, phone.fell_silent) == (closed, closed)
