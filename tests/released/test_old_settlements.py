"""A result that was recorded before debts were kept never becomes one."""

from tests.released import format_1 as deals
from tests.released.old_messages import press


async def test_an_old_settlement_makes_no_debt_even_when_it_changes(old):
    assert "No open debts" in (await old.ann.slash("league owed")).text
    await press(old.ann, f"paid-by:{deals.SETTLED}:host")
    assert "No open debts" in (await old.ann.slash("league owed")).text
    await press(old.ann, f"paid-by:{deals.SETTLED}:site")
    assert "No open debts" in (await old.ann.slash("league owed")).text
    assert "is void" in (await old.host.void(deals.SETTLED)).text
    assert "No open debts" in (await old.ann.slash("league owed")).text
