from rooms.table import commands


async def test_the_allowance_runs_from_when_the_next_call_was_sent(new_process, clock):
    process = new_process()
    live, _ = await process.playing(pace="manual")
    for seen in range(4):
        await clock.advance(2)
        await process.ask(live, commands.Next(seen))

    sent_at = clock.now()
    assert live.is_in_time(3, arrived_at=sent_at + 0.74, allowance_s=0.75)
    assert not live.is_in_time(3, arrived_at=sent_at + 0.76, allowance_s=0.75)
    assert not live.is_in_time(2, arrived_at=sent_at + 0.1, allowance_s=0.75)
