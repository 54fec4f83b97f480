"""A quote: every split of one table, rounded and side by side."""

from dataclasses import dataclass, replace
from functools import cached_property

from icm_core.equity.icm import equities, finish_chances
from icm_core.errors import InputError
from icm_core.money import Amounts, apportion
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import PremiumSplit, premium_split, suggested
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import EARNED_AND_GENEROUS, BountyRule, Premium, Split, Terms


@dataclass(frozen=True)
class QuotedPremium:
    name: str  # Earned, Generous, or the share of the gap that was asked for.
    amounts: Amounts
    gap_share: float
    capped: bool
    proposal: Split | Premium


@dataclass(frozen=True)
class Quote:
    """The figures for one pot. Each is worked out when first asked for."""

    pot: Pot
    played_out: PlayedOut | None = None  # How the table's `played` worth came about.

    @property
    def table(self) -> Table:
        return self.pot.table

    @cached_property
    def splits(self) -> dict[Split, Amounts]:
        """ICM and the chops."""
        left_out = (*EARNED_AND_GENEROUS, None if self.pot.terms.edges else Split.EDGE)
        rules = [split for split in Split if split not in left_out]
        return {split: self.pot.amounts(split) for split in rules}

    @cached_property
    def capped_chops(self) -> dict[Split, Amounts]:
        """What an offer makes of each chop that would pay more than first prize."""
        pot = self.pot
        capped = {split: pot.capped(split) for split in (Split.CHIP, Split.ROOM)}
        return {
            split: pot.rounded(exact, pot.first)
            for split, exact in capped.items()
            if exact is not None
        }

    @property
    def icm(self) -> Amounts:
        return self.splits[Split.ICM]

    @cached_property
    def earned(self) -> Amounts:
        """Earned, even where `premiums` leaves it out. Refused past nine players."""
        return premium_split(self.pot, Split.EARNED).amounts

    @cached_property
    def premiums(self) -> list[QuotedPremium]:
        """The premium that was asked for, or else Earned and Generous where they are not ICM."""
        if not (asked := self.pot.terms.premium):
            return [
                _quoted(rule, split)
                for rule, split in suggested(self.pot).items()
                if split.amounts != self.icm
            ]
        split = premium_split(self.pot, asked)
        # A sum in percents of the pool will be another sum once the pool is known.
        proposal = Premium(split.gap_share) if self.table.currency.is_percent else asked
        name = f"{round(split.gap_share * 100, 2):g}%"
        return [QuotedPremium(name, split.amounts, split.gap_share, split.capped, proposal)]

    @cached_property
    def premiums_on_show(self) -> list[QuotedPremium]:
        """`premiums`, and what a play-out found even beside a premium that was asked for."""
        if not (self.pot.terms.premium and self.played_out) or self.earned == self.icm:
            return self.premiums
        return [*self.premiums, _quoted(Split.EARNED, premium_split(self.pot, Split.EARNED))]

    @cached_property
    def finish(self) -> list[list[float]]:
        if len(self.table) > FINAL_TABLE:
            message = f"Chances by place are shown for up to {FINAL_TABLE} players."
            raise InputError(message, option="view")
        return finish_chances(self.table.chips)

    @cached_property
    def chance_paid(self) -> list[float]:
        paid = [float(prize > 0) for prize in self.pot.prizes]
        return [min(chance, 1.0) for chance in equities(self.table.chips, paid)]

    @cached_property
    def save_effect(self) -> Amounts:
        """What the save adds to each player's ICM; a cost is negative."""
        without = Pot(self.table, replace(self.pot.terms, save=0), self.pot.model)
        return differences(self.icm, without.worth_to_the_unit)


def _quoted(rule: Split, split: PremiumSplit) -> QuotedPremium:
    return QuotedPremium(rule.title(), split.amounts, split.gap_share, split.capped, rule)


def differences(amounts: Amounts, base: Amounts) -> Amounts:
    return tuple(amount - other for amount, other in zip(amounts, base, strict=True))


def bounty_shares(table: Table, terms: Terms) -> Amounts:
    """Return what each player takes from the bounties now: nothing if they are left in play."""
    match terms.bounty_rule:
        case BountyRule.IN_PLAY:
            return (0,) * len(table)
        case BountyRule.KEEP:
            return tuple(player.bounty for player in table.players)
        case BountyRule.BY_CHIPS:
            return apportion(table.bounty_pool, table.chips, priority=table.chips)


def ticket_takers(table: Table, amounts: Amounts, asked: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Return who takes the satellite seats: those who asked, then those owed most."""
    if not table.tickets:
        return ()
    by_claim = sorted(
        range(len(table)), key=lambda seat: (seat not in asked, -amounts[seat], -table.chips[seat])
    )
    return tuple(sorted(by_claim[: table.tickets]))


def cash_beside_tickets(table: Table, amounts: Amounts, takers: tuple[int, ...]) -> Amounts:
    """Return each player's cash. A seat's taker pays in what it is worth above their due."""
    cash = list(amounts)
    for seat in takers:
        cash[seat] -= table.prizes[0]
    return tuple(cash)
