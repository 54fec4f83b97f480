"""Every shape of an offer, under its meaning. `reading/matching.py` explains the notation.

Where two shapes fit the same words, the earlier one is taken.
"""

from functools import cache

from icm_core.deal.clauses import Keep, LeaderPremium, PlayForRest, Rest, Save, Tip
from icm_core.reading import languages
from icm_core.reading.counters.meanings import amounts, lists, terms, transfers
from icm_core.reading.counters.phrase import Meaning, OfferMatch, always, nothing
from icm_core.reading.counters.slots import SLOTS
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.roster import ME
from icm_core.reading.matching import Filling, Grammar, covers
from icm_core.reading.text.effort import spend
from icm_core.table import Table
from icm_core.terms import Split

TALK = (nothing, amounts.stack)
_EFFORT = 40  # At each token, for having more shapes than a field has.

_SHAPES: dict[Meaning, list[str]] = {
    amounts.stack: [
        "WHO have|has|got|have_got STACK [chips|in_chips]",
        "i've|ive [got] STACK [chips|in_chips]",
    ],
    # Splits
    terms.split: [
        "[split] [it] SPLIT [split]",
        "PAYER want|wants|prefer|prefers SPLIT",
        "back_to|use|make_it|stick_with|run SPLIT",
        "PAYER vote|votes|say|says|take|do [for] SPLIT",
    ],
    terms.split_so_many_ways: [
        "[split] [it] WAYS [split] SPLIT [split]",
        "[split] [it] SPLIT [split] WAYS",
    ],
    terms.halfway: [
        "halfway|half_way|midway|meet|meet_halfway between SPLIT and OTHER_SPLIT",
        "split difference between SPLIT and OTHER_SPLIT",
        "average [of] SPLIT and OTHER_SPLIT",
        "half SPLIT [,|and] half OTHER_SPLIT",
    ],
    terms.premium: [
        "AMOUNT of_gap|of_the_gap|premium|leader_premium",
        "AMOUNT of_gap|of_the_gap|premium for LEADER",
        "[leader] premium [of|:] AMOUNT",
        "LEADER [get] AMOUNT of_gap|of_the_gap|premium",
    ],
    terms.premium_for_a_player: ["[give] WHO [get] AMOUNT of_gap|of_the_gap|premium"],
    always(LeaderPremium(None)): ["no [the] [leader] premium", "premium none|off"],
    # Terms
    terms.keep: [
        "leave AMOUNT [of] [BASE]",
        "leave|save AMOUNT [of] [BASE] to_play_for|on_top|in_play",
        "leave|save AMOUNT [of] [BASE] for winner",
        "AMOUNT [of] [BASE] [left] to_play_for",
        "AMOUNT [of] [BASE] [more|left] for winner",
        "winner get [extra] AMOUNT more",
        "winner get last|remaining|other|extra AMOUNT",
        "leave last|remaining|other|extra AMOUNT [for_the_winner|to_the_winner]",
        "last|remaining|other|extra AMOUNT [goes] for winner",
    ],
    always(Keep(0)): ["leave nothing|none [to_play_for]", "leave nothing|none for winner"],
    terms.unit: ["round [to|in|off_to] [nearest] [whole] UNIT [numbers]"],
    terms.tip: [
        "tip [dealer] [of|:] AMOUNT",
        "[leave] AMOUNT tip",
        "[leave|tip] AMOUNT [tip] for dealer",
        "give dealer AMOUNT",
    ],
    always(Tip(0)): ["no tip", "tip nothing|none"],
    terms.save: ["save AMOUNT [for_the_bubble|for_bubble]", "AMOUNT for bubble"],
    always(Save(0)): ["no save"],
    terms.bounty_rule: ["bounties [:] RULE"],
    terms.own_bounties: ["keep our|your own [bounties]"],
    terms.ticket: ["WHO get [one] seat|ticket"],
    # The rest
    always(PlayForRest()): [
        "leave rest",
        "[leave] rest [goes] for winner",
        "winner get rest",
        "[leave] rest to_play_for",
    ],
    amounts.rest_by_a_split: [
        "[split] rest|others [get|is] [split] [it|rest] SPLIT",
        "SPLIT [for] rest|others",
    ],
    always(Rest(Split.EVEN)): [
        "rest|others [get] split [it|rest] [evenly] [between|among] [others|you]",
        "split rest [evenly] [between|among] [others|you]",
    ],
    always(Rest(Split.ICM)): ["others figure_out|sort_out|work_out rest"],
    amounts.rest_to_players: ["WHO [get|split|:] rest [evenly]", "rest [goes] for WHO"],
    amounts.others_get: ["[give] others [get|:] AMOUNT [each]", "AMOUNT [each] for others"],
    amounts.all_get: [
        "[give] everyone [get] AMOUNT [each]",
        "[we] [get] AMOUNT each",
        "AMOUNT for everyone",
    ],
    # One player pays another
    transfers.transfer: [
        "PAYER give [extra] AMOUNT [more|of_mine] for WHO [each]",
        "PAYER lower AMOUNT [of_mine] for WHO",
        "PAYER give WHO [extra] AMOUNT [more|of_mine] [each]",
        "[take|move] AMOUNT from PAYER [,] and_give_it_to|give_it_to|and_give_to|and_give WHO",
        "[move|take] AMOUNT from PAYER for|and_give_it_to WHO",
        "[move|give] AMOUNT [more] for WHO from PAYER",
        "[give] WHO [get] [at_least] extra AMOUNT from PAYER",
        "[give] WHO [get] [at_least] [extra] AMOUNT more from PAYER",
        "[get] [extra] AMOUNT [more] from PAYER",
        "gimme [extra] AMOUNT [more] from PAYER",
    ],
    transfers.smaller_transfer: ["PAYER only give WHO AMOUNT", "PAYER give WHO only AMOUNT"],
    transfers.total_or_transfer: ["[give] WHO [get] [at_least] AMOUNT from PAYER"],
    transfers.from_each: [
        "WHO get AMOUNT [more] from everyone|others|each_of_you",
        "WHO get AMOUNT [more] each from PAYERS",
        "WHO get AMOUNT [more] from PAYERS each",
        "[take] AMOUNT from everyone|others|each_of_you",
        "[take] AMOUNT from everyone|others|each_of_you for WHO",
        "everyone|others|you_each|you_all give WHO AMOUNT [each]",
        "PAYERS each|both give WHO AMOUNT",
        "everyone|others [each] give AMOUNT [each] for WHO",
        "PAYERS each|both give AMOUNT for WHO",
        "PAYERS give AMOUNT each for WHO",
        "PAYERS give WHO AMOUNT each",
        "[take] AMOUNT each from PAYERS",
    ],
    transfers.from_several: ["WHO get AMOUNT [more] from PAYERS", "PAYERS give WHO AMOUNT"],
    transfers.pays: [
        "PAYER pay [for] [it|that|difference] [all]",
        "paid_by|all_from PAYER",
    ],
    # One player's amount
    amounts.over_icm: [
        "[give] WHO [get] AMOUNT over icm",
        "AMOUNT over icm",
        "[give] [WHO] [get] icm +|plus AMOUNT",
        "icm +|plus AMOUNT for WHO",
    ],
    amounts.under_icm: [
        "[give] WHO [get] AMOUNT under icm",
        "AMOUNT under icm",
        "[give] [WHO] [get] icm -|minus AMOUNT",
        "icm -|minus AMOUNT for WHO",
    ],
    amounts.a_prize: [
        "[give] WHO [get] PLACE [place] money|prize",
        "[gimme|get] PLACE place money|prize",
        "[give] WHO [get] PLACE [place] [money|prize] +|plus AMOUNT",
        "[give] WHO [get] AMOUNT over PLACE place|money|prize|place_money|place_prize",
    ],
    amounts.more: [
        "[give] WHO [each] [get] [at_least] [extra] AMOUNT more [each]",
        "[give] WHO [each] [get] [at_least] extra AMOUNT [each]",
        "[gimme|make_it|get] AMOUNT more",
        "[gimme|get] extra AMOUNT",
        "bump|raise WHO [up] [by] AMOUNT",
        "[extra] AMOUNT more [each] for WHO",
        "extra|add AMOUNT [each] for WHO",
    ],
    amounts.less: [
        "[give] WHO [each] [get] AMOUNT less [each]",
        "WHO [get] - AMOUNT",
        "WHO lower [by] AMOUNT [each|of_mine]",
        "AMOUNT less",
        "AMOUNT less for WHO",
    ],
    amounts.at_least: [
        "[give] WHO [get] at_least|minimum|no_less_than AMOUNT [each]",
        "WHO [get] nothing_under|nothing_less_than AMOUNT",
        "WHO get AMOUNT minimum|at_least",
        "[gimme|get] at_least|no_less_than|nothing_under|nothing_less_than AMOUNT",
        "[WHO] not|won't|wont|can't|cant get|go|going [any|anything] under AMOUNT",
        "AMOUNT minimum|min",
        "at_least AMOUNT for WHO",
    ],
    amounts.leader_gets: ["LEADER [get] AMOUNT"],
    amounts.gets: [
        "[give] WHO [each] [get|:] AMOUNT [each|total|in_all]",
        "gimme|make_it|make_mine|call_it|get AMOUNT",
        "they|they've|they're offer|offered|offering WHO AMOUNT",
        "WHO lower|come_up|go_up to AMOUNT",
        "[make_it] AMOUNT [each] [:] WHO",
        "bump|put|raise|round|bring|get|drop WHO [up|down] to|at AMOUNT",
    ],
    amounts.share: ["WHO split AMOUNT [evenly]", "split AMOUNT between WHO"],
    transfers.to_a_player: ["[give|make_it] AMOUNT [each] for WHO"],
    lists.listed: ["[make_it|split] AMOUNTS", "PAYER says|suggests|proposes AMOUNTS"],
    lists.packed: ["PACKED_AMOUNTS"],
    transfers.instead: ["instead", "instead of OLD_AMOUNT"],
    amounts.alone: ["AMOUNT"],
    # What is said around an offer. The `or` and `no` in these set no condition on the money.
    nothing: [
        "i|we|we're|were [am|are] in|good|happy|done|fine|down|set|tired|sold",
        "i|we [get] shake|sign|agree|deal|chop [on_it]",
        "[we] have|got|it's|its|that's|thats deal",
        "call_it deal|day|night",
        "or no_deal|nothing|play|play_on|play_it_out|keep_playing|forget_it",
        "or i|we|let's|lets play|play_on|play_it_out|keep_playing|walk",
        "take_it_or_leave_it",
        "[that's|thats] [my] final|last|best|new offer",
        "[so_we_can|so_i_can|can_we] go|get home|to_bed",
        "it's|its [getting] late",
        "rest|others [stay|stays|is|are] same|as_is|as_it_is|as_they_are|as_before|unchanged",
        "however|how you want|like",
        "what_if|why_not|why_don't_we|why_dont_we",
        "sound|sounds|seem|seems good|fair",
        "is_that|is_it|is_this fair|ok|okay|good|right [for_me|to_me]",
        "thoughts|what_do_you_think|should_i_take_it",
        "works|work|good|fine|ok [for|with|by] me",
        "OPENING_NO",
        "come_on|c'mon|cmon|i_think|i_say|you_guys|you_in|be_done",
        "SAYER says :",
    ],
}


