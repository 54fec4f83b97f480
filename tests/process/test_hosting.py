"""What a host is told by `check`, by a start that fails, and by `copy`."""

import asyncio
import socket
import ssl
import struct

import pytest
from aiohttp import web

from bot.config import Config
from bot.errors import StartupError
from bot.runtime import service
from tests.certificates import self_signed
from tests.process.running import Host, until
from tests.process.stand_in import StandIn

# View, send, embed, attach and send in threads, by Discord's table.
NEEDED = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38
ADMINISTRATOR = 1 << 3


def installs(*scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


class Portal(StandIn):
    """A stand-in whose application is set up as the manual says, until a test changes it."""

    def __init__(self):
        super().__init__()
        self.contexts = {
            "0": installs("applications.commands", "bot", permissions=NEEDED),
            "1": installs("applications.commands"),
        }
        self.settings = {"integration_types_config": self.contexts}
        self.permissions = [NEEDED]
        self.resets_syncs = False

    async def _application(self, request):
        return await super()._application(request) | self.settings

    async def _servers(self, request):
        servers = [
            {"id": str(number), "name": f"Club {number}", "permissions": str(held)}
            for number, held in enumerate(self.permissions, 1)
        ]
        return servers[int(request.query.get("after", 0)) :][: int(request.query["limit"])]

    async def _sync(self, request):
        if self.resets_syncs:
            at_once = struct.pack("ii", 1, 0)
            connection = request.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
            request.transport.abort()
        return await super()._sync(request)


@pytest.fixture
async def discord():
    async with Portal() as discord:
        yield discord


async def finished(host: Host, *arguments, **settings):
    process = await host.run(*arguments, **settings)
    return await process.exit_code(), process.output.splitlines()


async def test_check_passes_a_right_installation(host):
    code, lines = await finished(host, "check")
    assert code == 0
    assert lines[3].endswith(f"permissions={NEEDED}")
    assert lines[4:] == [
        "Installation: ready for servers and for users.",
        "Servers: the bot has its permissions in 1 of 1.",
    ]


async def test_check_says_how_to_mend_what_is_lacking_and_still_passes(host, discord):
    discord.contexts["0"] = installs("applications.commands", permissions=NEEDED - (1 << 14))
    del discord.contexts["1"]
    discord.permissions = [ADMINISTRATOR] * 200 + [1 << 10 | 1 << 11]

    code, (*_, servers, users, server, total) = await finished(host, "check")

    assert code == 0
    assert "Guild Install lacks the bot scope, Embed Links." in servers
    assert "User Install is off" in users
    assert "'Club 201' the bot lacks Send Messages in Threads, Embed Links, Attach Files." in server
    assert server.endswith(f"permissions={NEEDED}&guild_id=201")
    assert total.endswith("200 of 201.")


async def test_check_fails_when_commands_would_go_elsewhere(host, discord):
    discord.settings["interactions_endpoint_url"] = f"http://{discord.address}/elsewhere"
    discord.settings["bot_require_code_grant"] = True
    discord.contexts["1"] = {}
    discord.permissions = []

    code, (*_, users, grant, servers, endpoint) = await finished(host, "check")

    assert code == 2
    assert "User Install lacks the applications.commands scope." in users
    assert grant.endswith("turn off Requires OAuth2 Code Grant.")
    assert servers.startswith("Servers: none yet.")
    assert endpoint.endswith("clear Interactions Endpoint URL.")


async def test_a_network_failure_during_sync_is_not_blamed_on_the_database(host, discord):
    discord.resets_syncs = True
    assert await finished(host, "serve") == (
        1,
        ["Cannot reach Discord. Check this machine's network."],
    )


async def test_an_untrusted_certificate_is_named(monkeypatch, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*self_signed(tmp_path / "server"))
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    monkeypatch.setattr("discord.http.Route.BASE", "https://{}:{}".format(*runner.addresses[0]))
    monkeypatch.setattr("bot.runtime.logs.start", lambda level: None)

    with pytest.raises(StartupError, match="does not trust Discord's certificate"):
        await service.check(Config(token="any"), [].append)
    await runner.cleanup()


async def test_a_failure_is_shown_before_the_pause(host):
    bot = await host.run("serve", "--pause-on-failure", "3600", token="")
    await until(lambda: "No token" in bot.output)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(bot.child.wait(), 1)


async def test_a_deal_begun_on_sqlite_is_agreed_on_postgres(host, discord, postgres_url):
    bot = await host.serve()
    opened = await discord.slash(1, "deal", stacks="<@1> 5k <@2> 3k", payouts="70 20")
    card = (await opened.answer()).original
    await (await discord.click(1, card, "Accept")).answer()
    await bot.kill()

    code, (line,) = await finished(host, "copy", "bot.db", database_url=postgres_url)
    assert (code, line[:19]) == (0, "Copied and verified")

    await host.serve(database_url=postgres_url)
    await (await discord.click(2, card, "Accept")).answer()
    assert "Agreed" in card["content"]
