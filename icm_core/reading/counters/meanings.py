"""The clauses that each meaning in `shapes/` stands for."""

from collections.abc import Callable
from functools import partial

from icm_core.deal import clauses as said
from icm_core.errors import Choice, DoubtError, InputError
from icm_core.reading.counters import amounts, answers, part_deals, transfers
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.terms import Split


def _split(phrase: Phrase) -> Clauses:
    ways, players = phrase.match["WAYS"], len(phrase.table)
    if ways not in (None, players):
        raise InputError(f"There are {players:,} players, so it cannot go {ways:,} ways.")
    yield said.UseSplit(Split(phrase.match["SPLIT"] or Split.EVEN))


def _premium(phrase: Phrase) -> Clauses:
    for seat in phrase.seats("WHO"):
        if seat not in phrase.table.leaders:
            more = "20" if phrase.amount.unit else phrase.amount.text
            example = f"{phrase.words.label(seat)} gets {more} more"
            message = "Only the chip leader has a gap. Anyone can name an amount."
            raise InputError(message, example=example)
    yield said.LeaderPremium(phrase.term("premium", _as_an_option(phrase)).premium)


def _leader_gets(phrase: Phrase) -> Clauses:
    """Read the leader's amount, and ask whether a lone percent is of the gap or the pool."""
    (seat,), amount = phrase.seats("LEADER"), phrase.amount
    others = {match.meaning for match in (*phrase.before, *phrase.after)}
    if amount.unit == "%" and not others & {"gets", "rest_evenly", "rest_by_a_split", "others_get"}:
        wholes = ("the gap", "the pool")
        readings = {f"Of {of}": f"leader gets {amount.text} of {of}" for of in wholes}
        question = f"Is that {amount.text} of the gap from ICM to a chip chop, or of the pool?"
        raise phrase.doubt(question, readings)
    return [amounts.total(phrase, seat, amount)]


def _which_split(phrase: Phrase) -> Clauses:
    """Ask how `chop it` should be split, unless the counter goes on to say."""
    if any(
        match.meaning not in ("talk", "which_split") for match in (*phrase.before, *phrase.after)
    ):
        return []
    readings = {"Evenly": "even", "By chips": "chip chop", "By ICM": "ICM"}
    raise phrase.doubt("How should it be split?", readings)


def _rest_evenly(phrase: Phrase) -> Clauses:
    """Split the rest evenly, but ask first if a short stack seems to be quoting the leader."""
    table, words, speaker = phrase.table, phrase.words, phrase.speaker
    match phrase.earlier:
        case [said.Gets(seat, amount)] if seat == speaker and seat not in table.leaders:
            is_unsigned = words.key(phrase.match.start) == "you" and "says" not in words.keys
            if amount > max(phrase.figures.amounts) and is_unsigned:
                money, seats = table.currency.format(amount), (seat, table.leaders[0])
                said_so = f"gets {money}, rest split evenly"
                choices = [Choice(table.name(s), f"{words.label(s)} {said_so}") for s in seats]
                question = f"That is more than the chip leader gets now. Who takes {money}?"
                raise DoubtError(question, choices=choices)
    yield said.Rest(Split.EVEN)


def _own_tip(phrase: Phrase) -> Clauses:
    """A tip out of the players' own amounts: everyone's, unless the phrase names who gives it."""
    has = phrase.figures.amounts
    tippers = phrase.seats("PAYER") or phrase.seats("PAYERS") or range(len(has))
    yield from (
        said.Gets(seat, own - phrase.money * (seat in tippers)) for seat, own in enumerate(has)
    )
    yield said.Tip(phrase.money * len(tippers))


def _keep(phrase: Phrase) -> Clauses:
    base = f" of {phrase.text('BASE')}" if phrase.match["BASE"] else ""
    terms = phrase.term("keep", _as_an_option(phrase) + base)
    yield said.Keep(terms.left, terms.keep_share)


def _tip(phrase: Phrase) -> Clauses:
    terms = phrase.term("tip", _as_an_option(phrase))
    yield said.Tip(terms.tip, terms.tip_share)


def _bounty_rule(phrase: Phrase) -> Clauses:
    rule = phrase.match["RULE"] or "keep your own"
    yield said.Bounties(phrase.term("bounty_rule", rule).bounty_rule)