def _soft(words: OfferWords, at: int) -> list[Filling]:
    return [Filling(at + 1)] if words.is_soft(at) else []


def _filler(words: OfferWords, at: int) -> list[Filling]:
    return [Filling(end)] if (end := words.after_filler(at)) > at else []


def _cost_to_start(words: OfferWords, at: int) -> int:
    """The fewest phrases win. One that runs on from the last, with no break, is less likely."""
    return 2 + (at > 0 and words.after_filler(at - 1) < at)


_GRAMMAR = Grammar(_SHAPES, SLOTS, inside=_soft, between=_filler, running_on=_cost_to_start)


def matched(text: str, table: Table) -> tuple[OfferWords, list[OfferMatch]]:
    """Return an offer's words, and the phrases and stray tokens that best account for them."""
    words = OfferWords(text, table, _known_words())
    spend(_EFFORT * len(words))
    return words, covers(words, _GRAMMAR)[0].matches


@cache
def _known_words() -> frozenset[str]:
    parts = (part for shapes in _SHAPES.values() for shape in shapes for part in shape.split())
    written = " ".join(part.replace("_", " ") for part in parts if not part.isupper())
    listed = (each for table in ("offers", "offer_splits") for each in languages.values(table))
    return frozenset([*ME, "ways", *languages.wording(written)]).union(*listed)
