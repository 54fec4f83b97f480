import pytest

from tests.chat.club import everything_stored
from tests.reading.samples import POKERSTARS

ROWS = "Name\tChips\nAnn\t50000\nBob\t30000\nCy\t20000"


@pytest.mark.parametrize(
    ("command", "expected"), [("icm", "383.93"), ("bubble", "Highest"), ("deal", "Offer 1")]
)
async def test_with_no_stacks_a_form_takes_a_paste(club, command, expected):
    form = await club.ann.slash(command, payouts="500 300 200")
    assert form.boxes["payouts"] == "500 300 200"

    reply = await club.ann.submit(form, stacks=ROWS)

    assert not reply.private
    assert expected in reply.text
    assert "Read 3 spreadsheet rows." in reply.text


@pytest.mark.parametrize("command", ["icm", "bubble", "deal"])
async def test_a_file_is_read_and_only_the_table_is_kept(club, command):
    file = ("hand.txt", POKERSTARS.encode())
    reply = await club.ann.slash(command, file=file, payouts="500 300 200")

    assert "Read the stacks after PokerStars hand #1002" in reply.text
    assert "Ann Lee" in everything_stored(club)
    assert "Qs Qd" not in everything_stored(club)


async def test_a_long_file_is_read_in_a_worker(club):
    file = ("hand.txt", (POKERSTARS + "\n" * 20_000).encode())
    reply = await club.ann.slash("icm", file=file, payouts="500 300 200")
    assert club.deferrals == 1
    assert "hand #1002" in reply.text


async def test_a_refused_paste_leaves_no_cards_behind(club):
    for broken in (POKERSTARS.rpartition("*** SUMMARY")[0], "Dealt to Ann Lee [Qs Qd]\nAnn 5k"):
        form = await club.ann.slash("icm", payouts="500 300 200")
        refusal = await club.ann.submit(form, stacks=broken)
        assert refusal.private
        assert "Qs Qd" not in everything_stored(club)


async def test_a_file_over_the_limit_is_refused_before_download(club, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    refusal = await club.ann.slash("icm", file=("big.txt", b" " * (8 * 2**20 + 1)))
    assert "up to 8 MiB" in refusal.text


async def test_a_message_with_everything_is_priced_at_once(club):
    message = await club.bob.actor.send(
        club.channel, "Ann 50k Bob 30k Cy 20k\npayouts: 500/300/200"
    )
    assert "383.93" in (await club.ann.price(message)).text


async def test_a_message_is_asked_only_for_what_is_missing(club):
    message = await club.bob.actor.send(club.channel, "", attachments=[("t.tsv", ROWS.encode())])

    form = await club.ann.price(message)
    assert form.boxes == {"payouts": ""}
    reply = await club.ann.submit(form, payouts="500 300 200")

    assert "383.93" in reply.text
    assert "Read 3 spreadsheet rows." in reply.text


async def test_a_picture_is_refused_by_name(club):
    message = await club.bob.actor.send(club.channel, "", attachments=[("t.png", b"\x89PNG\0")])
    assert "cannot read pictures" in (await club.ann.price(message)).text


async def test_a_miscount_says_by_how_much(club):
    refusal = await club.ann.slash("icm", stacks="50k 30k 20k, 105k in play", payouts="500 300")
    assert "5,000 fewer" in refusal.text
