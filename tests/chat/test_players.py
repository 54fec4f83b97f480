import discord
import pytest

from tests.chat.club import everything_stored
from tests.reading.samples import POKERSTARS

TYPED = "RiverRat 50k, Donk 30k"


async def confirmed(club, stacks=TYPED, **options):
    """A deal among typed names, which the opener answers for. ICM pays 425 and 375."""
    card = await club.open_deal(club.host, stacks=stacks, payouts="500 300", **options)
    more = await club.host.more(card)
    await club.host.fill_in(more, "Confirm for…", seats=["0", "1"], answer=["accept"])
    return card


async def claimed(club, stacks=TYPED, **options):
    card = await club.open_deal(club.host, stacks=stacks, payouts="500 300", **options)
    for player in (club.ann, club.bob):
        question = await player.click(card, "Accept")
        await player.click(question, next(iter(question.controls)))
    return card


async def standings(club):
    rows = (await club.dee.slash("league season", view="standings")).rows
    return [" ".join(row[1:4]) for row in rows if row and row[0].isdigit()]


@pytest.mark.parametrize("stacks", ["50k 30k", "Bob 50k, Ann 30k"])
async def test_standings_show_a_persons_own_name_and_never_the_seats(club, stacks):
    card = await club.open_deal(club.host, stacks=stacks, payouts="500 300")
    for player, seat in ((club.ann, ("P1", "Bob")), (club.bob, ("P2", "Ann"))):
        await player.pick(await player.more(card), "Claim your seat", seat)
        await player.click(card, "Accept")

    assert await standings(club) == ["Ann 1 425", "Bob 1 375"]


async def test_two_people_who_typed_me_stay_apart(club):
    for player, stacks in ((club.ann, "me 50k, Zed 30k"), (club.bob, "me 5k, Zed 3k")):
        room = club.guild.create_text_channel("game")
        card = await club.open_deal(player, stacks=stacks, payouts="500 300", where=room)
        await player.click(card, "Accept")
        more = await player.more(card)
        await player.fill_in(more, "Confirm for…", seats=["1"], answer=["accept"])

    assert await standings(club) == ["Zed 2 750", "Ann 1 425", "Bob 1 425"]


async def test_a_screen_name_seats_but_never_votes(club):
    await club.ann.slash("league player", add="riverrat")
    await club.bob.slash("league player", add="Donk")
    await club.restart()

    card = await club.open_deal(stacks=TYPED, payouts="500 300")
    assert "Seated by screen name: RiverRat, Donk." in card.text
    await club.bob.click(card, "Accept")
    assert f"⏳ **RiverRat** {club.ann}" in card.text
    await club.ann.click(card, "Accept")
    assert "Agreed" in card.text


async def test_a_wrong_seat_can_be_left_or_corrected(club):
    await club.ann.slash("league player", add="RiverRat")
    await club.bob.slash("league player", add="Donk")
    card = await club.open_deal(club.host, stacks=TYPED, payouts="500 300")

    await club.ann.click(await club.ann.more(card), "Leave my seat")
    assert "Seated by screen name: Donk." in card.text
    await club.host.fill_in(await club.host.more(card), "Seats", seat=["1"])
    assert "Seated by" not in card.text
    assert card.text.count("(unclaimed)") == 2


@pytest.mark.parametrize("first", ["RiverRat", "me"])
async def test_nobody_is_given_two_seats(club, first):
    for name in ("RiverRat", "Donk"):
        await club.ann.slash("league player", add=name)
    card = await club.open_deal(stacks=f"{first} 50k, Donk 30k", payouts="500 300")
    assert "Seated by" not in card.text


async def test_a_claim_teaches_a_name_only_when_its_holder_says_so(club):
    card = await claimed(club)
    assert "Screen names: none" in (await club.ann.slash("league player")).text
    assert "That is for a player" in (await club.dee.click(card, "Remember my name")).text

    await club.ann.click(card, "Remember my name")

    assert "Screen names: RiverRat" in (await club.dee.slash("league player", player="ann")).text
    assert "Seated by screen name: RiverRat." in (await club.open_deal(stacks=TYPED)).text


