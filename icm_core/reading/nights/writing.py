"""Write a night back as text, to fill in the form that corrects it."""

from collections.abc import Sequence

from icm_core.errors import WHOLE_TEXT
from icm_core.league.nights import Finisher, Night
from icm_core.reading.fields.finishers import Placed
from icm_core.reading.fields.finishers.reader import listing
from icm_core.reading.nights.options import NightOptions
from icm_core.reading.text.figures import Amount


def written(code: str, night: Night, prizes: Sequence[int] = ()) -> NightOptions:
    """Return options that read back as the night. `prizes` are those of its deal's places."""
    record, costs = night.record, night.record.costs
    earlier = record.finishers[night.dealt :]
    takes = [*[*prizes, *[0] * night.dealt][: night.dealt], *(each.won for each in earlier)]
    places = {each.place for each in earlier} - {None}
    is_a_ladder = takes == sorted(takes, reverse=True) and len(places) == len(earlier)
    lowest_paid = max((each.place or record.entries for each in earlier if each.won), default=0)
    marks = (record.currency.code,) if record.currency.code else ()

    def money(minor: int) -> str:
        return f"{record.currency.decimal(minor):f} {record.currency.code}".strip()

    def who(each: Finisher) -> str:
        return f"<@{each.person}>" if each.person else each.name

    def placed(each: Finisher) -> Placed:
        is_shown = not is_a_ladder and (each.place or record.entries) <= lowest_paid
        won = Amount(record.currency.decimal(each.won), "", marks) if is_shown else None
        counts = {} if costs else {"rebuys": each.rebuys, "addons": each.addons}
        counts["knockouts"] = each.knockouts
        return Placed(who(each), WHOLE_TEXT, each.place, won, counts=counts)

    def bought(kind: str, price: int, unnamed: int) -> str:
        parts = [f"{who(f)} {getattr(f, kind)}" for f in record.finishers if getattr(f, kind)]
        parts += [str(unnamed)] if unnamed else []
        return f"{', '.join(parts)} at {money(price)}" if parts else ""

    is_typed = bool(night.records[bool(night.dealt) :])
    lists_only_the_top = is_typed and record.entries > len(record.finishers)
    paid = [prize for prize in takes if prize and is_a_ladder]
    payouts = "; ".join(map(money, paid))
    if not marks and record.currency.decimal(sum(paid)) == 100:  # Or else they could be percents.
        payouts = f"pool 100; {payouts}"
    return NightOptions(
        order=listing(list(map(placed, earlier))),
        payouts=payouts,
        buyin=money(costs.buyin) if costs else "",
        rebuys=bought("rebuys", costs.rebuy, costs.unnamed_rebuys) if costs else "",
        addons=bought("addons", costs.addon, costs.unnamed_addons) if costs else "",
        entries=str(record.entries) if lists_only_the_top else "",
        night=code,
    )
