"""A game's deals and debts, as the table sees them."""

from bot.storage.league.league import Scope
from icm_core.league.debts import Mark, Marker
from icm_core.league.nights import Costs, Finisher, Night, Record
from icm_core.league.players import player_key
from icm_core.money import Currency

EVEN = {"split": "even", "payouts": "600 200 100"}  # 300 each.


async def won(club):
    rows = await club.storage.league.standings(Scope(club.guild.id, None))
    return {row.name: (row.deals, row.won) for row in rows}


async def owed(club):
    debts = await club.storage.debts.every(Scope(club.guild.id, None))
    return {(debt.payer.name, debt.payee.name): debt.amount for debt in debts}


async def accept(card, *players):
    for player in players:
        await player.click(card, "Accept")


async def site_paid(club):
    """Ann has 600 from the site, so she owes Bob 100 and Cy 200."""
    card = await club.agree(**EVEN)
    await club.ann.fill_in(card, "Record the result", order="Ann, Bob, Cy")
    assert await owed(club) == {}
    await club.ann.click(card, "The site pays instead")
    assert await owed(club) == {("Ann", "Bob"): 100_00, ("Ann", "Cy"): 200_00}
    return card


async def test_a_second_deal_says_that_it_replaces_the_first_and_counts_once(club):
    first = await club.agree()
    second = await club.open_deal(split="even")
    assert f"**This replaces deal** `{first.code}`" in second.text

    await accept(second, club.ann, club.bob, club.cy)

    assert first.text.startswith("**Replaced")
    assert not first.controls
    assert (await won(club))["Cy"] == (1, 333_33)
    history = (await club.ann.slash("league history")).text
    assert history.count("Deal ") == 1
    assert f"Deal `{second.code}`" in history


async def test_a_player_left_out_of_the_second_deal_must_agree_to_it(club):
    await club.agree(**EVEN)
    second = await club.open_deal(stacks=f"{club.ann} 5k, {club.bob} 5k", payouts="600 200")
    await accept(second, club.ann, club.bob)
    assert "those who agreed" in (await club.dee.click(second, "Agree without a seat")).text
    assert (await won(club))["Cy"] == (1, 300_00)

    await club.cy.click(second, "Agree without a seat")

    assert await won(club) == {"Ann": (1, 400_00), "Bob": (1, 400_00)}


async def test_an_acceptance_lapses_when_its_card_comes_to_replace_another(club):
    slow = await club.open_deal(split="chip chop")
    await accept(slow, club.bob, club.cy)
    await accept(await club.open_deal(split="even"), club.ann, club.bob, club.cy)

    assert "This replaces deal" in slow.text
    await accept(slow, club.ann)
    assert (await won(club))["Cy"] == (1, 333_33)


async def test_another_game_has_a_pool_of_its_own(club):
    await club.agree(**EVEN)
    await club.agree(**EVEN)
    assert (await won(club))["Cy"] == (2, 600_00)


async def test_the_money_left_is_dealt_in_the_same_game(club):
    first = await club.agree(**EVEN, keep="150")
    second = await club.open_deal(stacks=f"{club.cy} 2k, {club.ann} 1k", payouts="150")
    assert "left to play for" in second.text
    await accept(second, club.ann, club.cy)
    assert await won(club) == {"Ann": (1, 300_00), "Bob": (1, 250_00), "Cy": (1, 350_00)}

    await club.cy.fill_in(second, "Record the result", order="Cy, Ann, Bob")
    await club.cy.click(first, "The site pays instead")

    assert "1st Cy" not in second.text
    assert await owed(club) == {("Cy", "Ann"): 100_00, ("Cy", "Bob"): 150_00}


async def test_a_debtor_needs_the_say_of_everyone_they_owe(club):
    card = await site_paid(club)
    await club.ann.click(card, "The host pays instead")
    assert "would lose a debt" in (await club.ann.click(card, "Allow the change")).text
    await club.bob.click(card, "Allow the change")
    assert len(await owed(club)) == 2
    await club.cy.click(card, "Refuse it")
    assert len(await owed(club)) == 2

    await club.ann.click(card, "The host pays instead")
    await club.host.click(card, "Allow the change")

    assert await owed(club) == {}


