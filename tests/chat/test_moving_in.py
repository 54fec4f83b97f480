"""What a league takes with it in an export, and who may change its season."""

from tests.chat.test_import import FIRST, HEADER, SECOND, bring_in, finishes, send
from tests.chat.test_nights import draft, saved
from tests.released.old_messages import press


async def test_a_night_that_counts_once_is_exported_once(club):
    await saved(club, where=club.private_channel("back", club.ann, club.host))
    await club.dee.click(await draft(club, club.dee), "Save")
    for reader in (club.dee, club.host):
        data = await (await reader.slash("league export")).files["nights.csv"].read()
        assert len(data.splitlines()) == 1 + 4

    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    await bring_in(club, data)
    assert len(await finishes(club)) == 4


async def test_a_night_whose_deal_stayed_behind_can_be_corrected(club):
    await club.agree(keep="50")
    data = await (await club.host.slash("league export")).files["nights.csv"].read()
    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    await bring_in(club, data)
    before = await finishes(club)

    order = f"{club.cy}, {club.ann}, {club.bob}"
    asked = await club.host.slash("night", order=order)
    await club.host.click(asked, "Save")

    after = await finishes(club)
    assert {f.name: f.place for f in after} == {"Cy": 1, "Ann": 2, "Bob": 3}
    assert {f.name: f.won for f in after} == {f.name: f.won for f in before}


async def test_an_admins_buttons_check_again_at_the_click(club):
    imported = await bring_in(club, HEADER + FIRST)
    shown = {
        "Undo": imported,
        "Remove": await club.host.click(imported, "Undo"),
        "Import": await send(club, HEADER + SECOND),
        "Save": await club.host.slash("league season", points="5 3"),
    }
    for label, message in shown.items():
        assert "Manage Server" in (await press(club.ann, message.controls[label]["custom_id"])).text
    assert len(await finishes(club)) == 3
    assert not (await club.storage.servers.house(club.guild.id)).seasons