def _ticket(phrase: Phrase) -> Clauses:
    if not phrase.table.tickets:
        raise InputError("The prizes here are not satellite seats.")
    yield from map(said.TakesTicket, phrase.who)


def _rest_by_a_split(phrase: Phrase) -> Clauses:
    if (split := Split(phrase.match["SPLIT"])) not in (Split.ICM, Split.CHIP, Split.EVEN):
        raise InputError("The rest can go by ICM, by chips or evenly.", example="rest by chips")
    yield said.Rest(split)


def _as_an_option(phrase: Phrase) -> str:
    """Write the phrase's amount so that an option's reader takes it in only one way."""
    return phrase.amount.text if phrase.amount.unit else phrase.amount.written


MEANINGS: dict[str, Callable[[Phrase], Clauses]] = {
    "stack": amounts.stack,
    "split": _split,
    "halfway": lambda p: [said.Halfway(Split(p.match["SPLIT"]), Split(p.match["OTHER_SPLIT"]))],
    "premium": _premium,
    "no_premium": lambda _: [said.LeaderPremium(None)],
    "keep": _keep,
    "no_keep": lambda _: [said.Keep(())],
    "unit": lambda p: [said.Round(p.unit)],
    "rounded_down": amounts.rounded_down,
    "no_cents": amounts.no_cents,
    "over_that": answers.over_that,
    "rest_as_a_tip": amounts.rest_as_a_tip,
    "shared_cost": transfers.shared_cost,
    "winner_takes_all": lambda p: [said.NewLadder((p.table.pool,))],
    "tip": _tip,
    "no_tip": lambda _: [said.Tip(0)],
    "save": lambda p: [said.Save(p.money)],
    "no_save": lambda _: [said.Save(0)],
    "bounty_rule": _bounty_rule,
    "ticket": _ticket,
    "play_for_rest": lambda _: [said.PlayForRest()],
    "rest_by_a_split": _rest_by_a_split,
    "rest_evenly": _rest_evenly,
    "rest_by_icm": lambda _: [said.Rest(Split.ICM)],
    "rest_to_players": lambda p: [said.Rest(Split.EVEN, tuple(p.who))],
    "others_get": lambda p: [said.OthersGet(p.money)],
    "all_get": lambda p: [amounts.total(p, seat, p.amount) for seat in range(len(p.table))],
    "transfer": transfers.transfer,
    "own_gift": transfers.own_gift,
    "smaller_transfer": transfers.smaller_transfer,
    "from_each": transfers.from_each,
    "from_several": transfers.from_several,
    "pays": lambda p: map(said.Pays, p.seats("PAYER")),
    "over_icm": partial(amounts.over_icm, sign=1),
    "under_icm": partial(amounts.over_icm, sign=-1),
    "a_prize": amounts.a_prize,
    "more": partial(amounts.change, sign=1),
    "less": answers.less,
    "off_the_ask": partial(answers.from_the_ask, sign=-1),
    "onto_the_ask": partial(answers.from_the_ask, sign=1),
    "untouched": lambda p: [said.Gets(seat, p.figures.amounts[seat]) for seat in p.who],
    "to_each": transfers.to_each,
    "takes_difference": answers.takes_difference,
    "at_least": lambda p: [said.AtLeast(seat, p.money) for seat in p.who],
    "leader_gets": _leader_gets,
    "gets": amounts.gets,
    "share": amounts.share,
    "to_a_player": transfers.to_a_player,
    "listed": amounts.listed,
    "packed": amounts.packed,
    "instead": lambda _: [],  # It only turns the counter's changes into replacements.
    "alone": answers.alone,
    "answer": answers.answer,
    "meet_halfway": answers.meet_halfway,
    "which_split": _which_split,
    "own_tip": _own_tip,
    "all_get_a_prize": amounts.a_prize,
    "left": part_deals.left,
    "new_ladder": part_deals.new_ladder,
    "moved_prize": part_deals.moved_prize,
    "play_on": part_deals.play_on,
    "dealt": part_deals.dealt,
    "all_put_in": part_deals.all_put_in,
    "side_deal": part_deals.side_deal,
    "talk": lambda _: [],
}
