"""What a host's key does. Each function may raise Refused: no_key, too_many or unavailable."""

from game.words import Refused
from rooms.live.runtime import runtime
from rooms.models import Owner
from rooms.storage import journal, owners
from rooms.table import commands
from rooms.table.moving import hashed
from rooms.web import limits, service

_GONE = ("no_table", "expired")


async def find(key: str, address: str) -> Owner:
    """A wrong key counts against the address as a wrong code does."""
    key_hash = hashed(key.strip().lower())
    await limits.check_may_look(address, key_hash)
    try:
        return await runtime.database.ask(owners.find, key_hash)
    except Refused as refused:
        if refused.code == "no_key":
            await limits.count_look(address, key_hash, found=False)
        raise


async def reclaim(key: str, address: str, token: str) -> service.Joined:
    """Give the host's seat to `token`, and end the one that had it."""
    code = (await find(key, address)).code
    try:
        joined = await service.arrive(
            await service.find(code or "", address), commands.Reclaim(), token
        )
    except Refused as refused:
        raise (owners.no_key() if refused.code in _GONE else refused) from None
    return joined._replace(host_key=key)


async def erase(key: str, address: str) -> None:
    """The table goes first, so that no game can end and leave results afterwards."""
    owner = await find(key, address)
    if owner.code:
        try:
            live = await runtime.registry.get(owner.code)
            await runtime.queue.ask(live, commands.Request(commands.Erase()))
        except Refused as refused:
            if refused.code not in _GONE:
                raise
            if refused.code == "expired":
                await runtime.database.ask(journal.empty, [owner.code])
    await runtime.database.ask(owners.erase, owner)
