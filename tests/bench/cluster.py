"""What a call costs with two servers, a caller, PostgreSQL and Redis, all on the one core."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import psutil

from tests.bench.load import Crowd
from tests.bench.runs import window
from tests.bench.seed import code_of
from tests.bench.servers import SERVER_CORE, Running, cpu_s
from tests.cluster.services import Postgres, Redis
from tests.support.server import MANAGE, free_port

TABLES = 250


def family(pid):
    return [process.pid for process in (psutil.Process(pid), *psutil.Process(pid).children(True))]


async def cluster(servers, calls, routed):
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(folder / "postgres"))
        redis = stack.enter_context(Redis(folder / "redis"))
        shared = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "TAMBOLA_SECRET_KEY": "b" * 50,
        }
        servers.seed(TABLES, **shared)
        env, ports = servers.env | shared, [free_port(), free_port()]
        caller = stack.enter_context(Running([*MANAGE, "caller"], env=env))
        serving = [
            stack.enter_context(
                Running([*MANAGE, "serve", "--no-caller", "--port", port], port, env)
            )
            for port in ports
        ]
        crowd = Crowd(ports, routed=routed)
        await crowd.start(await crowd.seat([code_of(index) for index in range(TABLES)], 8))
        pids = {
            "servers_us": [each.process.pid for each in serving],
            "caller_us": [caller.process.pid],
            "postgres_us": family(postgres.process.pid),
            "redis_us": family(redis.process.pid),
        }
        for pid in pids["postgres_us"] + pids["redis_us"]:
            psutil.Process(pid).cpu_affinity([SERVER_CORE])
        await asyncio.sleep(1)
        before = {pid: cpu_s(pid) for group in pids.values() for pid in group}
        _, delivered = await window(crowd, lambda: 0, calls)
        found = {
            part: sum(cpu_s(pid) - before[pid] for pid in group if psutil.pid_exists(pid))
            * 1e6
            / len(delivered)
            for part, group in pids.items()
        }
        crowd.leave()
    return {**found, "cpu_us": sum(found.values())}
