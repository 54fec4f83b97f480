"""How the bot must be installed, and how to mend an installation that falls short."""

from collections.abc import AsyncIterator, Iterator

import discord

from bot.errors import SetupError

# Replies need no permission. These let the bot redraw a card, and ping in a secret vote.
_PERMISSIONS = {
    "view_channel": "View Channels",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_NEEDED = discord.Permissions(**dict.fromkeys(_PERMISSIONS, True))
_PAGE = 200  # The most servers that Discord lists at once.


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=_NEEDED)


async def review(client: discord.Client) -> AsyncIterator[str]:
    """Say what is right, and how to mend the rest. Raise only if the bot could not work at all."""
    application = await client.application_info()
    for line in list(_install_faults(application)) or ["ready for servers and for users."]:
        yield f"Installation: {line}"
    async for line in _servers(client, application.id):
        yield f"Servers: {line}"
    if application.interactions_endpoint_url:
        raise SetupError(
            "Discord sends every command to a web address, so the bot would get none. In the "
            "Developer Portal, under General Information, clear Interactions Endpoint URL."
        )


def _install_faults(application: discord.AppInfo) -> Iterator[str]:
    contexts = (
        ("Guild Install", application.guild_integration_config, ("applications.commands", "bot")),
        ("User Install", application.user_integration_config, ("applications.commands",)),
    )
    for name, context, scopes in contexts:
        if not context:
            yield f"{name} is off. In the Developer Portal, tick it under Installation."
            continue
        defaults = context.oauth2_install_params
        lacking = [f"the {s} scope" for s in scopes if not defaults or s not in defaults.scopes]
        if "bot" in scopes:
            lacking += _lacking(defaults.permissions if defaults else discord.Permissions.none())
        if lacking:
            yield (
                f"{name} lacks {', '.join(lacking)}. In the Developer Portal, add that under "
                "Installation, Default Install Settings."
            )
    if application.bot_require_code_grant:
        yield "the invite link cannot work. Under Bot, turn off Requires OAuth2 Code Grant."


async def _servers(client: discord.Client, application: int) -> AsyncIterator[str]:
    # Client.fetch_guilds would drop the permissions that come with each server.
    servers = page = await client.http.get_guilds(_PAGE, with_counts=False)
    while len(page) == _PAGE:
        page = await client.http.get_guilds(_PAGE, after=page[-1]["id"], with_counts=False)
        servers = servers + page
    ready = 0
    for server in servers:
        if lacking := _lacking(discord.Permissions(int(server.get("permissions", 0)))):
            link = f"{invite_link(application)}&guild_id={server['id']}"
            yield (
                f"in {server['name']!r} the bot lacks {', '.join(lacking)}. An admin there can add "
                f"that to its role, or open {link}"
            )
        else:
            ready += 1
    if servers:
        yield f"the bot has its permissions in {ready} of {len(servers)}."
    else:
        yield "none yet. Open the invite link to add the bot to one."


def _lacking(held: discord.Permissions) -> list[str]:
    if held.administrator:
        return []
    return [label for name, label in _PERMISSIONS.items() if not getattr(held, name)]
