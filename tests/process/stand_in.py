"""Just enough of Discord's gateway and API, on loopback, to drive the bot as a real process."""

import asyncio
import itertools
import json
import random
import time
from dataclasses import dataclass, field

from aiohttp import web

TOKEN = "a-token-that-must-never-be-printed"
APPLICATION = 1000
SERVER = 2 << 22  # On shard 0 of 2.
CHANNEL = 3000
_WHEN = "2026-01-01T00:00:00+00:00"
_BOT = {"id": str(APPLICATION), "username": "icm", "discriminator": "0", "avatar": None}
_CHANNEL = {"id": str(CHANNEL), "type": 0, "name": "table", "position": 0}
_EVERYONE = {"id": str(SERVER), "name": "@everyone", "permissions": "66560", "colors": {}}


@dataclass
class Interaction:
    id: int
    message: dict | None  # The message whose control was used.
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    answered_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    original: dict | None = None
    replies: list[dict] = field(default_factory=list)
    form: dict | None = None

    async def answer(self):
        await asyncio.wait_for(self.answered.wait(), 60)
        return self

    @property
    def text(self):
        message = self.replies[-1] if self.replies else self.original
        return message["content"] or message["embeds"][0]["description"]


class StandIn:
    def __init__(self):
        self.sockets, self.connection_times = {}, []
        self.interactions, self.messages = {}, {}
        self.admins, self._uploads = set(), {}
        self.syncs = 0
        self.gateway_is_down = False
        self.forces_private = False
        self.jitter = 0  # Up to this many seconds pass before an edit takes effect.
        self._ids = itertools.count(10**15)
        self._random = random.Random(0)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._as_json], client_max_size=25 * 2**20)
        hook = "/api/webhooks/{application}/{id}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._servers),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{application}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(hook, self._follow_up),
                web.get(hook + "/messages/@original", self._original),
                web.patch(hook + "/messages/{message}", self._edit),
                web.delete(hook + "/messages/{message}", self._delete),
                web.get("/uploads/{id}", self._download),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def slash(self, user, command, *, server=SERVER, shard=0, **options):
        name, *sub = command.split()
        listed = [self._option(*each) for each in options.items()]
        listed = [{"name": sub[0], "type": 1, "options": listed}] if sub else listed
        people = {str(n): _user(n) for n in range(1, 10)} if "<@" in str(options) else {}
        resolved = {"users": people, "attachments": {key: self._file(key) for key in self._uploads}}
        data = {"id": "1", "name": name, "type": 1, "options": listed, "resolved": resolved}
        return await self._interact(2, user, data, server=server, shard=shard)

    def _option(self, name, value):
        """Bytes are sent as a file."""
        if isinstance(value, bytes):
            self._uploads[key := str(next(self._ids))] = value
            return {"name": name, "type": 11, "value": key}
        return {"name": name, "type": 3, "value": value}

    def _file(self, key):
        links = dict.fromkeys(["url", "proxy_url"], f"http://{self.address}/uploads/{key}")
        return {"id": key, "filename": "upload", "size": len(self._uploads[key])} | links

    async def click(self, user, message, label, *, server=SERVER, shard=0):
        """Click a button as it stands in `message`, which may be an old copy."""
        items = [item for row in message["components"] for item in row["components"]]
        (button,) = (item for item in items if item.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(3, user, data, message, server, shard)

    async def long_press(self, user, command, **parts):
        """Use a command on a message that this user has just written."""
        message = self._new_message({}) | {"author": _user(user), "type": 0} | parts
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        return await self._interact(2, user, {"id": "1", "name": command, "type": 3} | target)

    async def pick_first(self, user, message):
        menu = message["components"][0]["components"][0]
        picked = {"values": [menu["options"][0]["value"]], "component_type": 3}
        return await self._interact(3, user, picked | {"custom_id": menu["custom_id"]}, message)

    async def submit(self, user, opened, *, shard=0, **boxes):
        fields = [{"type": 4, "custom_id": name, "value": text} for name, text in boxes.items()]
        parts = [{"type": 18, "component": field} for field in fields]
        data = {"custom_id": opened.form["custom_id"], "components": parts}
        return await self._interact(5, user, data, opened.message, SERVER, shard)

    async def _interact(self, kind, user, data, message=None, server=SERVER, shard=0):
        interaction = Interaction(next(self._ids), message and self.messages[message["id"]])
        self.interactions[interaction.id] = interaction
        rights = str(66560 | 32 * (user in self.admins))  # 32 is Manage Server.
        member = {"user": _user(user), "roles": [], "flags": 0, "permissions": rights}
        payload = {
            "id": str(interaction.id),
            "application_id": str(APPLICATION),
            "app_permissions": _EVERYONE["permissions"],
            "token": str(interaction.id),
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": str(server),
            "channel": _CHANNEL,
            "member": member,
            "attachment_size_limit": 10 * 2**20,
        } | ({"message": message} if message else {})
        await _dispatch(self.sockets[shard], "INTERACTION_CREATE", payload)
        return interaction

    @web.middleware
    async def _as_json(self, request, handler):
        result = await handler(request)
        if isinstance(result, web.StreamResponse):
            return result
        # discord.py wants this content type exactly, with no charset after it.
        return web.Response(body=json.dumps(result).encode(), content_type="application/json")

    async def _gateway(self, request):
        self.connection_times.append(time.monotonic())
        if self.gateway_is_down:
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": identity}:
                    await self._ready(socket, identity.get("shard", [0, 1]))
                case {"op": 6}:
                    await _dispatch(socket, "RESUMED", {})
                    self.sockets[0] = socket
        return socket

    async def _ready(self, socket, shard):
        servers = [{"id": str(SERVER), "unavailable": True}] if shard[0] == 0 else []
        ready = {
            "user": _BOT,
            "guilds": servers,
            "session_id": "1",
            "shard": shard,
            "resume_gateway_url": f"ws://{self.address}/gateway",
        }
        await _dispatch(socket, "READY", ready)
        for server in servers:
            details = {"unavailable": False, "roles": [_EVERYONE], "channels": [_CHANNEL]}
            await _dispatch(socket, "GUILD_CREATE", server | details)
        self.sockets[shard[0]] = socket

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            raise web.HTTPUnauthorized
        return _BOT

    async def _servers(self, request):
        return []

    async def _application(self, request):
        blank = dict.fromkeys(["name", "description", "verify_key", "icon"], "")
        return blank | {
            "id": _BOT["id"],
            "owner": _BOT,
            "bot_public": True,
            "bot_require_code_grant": False,
        }

    async def _sync(self, request):
        self.syncs += 1
        self.commands = await request.json()
        return []

    async def _callback(self, request):
        interaction, body = self.interactions[int(request.match_info["id"])], await _body(request)
        interaction.acknowledged_at = time.perf_counter()
        kind, data = body["type"], body.get("data", {})
        if kind == 9:
            interaction.form = data
        elif kind in (6, 7):
            interaction.original = await self._changed(interaction.message, data)
        else:
            interaction.original = self._new_message(data)
        if kind not in (5, 6):
            _mark_answered(interaction)
        resource = {"type": kind} | ({"message": interaction.original} if kind in (4, 7) else {})
        return {"interaction": {"id": str(interaction.id), "type": 2}, "resource": resource}

    async def _follow_up(self, request):
        interaction = self.interactions[int(request.match_info["id"])]
        interaction.replies.append(self._new_message(await _body(request)))
        _mark_answered(interaction)
        return interaction.replies[-1]

    async def _original(self, request):
        return self.interactions[int(request.match_info["id"])].original

    async def _edit(self, request):
        interaction = self.interactions.get(int(request.match_info.get("id", 0)))
        name = request.match_info["message"]
        message = interaction.original if name == "@original" else self.messages[name]
        await self._changed(message, await _body(request))
        if interaction:
            _mark_answered(interaction)
        return message

    async def _delete(self, request):
        """A token reaches only its own response and follow-ups."""
        interaction = self.interactions[int(request.match_info["id"])]
        own = {"@original": interaction.original} | {m["id"]: m for m in interaction.replies}
        del self.messages[own[request.match_info["message"]]["id"]]
        return web.Response(status=204)

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _changed(self, message, data):
        if self.jitter:
            await asyncio.sleep(self._random.uniform(0, self.jitter))
        message.update(
            {part: data[part] for part in ("content", "embeds", "components") if part in data}
        )
        message["files"] = [file.get("filename") for file in data.get("attachments", [])]
        return message

    def _new_message(self, data):
        message = {
            "id": str(next(self._ids)),
            "channel_id": str(CHANNEL),
            "author": _BOT,
            "type": 20,
            "timestamp": _WHEN,
            "flags": 64 if self.forces_private else data.get("flags", 0),
            "content": data.get("content"),
            "embeds": data.get("embeds", []),
            "components": data.get("components", []),
            "allowed_mentions": data.get("allowed_mentions"),
        }
        return self.messages.setdefault(message["id"], message)


def _user(number):
    return {"id": str(number), "username": f"User{number}", "discriminator": "0", "avatar": None}


def _mark_answered(interaction):
    if str((interaction.original or {}).get("content")).startswith("⏳"):
        return  # Progress is no answer.
    interaction.answered_at = interaction.answered_at or time.perf_counter()
    interaction.answered.set()


async def _dispatch(socket, event, data):
    await socket.send_json({"op": 0, "s": 1, "t": event, "d": data})


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json()
