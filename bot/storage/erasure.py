"""Erase one person from the deals and from the saved requests."""

import json

from sqlalchemy import Text, delete, select, type_coerce

from bot.storage import Storage
from bot.storage.deals import StoredDeal, person_key
from bot.storage.schema import deal_keys, requests
from icm_core.erasure import erase
from icm_core.standings import player_key


async def erase_person(storage: Storage, who: int | str, server: int | None) -> list[StoredDeal]:
    """Erase an id or a typed name, in one server or everywhere. Return the deals that changed."""
    key = person_key(who) if isinstance(who, int) else player_key(who)
    theirs = select(deal_keys.c.code).filter_by(key=key)
    async with storage.database.read() as connection:
        codes = await connection.scalars(theirs.filter_by(server_id=server) if server else theirs)

    changed, traces = [], {(str(who), server)}
    for code in codes:
        before, after = await storage.deals.change(code, lambda deal: erase(deal, who))
        if after != before:
            changed.append(after)
        seats = zip(before.deal.seats, after.deal.seats, strict=True)
        if before.place.server:
            traces |= {
                (was.name, before.place.server) for was, now in seats if was.name != now.name
            }

    # A saved request is only a convenience, so any that might name them goes whole.
    text = type_coerce(requests.c.request, Text)
    async with storage.database.write() as connection:
        for trace, where in traces:
            as_stored = json.dumps(trace, ensure_ascii=False)[1:-1]
            found = delete(requests).where(text.icontains(as_stored, autoescape=True))
            await connection.execute(found.filter_by(server_id=where) if where else found)
    return changed
