"""The yardstick: a discord.py command that does nothing but reply."""

import os

import discord

from tests.process.launch import point_at_stand_in

if __name__ == "__main__":
    point_at_stand_in()
    client = discord.Client(intents=discord.Intents(guilds=True))

    @discord.app_commands.CommandTree(client).command()
    async def icm(interaction: discord.Interaction, stacks: str, payouts: str) -> None:
        await interaction.response.send_message("Nothing.")

    client.run(os.environ["ICM_BOT_TOKEN"], log_handler=None)