async def test_only_the_player_or_an_admin_changes_a_player(club):
    await club.ann.slash("league player", add="RiverRat")
    for options, refusal in [
        ({"player": str(club.ann), "add": "Donk"}, "Only a league's admin"),
        ({"player": str(club.ann), "remove": "RiverRat"}, "Only a league's admin"),
        ({"add": str(club.ann)}, "Only a league's admin"),
        ({"remove": "RiverRat"}, "is not attached to Bob"),
        ({"add": "RIVERRAT"}, "belongs to Ann"),
        ({"add": "ann"}, "Another member goes by"),
        ({"merge": "Donk"}, "needs Manage Server"),
        ({"add": "P2"}, "a different person in each game"),
        ({"add": "@Cy"}, "pick one member"),
        ({"add": "x", "remove": "y"}, "at a time"),
    ]:
        answer = await club.bob.slash("league player", **options)
        assert refusal in answer.text
        assert answer.private

    await club.host.slash("league player", player=str(club.ann), remove="RiverRat")
    assert "Screen names: none" in (await club.ann.slash("league player")).text


async def test_merging_is_public_and_parting_undoes_it(club):
    typed, held = await confirmed(club), await claimed(club, "Al 5k, Bo 3k")
    await club.bob.slash("league player", add="Donk")
    apart = ["Ann 1 425", "RiverRat 1 425"]
    assert await standings(club) == ["Bob 2 750", *apart]

    merged = await club.host.slash("league player", player=str(club.cy), merge=str(club.bob))
    assert not merged.private
    assert f"{club.host} merged {club.bob} into {club.cy}." in merged.text
    assert await standings(club) == ["Cy 2 750", *apart]
    for player in (str(club.cy), "cy", "Donk"):
        history = (await club.dee.slash("league history", player=player)).text
        assert (history.count(typed.code), history.count(held.code)) == (1, 1)
    circle = await club.host.slash("league player", player="Donk", merge=str(club.cy))
    assert "one player already" in circle.text

    await club.host.slash("league player", player=str(club.cy), part=str(club.bob))
    assert await standings(club) == ["Bob 2 750", *apart]
    record = (await club.dee.slash("league player", player=str(club.cy))).text
    assert f"{club.host} parted {club.bob} from {club.cy}." in record


async def test_a_change_in_a_closed_channel_is_said_to_be_hidden(club):
    shut = {club.dee.actor: discord.PermissionOverwrite(view_channel=False)}
    office = club.guild.create_text_channel("office", overwrites=shut)
    await club.host.slash("league player", player=str(club.ann), add="Donk", where=office)

    shown = (await club.dee.slash("league player", player="Donk")).text
    assert "channels that you cannot read" in shown
    assert str(club.host) not in shown


async def test_forget_takes_screen_names_and_leaves_other_players_theirs(club):
    await club.ann.slash("league player", add="RiverRat")
    await club.ann.slash("league player", add="OldName")
    await club.ann.slash("league player", remove="OldName")
    await club.host.slash("league player", player=str(club.bob), add="Donk")
    await club.host.slash("league player", player=str(club.ann), merge=str(club.bob))

    for person in (club.ann, club.host):
        await person.click(await person.slash("forget"), "Erase for good")

    stored = everything_stored(club).lower()
    for trace in (str(club.ann.id), str(club.host.id), "riverrat", "oldname"):
        assert trace not in stored
    assert "Screen names: Donk" in (await club.bob.slash("league player")).text
    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    assert "donk" not in everything_stored(club).lower()