async def test_the_result_form_opens_filled_in_and_the_winner_alone_keeps_the_debts(club):
    card = await site_paid(club)
    form = await club.ann.click(card, "Correct the result")
    menus = [part["component"].get("options", []) for part in form.result.modal["components"]]
    assert [o["label"] for menu in menus for o in menu if o.get("default")] == ["Ann", "Bob"]

    refusal = await club.ann.submit(form, **{"place 1": [], "place 2": [], "order": "Bob"})

    assert "needs the whole result" in refusal.text
    assert len(await owed(club)) == 2


async def test_a_corrected_card_allows_for_what_was_paid(club):
    card, scope = await site_paid(club), Scope(club.guild.id, None)
    (debt,) = (each for each in await club.storage.debts.every(scope) if each.payee.name == "Cy")
    paid_at = (await club.storage.deals.get(card.code)).deal.agreed_at
    await club.storage.debts.mark(scope, debt.id, 200_00, Mark.PAID, Marker(club.cy.id), paid_at)

    form = await club.bob.click(card, "Correct the result")
    await club.bob.submit(form, **{"place 1": [], "place 2": [], "order": "Ann, Cy, Bob"})
    await club.cy.click(card, "Allow the change")

    assert await owed(club) == {("Ann", "Bob"): 200_00, ("Cy", "Ann"): 100_00}
    shown = [line for line in card.text.splitlines() if line.split()[1:2] == ["pays"]]
    assert shown == ["Ann pays Bob 200", "Cy pays Ann 100"]


async def test_a_secret_vote_with_plain_names_does_not_show_who_has_voted(club):
    card = await club.open_deal(club.host, stacks="Ann 5k, Bob 3k, Cy 2k", secret=True)
    before = card.text
    await club.bob.click(card, "Decline")

    assert card.text == before
    assert "unclaimed" not in before
    assert list((await club.dee.click(card, "Accept")).controls) == ["Ann", "Bob", "Cy"]


async def test_a_secret_counter_is_not_posted_under_its_makers_name(club):
    club.channel = club.private_channel("back", club.ann, club.bob)
    card = await club.open_deal(secret=True)

    countered = await club.bob.counter(card, "even")

    assert all(message.ephemeral for message in countered.result.followups)
    await club.bob.click(card, "More")
    assert card.text.startswith("**Offer 2")


async def test_a_deal_joins_the_night_that_was_recorded_before_it(club):
    card = await club.open_deal(**EVEN)
    now = (await club.storage.deals.get(card.code)).deal.offer.at
    names = [("Cy", 600_00), ("Ann", 200_00), ("Bob", 100_00), ("Dee", 0)]
    listed = tuple(Finisher(player_key(n), n, i, won) for i, (n, won) in enumerate(names, 1))
    night = Night((Record(club.host.id, now, now, Currency(), 9, listed, Costs(100_00, 0, 0)),))
    stored, scope = await club.storage.deals.get(card.code), Scope(club.guild.id, None)
    await club.storage.nights.add(stored.game, night, stored.place, scope)

    assert "did not count" in (await club.ann.click(card, "Accept")).text
    assert "night is recorded" in card.text
    await accept(card, club.ann, club.bob, club.cy)

    (one,) = await club.storage.nights.latest(scope, None, limit=9)
    found = {each.name: (each.place, each.won) for each in one.night.record.finishers}
    assert found == {"Cy": (1, 300_00), "Ann": (2, 300_00), "Bob": (3, 300_00), "Dee": (4, 0)}
    assert (one.night.record.entries, one.night.record.costs.buyin) == (9, 100_00)
    assert "1st Cy, 2nd Ann, 3rd Bob" in card.text


async def test_a_deals_night_has_the_games_entries_buyin_and_earlier_prize(club):
    game = {"payouts": "400 300 200 100", "pool": "10 x 100"}
    await club.ann.slash("icm", stacks="Ann 4k, Bob 3k, Cy 2k, Dee 1k", **game)
    card = await club.ann.slash("deal", stacks="Ann 5k, Bob 3k, Cy 2k", split="even")
    await accept(card, club.ann, club.bob, club.cy)

    (one,) = await club.storage.nights.latest(Scope(club.guild.id, None), None, limit=9)
    record = one.night.record
    assert (record.entries, record.paid_in_all, record.paid_out) == (10, 1000_00, 1000_00)
    assert record.finishers[-1] == Finisher("name:dee", "Dee", 4, 100_00)
