"""The workloads. Each returns its figures by name."""

import asyncio
import gc
import time
from random import Random
from resource import RLIMIT_NOFILE, getrlimit
from statistics import quantiles

from game.strips import cut_strip
from tests.bench.load import PACE_S, Crowd
from tests.bench.seed import HALL, QUIET, code_of

PRODUCT = ("daphne", "uvicorn")
RAMP_TABLES = 375
MOST_TABLES = min(2875, (getrlimit(RLIMIT_NOFILE)[1] - 80) // 8)
GOOD_P99_MS = 250


def p99_ms(times_s):
    return 1000 * quantiles(times_s, n=100, method="inclusive")[98]


async def window(crowd, cpu_s, calls):
    """Server CPU for each call delivered over so many paces, and those deliveries."""
    gc.collect()
    await asyncio.sleep(0.5)  # Whatever came while the client was busy is not the server's delay.
    crowd.calls, crowd.verdicts = [], []
    before = cpu_s()
    await asyncio.sleep(calls * PACE_S)
    used_s, delivered = cpu_s() - before, list(crowd.calls)
    assert not crowd.dropped, f"{crowd.dropped} sockets were dropped"
    return 1e6 * used_s / len(delivered), delivered


def arrival_p99_ms(servers, delivered):
    drawn = {} if delivered[0][3] else servers.journal()
    return p99_ms([now - (at or drawn[code, count][0]) for code, count, now, at in delivered])


def good_claims_p99_ms(crowd):
    return p99_ms([time_s for result, time_s in crowd.verdicts if result == "good"])


async def tables(servers, name, count, calls, playing=0, ramp=False):
    """`count` tables of 8, or the hall if it is 0: calls only, then `playing` paces of play."""
    codes, seats = ([code_of(index) for index in range(count)], 8) if count else ([HALL], 1000)
    with servers.start(name) as server:
        await asyncio.sleep(1)
        crowd = Crowd([server.port], socketio=name == "socket.io")
        empty_kib = server.memory_kib()
        await crowd.start(await crowd.seat(codes, seats))
        cpu_us, delivered = await window(crowd, server.cpu_s, calls)
        found = {
            "cpu_us": cpu_us,
            "delivered": len(delivered) / (len(crowd.phones) * calls),
            "arrival_ms": arrival_p99_ms(servers, delivered),
            "memory_kib": (server.memory_kib() - empty_kib) / len(crowd.phones),
        }
        if name in PRODUCT:
            drawn = servers.journal()
            found["late_ms"] = p99_ms([drawn[code, count][1] for code, count, *_ in delivered])
        if playing:
            crowd.playing = True
            found["playing_cpu_us"], delivered = await window(crowd, server.cpu_s, playing)
            found["playing_arrival_ms"] = arrival_p99_ms(servers, delivered)
            if count:
                found["claim_ms"] = good_claims_p99_ms(crowd)
        if ramp:
            found["most_players"] = await most_players(servers, server, crowd, count, found)
        crowd.leave()
    return found


async def most_players(servers, server, crowd, count, found):
    """Add playing tables until a call's p99, from falling due to arriving, passes the limit."""
    held = 8 * count if found["playing_arrival_ms"] < GOOD_P99_MS else 0
    while held and count < MOST_TABLES:
        codes = [code_of(index) for index in range(count, min(count + RAMP_TABLES, MOST_TABLES))]
        count += len(codes)
        try:
            await crowd.start(await crowd.seat(codes, 8))
            _, delivered = await window(crowd, server.cpu_s, 4)
        except (TimeoutError, OSError, AssertionError):
            break
        drawn = servers.journal()
        waits_s = [now - drawn[code, n][0] + drawn[code, n][1] for code, n, now, _ in delivered]
        if p99_ms(waits_s) > GOOD_P99_MS:
            break
        held = 8 * count
    return held


async def idle(servers, seconds):
    """An empty server's share of a core, and then its time to commit a good claim."""
    with servers.start("daphne") as server:
        await asyncio.sleep(1)
        before = server.cpu_s()
        await asyncio.sleep(seconds)
        percent = 100 * (server.cpu_s() - before) / seconds
        crowd = Crowd([server.port])
        (host,) = await crowd.seat([QUIET], 1)
        host.send(type="start", id=0)
        for seen in range(90):
            host.send(type="next", id=0, seen=seen)
        await asyncio.sleep(1)
        for ticket in host.tickets:
            for prize in host.prizes:
                host.claim(ticket["ticket"], prize["key"], 90)
                await asyncio.sleep(0.055)
        crowd.leave()
        return {"cpu_percent": percent, "claim_ms": good_claims_p99_ms(crowd)}


def strips():
    random = Random(1)
    cut_strip(random)
    began = time.perf_counter()
    for _ in range(3000):
        cut_strip(random)
    return {"per_s": 3000 / (time.perf_counter() - began)}
