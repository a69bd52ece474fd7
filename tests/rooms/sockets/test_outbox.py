import asyncio

from rooms.sockets.outbox import Outbox


def test_frames_keep_their_order_when_a_socket_backs_up_and_clears():
    async def scene():
        sent, writable = [], asyncio.Event()

        async def send(frame):
            await writable.wait()
            sent.append(frame)

        outbox = Outbox(send)
        writable.set()
        outbox.put(1)
        assert sent == [1]
        writable.clear()
        outbox.put(2)
        outbox.put(3)
        await asyncio.sleep(0)
        assert (sent, outbox.waiting) == ([1], [3])
        writable.set()
        outbox.put(4)
        for _ in range(3):
            await asyncio.sleep(0)
        outbox.put(5)
        assert sent == [1, 2, 3, 4, 5]

    asyncio.run(scene())


def test_a_socket_that_never_clears_leaves_no_task_behind():
    async def scene():
        outbox = Outbox(lambda _: asyncio.Event().wait())
        outbox.put(1)
        await asyncio.sleep(0)
        outbox.abandon()
        await asyncio.sleep(0)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(scene())
