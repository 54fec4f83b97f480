"""The demo's invented league, entered through the bot's own commands as its players would."""

from datetime import timedelta

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, ResponseMessage

_PLAYERS = ("Ann", "Bob", "Cy")
# Each week's finishing order and rebuys, oldest first. Dee and Eli are not on Discord.
_NIGHTS = (
    ("{Bob}, {Ann}, Dee, {Cy}, Eli", "Dee 1"),
    ("{Cy}, Eli, {Bob}, {Ann}, Dee", "Ann 2"),
    ("{Ann}, {Cy}, {Bob}, Dee", "Bob 1, Dee 1"),
)
_LABEL = (
    "This is an example league: its players and nights are invented. "
    "Try `/league season`, `/league owed` and `/night`."
)


async def set_up(env: Env) -> tuple[ChannelHandle, list[MemberActor]]:
    """Return tonight's channel, where Ann has just asked /icm, and the people to view it as."""
    guild = env.create_guild("Example league")
    past, tonight = map(guild.create_text_channel, ("past-nights", "final-table"))
    admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    host = guild.add_member(env.create_user("Host"), roles=[admin])
    ann, bob, cy = players = [guild.add_member(env.create_user(name)) for name in _PLAYERS]
    mentions = {player.name: player.mention for player in players}

    today = discord.utils.snowflake_time(tonight.id).date()  # The simulation has its own clock.
    dates = f"{today - timedelta(weeks=6)} to {today + timedelta(weeks=6)}"
    preview = await host.slash(past, "league season", name="Example", dates=dates)
    await host.click(_message(preview), label="Save")
    for week, (order, rebuys) in enumerate(_NIGHTS):
        preview = await host.slash(
            past,
            "night",
            order=order.format_map(mentions),
            rebuys=rebuys,
            payouts="65% 35%",
            buyin="$20",
            date=str(today - timedelta(weeks=len(_NIGHTS) - week)),
        )
        await host.click(_message(preview), label="Save")
    await _settle_a_deal(past, ann, bob)

    await host.send(tonight, _LABEL)
    stacks = f"{ann.mention} 50k, {bob.mention} 30k, {cy.mention} 20k"
    await ann.slash(tonight, "icm", stacks=stacks, payouts="$500 / $300 / $200")
    return tonight, [*players, host]


async def _settle_a_deal(channel: ChannelHandle, leader: MemberActor, winner: MemberActor) -> None:
    """Leave one debt open, for /league owed."""
    stacks = f"{leader.mention} 75k, {winner.mention} 25k"
    card = _message(await leader.slash(channel, "deal", stacks=stacks, payouts="$65 $35"))
    for player in (leader, winner):
        await player.click(card, label="Accept")
    await leader.click(card, label="The site pays instead")
    form = await leader.click(card, label="Record the result")
    await leader.submit_modal(form, {"order": f"{winner.name}, {leader.name}"})


def _message(result: InteractionResult) -> ResponseMessage:
    assert result.response
    return result.response
