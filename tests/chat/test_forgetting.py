"""Erasure reaches remembered games, a person's own screen names, and the file's bytes."""

import pytest

from tests.chat.club import everything_stored
from tests.chat.test_players import claimed, confirmed
from tests.released.format_1 import query


async def forget(member, command="forget", **options):
    return await member.click(await member.slash(command, **options), "Erase for good")


async def typed_records(club):
    card = await confirmed(club, "RiverRat 70k, Eve 10k", where=club.guild.create_text_channel("b"))
    night = await club.host.slash("night", order="Fay, RiverRat", payouts="50", date="2025-11-05")
    await club.host.click(night, "Save")
    return card


@pytest.mark.parametrize("private", [False, True])
async def test_forget_erases_the_table_that_they_gave(club, private):
    await club.bob.slash("icm", stacks="Bob 5k, Eve 3k", payouts="70 30", private=private)
    assert query(club, "SELECT count(*) FROM games") == [(1,)]

    await forget(club.bob)

    assert str(club.bob.id) not in everything_stored(club)
    assert "bob" not in everything_stored(club).lower()
    assert query(club, "SELECT count(*) FROM games") == [(0 if private else 1,)]


@pytest.mark.parametrize("private", [False, True])
async def test_forget_erases_them_from_a_table_that_another_gave(club, private):
    await club.ann.slash("icm", stacks=f"{club.bob} 5k, Eve 3k", payouts="70 30", private=private)

    await forget(club.bob)

    assert str(club.bob.id) not in everything_stored(club)
    assert "bob" not in everything_stored(club).lower()
    assert "Eve" in everything_stored(club)


async def test_forget_spares_a_namesake_at_a_table_that_is_not_theirs(club):
    await club.ann.slash("icm", stacks="Bob 5k, Eve 3k", payouts="70 30")
    before = query(club, "SELECT game FROM games")
    await forget(club.bob)
    assert query(club, "SELECT game FROM games") == before != []


async def test_an_admin_erases_a_typed_name_from_a_table_and_then_every_game(club):
    for private in (False, True):
        await club.ann.slash("icm", stacks="Zoltan 5k, Eve 3k", payouts="70 30", private=private)

    await forget(club.host, "league forget", player="zoltan")
    assert "zoltan" not in everything_stored(club).lower()
    assert len(query(club, "SELECT code FROM games")) == 2

    await forget(club.host, "league erase")
    assert query(club, "SELECT code FROM games") == []


@pytest.mark.parametrize("proof", ["admin", "seat"])
async def test_forget_erases_what_was_typed_under_their_own_screen_name(club, proof):
    card = await typed_records(club)
    if proof == "admin":
        await club.host.slash("league player", player=str(club.ann), add="RiverRat")
    else:
        await claimed(club)
        await club.ann.slash("league player", add="RiverRat")

    report = await forget(club.ann)

    assert "riverrat" not in everything_stored(club).lower()
    assert ["Erased", "1", "475"] in card.rows
    assert "screen names" not in report.text


async def test_holding_another_seat_proves_no_screen_name(club):
    card = await typed_records(club)
    await claimed(club, "Shark 50k, RiverRat 30k")
    await club.ann.slash("league player", add="RiverRat")
    await club.host.slash("league player", player="RiverRat", merge="Fay")

    report = await forget(club.ann)

    assert ["RiverRat", "475"] in card.rows
    assert "**Fay, RiverRat**" in report.text


@pytest.mark.parametrize("damage", ["{", '{"format":3,"value":{"seasons":7}}'])
async def test_damaged_house_rules_block_no_calculation_and_can_be_set_afresh(club, damage):
    await club.host.slash("league rules", round="5")
    async with club.storage.database.write() as connection:
        await connection.exec_driver_sql("UPDATE servers SET house = ?", (damage,))
    await club.restart()

    priced = await club.ann.slash("icm", stacks="Ann 75k, Bob 25k", payouts="500 300")
    assert "450" in priced.text
    assert "house rules" in priced.text
    for member, options in ((club.ann, {"round": "10"}), (club.host, {})):
        assert "damaged" in (await member.slash("league rules", **options)).text
    await club.host.slash("league rules", round="soup")
    assert query(club, "SELECT house FROM servers") == [(damage,)]

    assert "start afresh" in (await club.host.slash("league rules", round="10")).text
    assert "Round to" in (await club.ann.slash("league rules")).text
