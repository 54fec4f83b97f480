import json

from tests.chat.test_nights import draft, saved, season, set_season

DATES = {"name": "All", "dates": "2020 to 2030"}


async def points(club):
    return {name: row.split()[0] for name, row in (await season(club)).items()}


async def test_a_scheme_is_previewed_and_counts_once_it_is_saved(club):
    await saved(club, order="Cy (1.5 KOs), Ann (0.5 KOs), Bob", rebuys="none")
    scheme = "11 7 5 4 3, +1 for playing, +1 per knockout"
    preview = await club.host.slash("league season", points=scheme, **DATES)
    assert preview.private
    assert ["1st", "130", "3", "15"] in preview.rows
    assert ["12th", "0", "0", "1"] in preview.rows
    assert await points(club) == {"Cy": "3", "Ann": "2", "Bob": "1"}

    await club.restart()
    await club.host.click(preview, "Save")
    assert await points(club) == {"Cy": "13.5", "Ann": "8.5", "Bob": "6.0"}


async def test_a_missed_night_is_the_first_to_be_dropped(club):
    orders = ("Cy, Ann, Bob", "Ann, Cy", "Bob, Cy, Ann")
    for day, order in enumerate(orders, 1):
        await saved(club, order=order, rebuys="none", date=f"2025-03-0{day}")
    await set_season(club, points="10 6 1", drop=1, **DATES)
    assert await points(club) == {"Cy": "16", "Ann": "16", "Bob": "11"}
    await set_season(club, best=1)
    assert await points(club) == {"Cy": "10", "Ann": "10", "Bob": "10"}
    assert "not both" in (await club.host.slash("league season", best=2, drop=1)).text

    await set_season(club, name="All", dates="none")
    assert "All" not in (await club.dee.slash("league season", view="seasons")).text


async def test_the_form_takes_knockouts_and_a_double_night_and_a_correction_keeps_them(club):
    preview = await draft(club, order="Cy (2 KOs), Ann, Bob", rebuys="none")
    preview = await club.ann.fill_in(
        preview, "Knockouts and weight", knockouts="Ann 0.5", weight="double"
    )
    assert "Knockouts: Cy 2, Ann 0.5" in preview.text
    await club.ann.click(preview, "Save")
    await set_season(club, points="10 5, +2 per knockout", **DATES)
    assert await points(club) == {"Cy": "28", "Ann": "12", "Bob": "0"}

    files = (await club.dee.slash("league export")).files
    rows = json.loads(await files["nights.json"].read())["finishes"]
    assert [(row["knockouts"], row["weight"]) for row in rows] == [(2, 2), (0.5, 2), (0, 2)]
    record = await club.ann.slash("league history", deal=rows[0]["night"])
    preview = await club.ann.fill_in(record, "Correct")
    assert "Knockouts: Cy 2, Ann 0.5" in preview.text
    assert "count ×2" in preview.text


async def test_a_night_that_a_formula_fails_on_is_named_and_the_rest_still_count(club):
    await saved(club, order="Cy $30, Ann $10", payouts="$30 $10", rebuys="none", date="2025-03-01")
    unpriced = await club.ann.slash("night", order="Ann $50, Cy", date="2025-03-08")
    await club.ann.click(unpriced, "Save")
    preview = await club.host.slash("league season", points="won / buyin", **DATES)
    assert "no buy-in is on record" in preview.text
    await club.host.click(preview, "Save")

    assert "Nobody has points for 1 night" in (await club.dee.slash("league season")).text
    assert await points(club) == {"Cy": "1.5", "Ann": "0.5"}
    refusal = await club.host.slash("league season", points="spent / won")
    assert "divides by zero" in refusal.text
    assert "Save" not in refusal.controls
