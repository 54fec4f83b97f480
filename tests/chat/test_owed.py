"""Heads-up with 75k to 25k for 500 and 300, Ann agrees 450 and Bob 350."""

import json

import discord
import pytest

from tests.chat.club import everything_stored

MENU = "Mark a debt sent or paid"


async def settle(club, order="Bob, Ann", **options):
    await club.host.slash("league rules", paid_by="site")
    stacks = f"{club.ann} 75k, {club.bob} 25k"
    card = await club.open_deal(stacks=stacks, **{"payouts": "500 300"} | options)
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    return card, await club.ann.fill_in(card, "Record the result", order=order)


async def open_debt(member):
    listed = await member.slash("league owed")
    await member.pick(listed, MENU, "Bob to Ann")
    return listed


async def test_a_debt_is_announced_sent_paid_and_undone(club):
    _, notice = await settle(club)
    assert not notice.private
    assert notice.text.startswith(f"{club.ann} {club.bob} The card shows who pays whom.")
    onlooker = await club.cy.slash("league owed")
    assert onlooker.private
    assert "Bob owes Ann **150**" in onlooker.text
    assert MENU not in onlooker.controls

    bobs = await open_debt(club.bob)
    assert list(bobs.controls) == ["Mark 150 sent", "Back"]
    await club.bob.click(bobs, "Mark 150 sent")
    anns = await open_debt(club.ann)
    assert "Bob owes Ann **150** · sent" in anns.text
    await club.restart()
    await club.ann.click(anns, "Mark 150 paid")
    assert "No open debts" in (await club.cy.slash("league owed")).text

    await club.ann.click(anns, "Undo")
    assert "Bob owes Ann **150**" in anns.text
    await club.ann.click(anns, "Payments")
    assert "Bob paid Ann 150 · ↩️ undone" in anns.text


async def test_a_correction_makes_a_button_stale_and_an_overpayment_is_owed_back(club):
    card, _ = await settle(club)
    stale, hosts = await open_debt(club.ann), await open_debt(club.host)
    await club.host.click(hosts, "Mark 150 paid")

    notice = await club.ann.fill_in(card, "Correct the result", order="Ann, Bob")
    await club.ann.click(stale, "Mark 150 paid")

    assert "Who pays whom has changed" in notice.text
    assert "this click did nothing" in stale.text
    assert "Ann owes Bob **200**" in stale.text
    await club.bob.click(card, "The host pays instead")
    assert "Ann owes Bob **150**" in (await club.cy.slash("league owed")).text
    await club.ann.click(stale, "Payments")
    await club.ann.pick(stale, "Undo a payment", "Bob paid Ann 150")
    assert "No open debts" in stale.text


async def test_a_hidden_debt_is_left_out_and_said_to_be(club):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for player in (club.ann, club.bob):
        overwrites[player.actor] = discord.PermissionOverwrite(view_channel=True)
    await settle(club, where=club.guild.create_text_channel("back-room", overwrites=overwrites))

    outside = await club.cy.slash("league owed")
    assert "Some debts are left out" in outside.text
    assert "150" not in outside.text
    assert "debts.json" not in (await club.cy.slash("league export")).files
    assert "left out" not in (await club.ann.slash("league owed")).text


async def test_the_export_has_debts_and_payments_until_forget_takes_the_name(club):
    card, _ = await settle(club, payouts="€500 300")
    await club.ann.click(await open_debt(club.ann), "Mark €150 paid")
    await club.host.void(card.code)

    files = (await club.cy.slash("league export")).files
    export = json.loads(await files["debts.json"].read())
    (debt,), (payment,) = export["debts"], export["payments"]
    assert (debt["payer_id"], debt["payee"], debt["amount"]) == (
        f"id:{club.ann.id}",
        "Bob",
        "150.00",
    )
    assert (payment["payer"], payment["marked_by"]) == ("Bob", str(club.ann.id))
    assert {"debts.xlsx", "payments.xlsx"} <= files.keys()

    await club.ann.click(await club.ann.slash("forget"), "Erase for good")
    assert str(club.ann.id) not in everything_stored(club)
    assert "Erased owes Bob **€150**" in (await club.cy.slash("league owed")).text


async def agreed_for_dot(club):
    await club.host.slash("league rules", paid_by="site")
    card = await club.open_deal(stacks=f"Dot 75k, {club.bob} 25k", payouts="500 300")
    await club.bob.click(card, "Accept")
    more = await club.ann.more(card)
    await club.ann.fill_in(more, "Confirm for…", seats=["0"], answer=["accept"])
    return card


@pytest.mark.parametrize("name", ["Dot", "Dorothy"])
async def test_only_an_admin_moves_a_name_that_money_is_owed_under(club, name):
    await club.bob.fill_in(await agreed_for_dot(club), "Record the result", order="Bob, Dot")
    if name != "Dot":
        await club.host.slash("league player", player=name, merge="Dot")

    for member in (club.bob, club.cy):
        assert "only an admin" in (await member.slash("league player", add=name)).text
    assert f"Bob owes {name} (typed) **150**" in (await club.cy.slash("league owed")).text

    await club.host.slash("league player", player=str(club.cy), add=name)
    assert "only an admin" in (await club.cy.slash("league player", remove=name)).text
    assert "Bob owes Cy **150**" in (await club.cy.slash("league owed")).text


@pytest.mark.parametrize("taker", ["bob", "cy"])
async def test_a_name_taken_before_the_result_brings_none_of_its_seats_money(club, taker):
    card, member = await agreed_for_dot(club), getattr(club, taker)
    assert "added" in (await member.slash("league player", add="Dot")).text
    await club.bob.fill_in(card, "Record the result", order="Bob, Dot")

    assert "Bob owes Dot (typed) **150**" in (await member.slash("league owed")).text
    assert MENU not in (await club.cy.slash("league owed")).controls

    await club.host.click(await club.host.slash("league forget", player="Dot"), "Erase for good")
    assert "Bob owes Erased **150**" in (await member.slash("league owed")).text
