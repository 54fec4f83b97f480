"""A stand-in whose requests go wrong to order, and a launcher for a bot that is quick to retry."""

import asyncio
import json

from aiohttp import web

from tests.process.launch import point_at_stand_in
from tests.process.stand_in import StandIn, _body

FAULTS = ("drop", "lose the answer", "hang", "429", "500")


class BadNetwork(StandIn):
    def __init__(self):
        super().__init__()
        self.faults = {}  # By message id: what befalls the next requests about that message.
        self.suffered = []
        self.tried = set()  # The interactions that the bot has tried to answer.
        self.kill_wanted = asyncio.Event()

    @web.middleware
    async def _as_json(self, request, handler):
        interaction = self.interactions.get(int(request.match_info.get("id", 0)))
        is_callback = request.path.endswith("/callback")
        if (
            interaction
            and request.can_read_body
            and (await _body(request)).get("type") not in (5, 6)
        ):
            self.tried.add(interaction.id)
        about = (interaction.message or {}).get("id") if interaction else None
        planned = self.faults.get(about or request.match_info.get("message"))
        fault = planned.pop(0) if planned else None
        self.suffered += [fault] if fault else []

        if fault in ("429", "500"):
            return _refusal(int(fault), retry_after=0.1)
        if fault == "kill":
            self.kill_wanted.set()
        if fault in ("hang", "kill"):
            await asyncio.Event().wait()
        if fault == "drop":
            response = web.Response()
        elif is_callback and interaction.acknowledged_at:
            response = _refusal(400, code=40060)
        elif interaction and not (is_callback or interaction.acknowledged_at):
            response = _refusal(404, code=10015)
        else:
            response = await super()._as_json(request, handler)
        if fault and request.transport:
            request.transport.abort()
        return response


def _refusal(status, **details):
    body = {"message": "Refused", **details}
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


if __name__ == "__main__":
    from bot.__main__ import main
    from bot.interactions.replying import network
    from bot.runtime.chores import Chores

    network.PATIENCE = 1.5
    Chores.catch_up.change_interval(seconds=0.2)
    point_at_stand_in()
    main()