async def test_an_uploaded_hand_seats_a_known_screen_name(club):
    await club.dee.slash("league player", add="Ann Lee")
    card = await club.ann.slash("deal", file=("hand.txt", POKERSTARS.encode()), payouts="500 300")
    (seated,) = (line for line in card.text.splitlines() if str(club.dee) in line)
    assert seated.startswith("⏳")
    assert "Seated by screen name" in card.text


async def test_two_merged_seats_of_one_deal_are_one_deal_and_one_night(club):
    await claimed(club)
    await club.host.slash("league player", player=str(club.ann), merge=str(club.bob))

    assert await standings(club) == ["Ann 1 800"]
    rows = (await club.dee.slash("league season")).rows
    assert next(row[3] for row in rows if row[:2] == ["1", "Ann"]) == "1"


async def test_forget_names_each_screen_name_that_it_leaves_and_an_admin_can_erase_it(club):
    await confirmed(club)
    night = await club.host.slash("night", order="Shark, Donk", payouts="50")
    night = await club.host.click(night, "Another game")
    await club.host.click(night, "Save")
    for name in ("RiverRat", "Shark", "Unused"):
        await club.ann.slash("league player", add=name)

    report = await club.ann.click(await club.ann.slash("forget"), "Erase for good")
    assert "tables: **RiverRat, Shark**." in report.text

    for name in ("RiverRat", "Shark"):
        await club.host.click(await club.host.slash("league forget", player=name), "Erase for good")
        assert name.lower() not in everything_stored(club).lower()


async def test_a_player_still_takes_their_own_name_after_a_result_or_a_night(club):
    card = await claimed(club)
    await club.ann.fill_in(card, "Record the result", order="Donk, RiverRat")
    await club.ann.click(card, "Remember my name")
    night = await club.host.slash("night", order='"Rock 111", Shark', payouts="50")
    await club.host.click(night, "Save")
    await club.ann.slash("league player", add="Rock 111")

    shown = (await club.ann.slash("league player")).text
    assert "Screen names: RiverRat, Rock 111" in shown


@pytest.mark.parametrize("shown", ["O’Neil", "O'Neil"])
@pytest.mark.parametrize("typed", ["O’Neil", "o'neil"])
async def test_either_apostrophe_finds_a_member(club, shown, typed):
    member = club.join(shown)
    card = await club.open_deal(stacks=f"{club.ann} 50k, {member} 30k", payouts="500 300")
    preview = await club.ann.fill_in(card, "Counter", counter=f"{typed} gets 390")
    assert "410" in preview.text
    for player in (club.ann, member):
        await player.click(card, "Accept")
    assert "Another member goes by" in (await club.bob.slash("league player", add=typed)).text

    card = await club.open_deal(stacks=f"Name,Chips\nAnn,7000\n{typed},5000", payouts="50 30")
    await member.click(card, "Accept")
    assert (await club.storage.deals.get(card.code)).deal.seats[1].holder == member.id


@pytest.mark.parametrize(
    ("shown", "typed"),
    [
        ("Émile", "émile"),
        ("ИВАН", "Иван"),
        ("Strauß", "STRAUSS"),
        ("E\u0301mile  B", "Émile B"),
    ],
)
async def test_a_members_name_is_guarded_in_any_alphabet(club, shown, typed):
    member = club.join(shown)
    card = await club.open_deal(stacks=f"{club.ann} 50k, {member} 30k", payouts="500 300")
    for player in (club.ann, member):
        await player.click(card, "Accept")

    assert "Another member goes by" in (await club.bob.slash("league player", add=typed)).text
    assert card.code in (await club.bob.slash("league history", player=typed)).text


async def test_a_name_without_a_members_accents_is_a_guest_that_only_an_admin_attaches(club):
    member = club.join("İrem")
    card = await club.open_deal(stacks=f"{club.ann} 50k, {member} 30k", payouts="500 300")
    for player in (club.ann, member):
        await player.click(card, "Accept")

    assert "Another member goes by" in (await club.bob.slash("league player", add="irem")).text
    assert not (await club.host.slash("league player", player="irem", add="RiverRat")).private
