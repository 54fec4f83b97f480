"""Run icm-bot against the stand-in at the loopback address in STAND_IN."""

import os


def point_at_stand_in():
    import discord
    import yarl

    address = os.environ["STAND_IN"]
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


# The bot's worker processes import this module too, and have no use for discord.py.
if __name__ == "__main__":
    from bot.__main__ import main

    point_at_stand_in()
    main()
