"""A deal, as it is stored."""

from operator import add

from pydantic import TypeAdapter

from bot.storage.documents.base import Json, ValueDocument, upgraded_note
from icm_core.deal.state import Deal, Offer
from icm_core.money import apportion
from icm_core.pricing.pot import Pot
from icm_core.table import PlayedWorth
from icm_core.terms import paid_places


class DealDocument(ValueDocument[Deal]):
    @classmethod
    def from_format_1(cls, stored: Json) -> Json:
        offers = [offer | {"terms": _upgraded_terms(offer["terms"])} for offer in stored["offers"]]
        return stored | {"offers": offers, "notes": list(map(upgraded_note, stored["notes"]))}

    @classmethod
    def from_format_2(cls, stored: Json) -> Json:
        """A table had only its big blind, and a played-out split was a list in the terms."""
        offers = [offer | {"table": _with_blinds(offer["table"])} for offer in stored["offers"]]
        offers = list(map(_with_ladder_left, offers))
        played = {"played": _played_worth(offers[0])}
        offers = [_as_earned(offer) | {"table": offer["table"] | played} for offer in offers]
        opening = _with_blinds(stored["opening"]) | played
        paid_by = stored.get("paid_by") or ("site" if _has_whole_result(stored) else None)
        return {"value": stored | {"offers": offers, "opening": opening, "paid_by": paid_by}}


def _has_whole_result(deal: Json) -> bool:
    """Whether an old deal has a full result, which then meant that the site paid."""
    if not deal["results"]:
        return False
    result, offer = deal["results"][-1], deal["offers"][-1]
    has_order = len(offer["seats"]) in (2, len(result["order"]))
    return has_order and sum(result["collected"]) == sum(offer["figures"]["bounties"])


def _with_blinds(table: Json) -> Json:
    big = table["blind"]
    return table | {"blinds": {"small": big / 2, "big": big} if big else None}


def _with_ladder_left(offer: Json) -> Json:
    """Upgrade an old offer's `keep`, which was a prize for the winner alone, to a ladder."""
    keep = offer["terms"]["keep"]
    figures, chips = offer["figures"], [player["chips"] for player in offer["table"]["players"]]
    shares = apportion(keep, chips, priority=chips)
    worth, icm = (list(map(add, figures[name], shares)) for name in ("amounts", "icm"))
    return offer | {
        "terms": offer["terms"] | {"left": paid_places([keep])},
        "figures": figures | {"worth": worth, "whole_icm": icm},
    }


def _played_worth(first_offer: Json) -> PlayedWorth | None:
    if not (amounts := first_offer["terms"].get("played_out")):
        return None
    offer = TypeAdapter(Offer).validate_python(first_offer)
    return PlayedWorth(*Pot(offer.table, offer.terms).in_play, tuple(amounts))


def _as_earned(offer: Json) -> Json:
    terms = offer["terms"]
    amounts, listed = terms.get("played_out"), terms["listed"]
    if not amounts or sum(amounts) != sum(listed):  # A counter had changed the money to split.
        return offer
    return offer | {
        "terms": terms | {"split": "earned", "listed": [] if listed == amounts else listed},
        "figures": offer["figures"] | {"suggested": amounts, "is_played_out": True},
    }


def _upgraded_terms(terms: Json) -> Json:
    percent, _, base = terms["keep_basis"].partition("% of ")
    share = {"percent": percent, "of": "pool" if base == "the pool left" else base}
    return terms | {"named": terms["asks"], "keep_share": share if base else None}
