import pytest

from bot.render import phone
from bot.render.calculate import help

PRIVACY, ISSUES = "https://example.org/privacy", "https://example.org/issues"


def links(shown):
    return {label: item["url"] for label, item in shown.controls.items() if "url" in item}


async def test_it_names_every_command_and_spells_out_icm(club):
    shown = await club.ann.slash("help")
    for command in club.env.bot.tree.get_commands():
        assert f"`/{command.name}`" in shown.text or command.name == "help" or " " in command.name
    assert "Independent Chip Model" in shown.text
    assert shown.private


def test_it_fits_two_screens_of_a_phone():
    assert phone.height(help.render("", is_linked=False)) <= phone.TWO_SCREENS


async def test_by_default_it_makes_up_no_address(club):
    shown = await club.ann.slash("help")
    assert not links(shown)
    assert "Report a problem to whoever runs this bot" in shown.text


async def test_it_links_to_the_policy_that_discord_has_for_the_application(club):
    club.env.bot.application.privacy_policy_url = PRIVACY
    assert links(await club.ann.slash("help")) == {"Privacy policy": PRIVACY}


@pytest.mark.parametrize("settings", [{"privacy_url": PRIVACY, "contact": ISSUES}])
async def test_it_links_to_the_hosts_pages(club):
    shown = await club.ann.slash("help")
    assert links(shown) == {"Privacy policy": PRIVACY, "Report a problem": ISSUES}


@pytest.mark.parametrize("settings", [{"contact": "host@example.org"}])
async def test_an_email_address_can_be_copied(club):
    assert "Report a problem to `host@example.org`." in (await club.ann.slash("help")).text


@pytest.mark.parametrize("example", help.EXAMPLES.values(), ids=help.EXAMPLES)
async def test_an_example_has_nothing_that_posts_a_card(club, example):
    run = await club.ann.click(await club.ann.slash("help"), example.label)
    words = ("Offer", "Propose", "Put", "Ask for")
    assert not [label for label in run.controls if label.startswith(words)]


async def test_an_example_with_ones_own_stacks_can_be_offered(club):
    run = await club.ann.click(await club.ann.slash("help"), "Price a table")
    assert "Offer ICM" in (await club.ann.fill_in(run, "Edit", stacks="Dee 7k, Eve 3k")).controls
