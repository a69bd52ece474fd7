"""What pages, JSON routes and sockets ask of a table. Each function may raise Refused."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, cast

from django.db import Error

from game.rules import Rules
from game.words import Refused
from rooms.live.command_queue import entropy
from rooms.live.live_table import LiveTable
from rooms.live.registry import no_table
from rooms.live.runtime import runtime
from rooms.storage import journal
from rooms.storage.database import unavailable
from rooms.table import arranging, commands, moving, passes
from rooms.table.commands import Request
from rooms.table.events import Opened
from rooms.table.party import Guest
from rooms.table.state import Table
from rooms.web import codes, limits


class Plan(NamedTuple):
    """Who sits at a new table."""

    names: Sequence[str]
    """The first is the host. Several are pass and play."""
    seats: int
    host_plays: bool = True
    starts_at_once: bool = False
    grow: bool = False
    name_in_company: str = ""
    party: Mapping[str, Any] = {}
    rounds: list[Any] | None = None
    """Both as the protocol writes them."""


class Joined(NamedTuple):
    code: str
    seat: int
    token: str
    host_key: str = ""
    """Known only at the moment when it is made or used."""


async def make_table(plan: Plan, rules: Rules, address: str) -> Joined:
    """Make a table with its host seated."""
    token = codes.new_token()
    device = codes.device_of(token)
    opened = arranging.open_table(
        plan.names,
        device,
        plan.seats,
        rules,
        playing=plan.host_plays,
        grow=plan.grow,
        name_in_company=plan.name_in_company,
    )
    if plan.party or plan.rounds is not None:
        planning = commands.Arrange(party=dict(plan.party), rounds=plan.rounds)
        opened = arranging.with_party(opened, planning, entropy(), runtime.clock.now())
    return await _open(opened, token, address, start=plan.starts_at_once)


async def make_caller_only(name: str, rules: Rules, address: str) -> Joined:
    token = codes.new_token()
    return await _open(
        arranging.open_caller_only(name, codes.device_of(token), rules), token, address
    )


async def _open(opened: Opened, token: str, address: str, *, start: bool = False) -> Joined:
    runtime.database.check_present()
    runtime.registry.check_space()
    await limits.count_new_table(address)
    key = moving.host_key(entropy())
    try:
        now = runtime.clock.now()
        while not await runtime.database.ask(
            journal.create, code := codes.new_code(), opened, now, moving.hashed(key)
        ):
            pass
    except Error:
        raise unavailable() from None
    await limits.count_look(address, code, found=True)
    if start:
        await runtime.queue.ask(
            await runtime.registry.get(code),
            Request(commands.Start(), codes.device_of(token), entropy()),
        )
    return Joined(code, opened.host, token, key)


async def find(code: str, address: str) -> LiveTable:
    if not codes.is_code(code):
        raise no_table()
    await limits.check_may_look(address, code)
    if code not in runtime.registry.tables:
        runtime.registry.check_space()
    try:
        live = await runtime.registry.get(code)
    except Refused as refused:
        if refused.code == "no_table":
            await limits.count_look(address, code, found=False)
        raise
    await limits.count_look(address, code, found=True)
    return live


async def look(code: str, address: str) -> Table:
    """The table as it stands. Refusals: no_table, expired, too_many, unavailable."""
    live = await find(code, address)
    if runtime.is_shared:
        await runtime.queue.ask(live, Request(commands.Sync()))
    return live.table


async def join(
    code: str,
    name: str,
    address: str,
    *,
    wait: bool = False,
    team: str | None = None,
    token: str | None = None,
) -> Joined:
    """Take a seat; with `wait`, for the next game. Refusals: `look`'s, bad_name, full, locked.

    A `token` that has a seat already gets that seat.
    """
    live = await find(code, address)
    return await arrive(live, commands.Join(name, wait, team), token or codes.new_token())


async def find_guest(table: Table, typed: str, address: str) -> Guest:
    """A wrong pass counts against the address as a wrong code does. Refusals: no_pass, too_many."""
    asked = moving.hashed(table.code + passes.read_pass(typed))
    await limits.check_may_look(address, asked)
    try:
        return passes.guest_of(table, typed)
    except Refused:
        await limits.count_look(address, asked, found=False)
        raise


async def admit(code: str, typed: str, address: str, token: str) -> Joined:
    guest = await find_guest(await look(code, address), typed, address)
    return await arrive(await find(code, address), commands.Admit(guest.code), token)


def lasts_until(table: Table) -> datetime:
    """If it were never used again after now."""
    return datetime.fromtimestamp(journal.lasts_until(table, runtime.clock.now()), UTC)


async def move(code: str, link: str, address: str, token: str) -> Joined:
    """Use a one-time link, which `token` may have just used. Refusals: `look`'s, and no_link."""
    live = await find(code, address)
    try:
        return await arrive(live, commands.Move(link), token)
    except Refused:
        if own := live.table.seats_of(codes.device_of(token)):
            return Joined(code, own[0], token)
        raise


async def arrive(
    live: LiveTable,
    command: commands.Join | commands.Admit | commands.Move | commands.Reclaim,
    token: str,
) -> Joined:
    reply = await runtime.queue.ask(live, Request(command, codes.device_of(token), entropy()))
    return Joined(live.code, cast("int", reply["seat"]), token)


def has_seat(table: Table, token: str | None) -> bool:
    return bool(token and table.seats_of(codes.device_of(token)))


async def ask(
    code: str, token: str, command: commands.Sent | commands.Picture, address: str
) -> Mapping[str, object]:
    """Send a command from a page that has no socket. Refusals: `look`'s, and the command's."""
    live = await find(code, address)
    return await runtime.queue.ask(live, Request(command, codes.device_of(token), entropy()))
