"""The Discord side: each handler reads, calls the core, renders and replies."""

from discord import app_commands

# Importing a module of handlers puts them on their routes.
from bot.commands.calculate import clicks, slash  # noqa: F401
from bot.commands.deal import (  # noqa: F401
    answers,
    forms,
    from_chat,
    holders,
    more,
    opener,
    sealed,
    submissions,
)
from bot.commands.league import (
    erasure,
    export,
    history,
    importing,
    owed,
    players,
    recording,
    rules,
    seasons,
)


def register(tree: app_commands.CommandTree) -> None:
    league = app_commands.Group(
        name="league",
        description="House rules, history and seasons",
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )
    for module in (rules, history, seasons, owed, players, export, importing, erasure):
        for command in module.league_commands():
            league.add_command(command)
    for top_level in (
        *slash.commands(),
        recording.night_command(),
        erasure.forget_command(),
        from_chat.command(),
        league,
    ):
        tree.add_command(top_level)
