"""Playing it out. One test runs the engine; the rest are given its result, so as to be quick."""

import asyncio

import pytest

from bot.calculations import playout
from bot.interactions.replying import progress
from bot.workers import HeavyWork, Weight
from icm_core.strategy.playout import PlayOut
from icm_core.table import Blinds
from tests.process.running import until
from tests.released.old_messages import press

TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "$500 300 200"}
# ICM is 383.93, 327.50 and 288.57, and Ann's gap to the chip chop is 116.07.
RESULT = PlayOut((38733.2, 32430.1, 28836.7), (20.0, 20.0, 30.0), Blinds(1000, 2000), 400)
UNLIKE_THE_ESTIMATE = PlayOut((420_00.0, 310_00.0, 270_00.0), RESULT.margins, RESULT.blinds, 400)


class Engine:
    """Stands in for the worker. While `gate` is shut, a play-out does not end."""

    def __init__(self):
        self.waiting = 0
        self.result, self.calls, self.stopped = RESULT, [], 0
        self.gate = asyncio.Event()
        self.gate.set()

    def play_out(self, *arguments):
        self.calls.append(arguments)
        return self.result

    async def run(self, job, limits):
        self.waiting += 1
        try:
            await self.gate.wait()
        except asyncio.CancelledError:
            self.stopped += 1
            raise
        finally:
            self.waiting -= 1
        return job()


@pytest.fixture
def engine(monkeypatch, club):
    engine, settle = Engine(), club.env._settle_internal

    async def settle_up_to_the_gate(**how):
        """The simulator would wait for the handler that the gate holds."""
        if engine.gate.is_set():
            await settle(**how)
            return
        await asyncio.sleep(0.02)
        await until(lambda: len(club.env.bot.resources.handlers) == engine.waiting)

    monkeypatch.setattr(club.env, "_settle_internal", settle_up_to_the_gate)
    monkeypatch.setattr(playout, "play_out", engine.play_out)
    monkeypatch.setattr(HeavyWork, "_run", engine.run)
    return engine


async def let_finish(club, engine):
    engine.gate.set()
    await club.env.settle()


async def offered(club, **options):
    reply = await club.ann.slash("icm", **TABLE | options, view="playout")
    return await club.ann.click(reply, "Offer Earned")


def offers(reply):
    return [option["label"] for option in reply.controls["Propose a deal"]["options"]]


def amounts(shown):
    return [
        next(row[1] for row in shown.rows if row[:1] == [name]) for name in ("Ann", "Bob", "Cy")
    ]


async def test_the_readme_table_is_played_out_in_a_worker_and_offered_after_a_restart(club):
    reply = await club.ann.slash("icm", **TABLE, blind="2000")
    await club.ann.click(reply, "Play it out")
    shown = [row[-1] for row in reply.rows if row[:1] in (["Ann"], ["Bob"], ["Cy"])][:3]
    assert sum(int(amount.replace(".", "")) for amount in shown) == 100_000
    # A separate trial of the same model gave Ann 3.40 over her ICM of 383.93.
    assert float(shown[0]) == pytest.approx(387.33, abs=1.5)

    await club.restart()
    assert amounts(await club.bob.pick(reply, "Propose a deal", "Earned")) == shown


async def test_the_view_shows_worth_beside_icm_and_suggests_its_premium(club, engine):
    reply = await club.ann.slash("icm", **TABLE)
    assert not engine.calls
    await club.ann.click(reply, "Play it out")

    for row in ("Ann 383.93 387.33", "Ann +3.40 0.20", "Bob -3.20 0.20", "Cy none 0.30"):
        assert row.split() in reply.rows
    assert "No blind was given" in reply.text
    assert "equal skill, all-in or fold" in reply.text
    assert offers(reply)[-2:] == ["Earned", "Generous"]


async def test_a_premium_is_offered_only_where_it_is_on_show(club, engine):
    engine.result = UNLIKE_THE_ESTIMATE
    reply = await club.ann.slash("icm", **TABLE, view="playout")
    assert ["Ann", "431.61"] in reply.rows
    assert "Offer Generous" in reply.controls

    await club.ann.pick(reply, "Another view", "Chance of each place")
    assert not {"Offer Earned", "Offer Generous"} & set(reply.controls)
    assert not {"Earned", "Generous"} & set(offers(reply))


async def test_all_splits_has_the_played_out_one_beside_a_typed_premium(club, engine):
    reply = await club.ann.slash("icm", **TABLE, premium="25%", view="playout")
    await club.ann.pick(reply, "Another view", "All splits")
    assert "387.33" in reply.text
    assert "Offer Earned" in reply.controls


async def test_a_lead_inside_the_margin_is_no_difference(club, engine):
    engine.result = PlayOut(RESULT.worth, (350.0,) * 3, RESULT.blinds, 400)
    reply = await club.ann.slash("icm", **TABLE, view="playout")
    assert ["Ann", "none", "3.50"] in reply.rows


async def test_the_engine_gets_the_prizes_after_the_terms_the_blinds_and_the_button(club, engine):
    await club.ann.slash("icm", **TABLE, keep="100", blind="500/1000 ante 125", button="Bob")
    assert engine.calls == [([50e3, 30e3, 20e3], [40000, 30000, 20000], Blinds(500, 1000, 125), 1)]


async def test_positions_in_any_order_are_seated_and_each_keeps_their_own_worth(club, engine):
    engine.result = PlayOut((38733.2, 28836.7, 32430.1), RESULT.margins, RESULT.blinds, 400)
    card = await offered(club, stacks="Ann 50k (BB), Bob 30k (SB), Cy 20k (BTN)")
    ((stacks, _, _, button),) = engine.calls
    assert (stacks, button) == ([50e3, 20e3, 30e3], 1)
    assert amounts(card) == ["387.33", "324.30", "288.37"]


@pytest.mark.parametrize("stacks", ["5k 3k", "5k 3k 0", "5k x10"])
async def test_other_sizes_are_refused_and_have_no_button(club, engine, stacks):
    table = {"stacks": stacks, "payouts": "$70 30", "blind": "100"}
    assert "Play it out" not in (await club.ann.slash("icm", **table)).controls
    assert "3 to 9 players" in (await club.ann.slash("icm", **table, view="playout")).text
    assert not engine.calls


async def test_with_a_blind_it_follows_the_figures(club, engine):
    engine.gate.clear()
    reply = await club.ann.slash("icm", **TABLE, blind="2000")
    assert "383.93" in reply.text
    assert "Played out" not in reply.text
    assert not club.deferrals

    await let_finish(club, engine)
    assert "383.93" in reply.text
    assert "387.33" in reply.text
    assert "25%" not in reply.text


async def test_it_is_skipped_quietly_while_another_runs(club, engine):
    engine.gate.clear()
    await club.ann.slash("icm", **TABLE, blind="2000")
    second = await club.bob.slash("icm", **TABLE, blind="2000")
    await let_finish(club, engine)
    assert "383.93" in second.text
    assert "Played out" not in second.text
    assert club.env.bot.resources.heavy.is_free(Weight.LONG)


@pytest.mark.parametrize("asked", [False, True])
async def test_it_never_lands_on_a_reply_that_has_changed(club, engine, asked):
    engine.gate.clear()
    reply = await club.ann.slash("icm", **TABLE, **{} if asked else {"blind": "2000"})
    if asked:
        await club.ann.click(reply, "Play it out")
    await club.ann.click(reply, "Bubble factors")
    bubble = reply.text

    engine.gate.set()
    await club.env.settle()
    assert (reply.text, engine.stopped) == (bubble, 1)


@pytest.mark.parametrize("options", [{"view": "playout"}, {"blind": "2000"}])
async def test_a_slow_job_shows_progress_and_leaves_no_trace(club, engine, monkeypatch, options):
    monkeypatch.setattr(progress, "FIRST_AFTER", 0)
    engine.gate.clear()
    reply = await club.ann.slash("icm", **TABLE, **options)
    await until(lambda: "Playing it out" in reply.text)

    await let_finish(club, engine)
    assert "387.33" in reply.text
    assert not reply.result.followups


async def test_it_is_played_once_and_again_only_when_an_edit_changes_the_table(club, engine):
    reply = await club.ann.slash("icm", **TABLE, blind="2000")
    await club.ann.click(reply, "Play it out")
    await club.bob.pick(reply, "Another view", "Summary")
    await club.ann.click(reply, "Offer Earned")
    assert len(engine.calls) == 1

    await club.ann.fill_in(reply, "Edit", stacks="Ann 45k, Bob 35k, Cy 20k")
    await club.ann.fill_in(reply, "Edit", more="blind: 4000")
    assert len(engine.calls) == 3


async def test_the_card_has_the_amounts_shown_and_names_them(club, engine):
    card = await offered(club, edge="Bob +20%")
    assert amounts(card) == ["387.33", "324.30", "288.37"]
    assert "Earned (what each stack won when played out)" in card.text


async def test_rounding_applies_to_the_played_out_split(club, engine):
    assert amounts(await offered(club, round="1")) == ["387", "324", "289"]


async def test_a_counter_starts_from_it_and_can_leave_it(club, engine):
    card = await offered(club)
    await club.ann.counter(card, "Cy gets 10 more from Ann")
    assert amounts(card) == ["377.33", "324.30", "298.37"]
    assert "Earned, with $10 from Ann to Cy" in card.text

    await club.ann.counter(card, "ICM")
    assert "Earned" not in card.text
    await club.ann.counter(card, "earned")
    assert amounts(card) == ["387.33", "324.30", "288.37"]


async def test_after_new_stacks_or_prizes_the_estimate_takes_over_and_says_so(club, engine):
    engine.result = UNLIKE_THE_ESTIMATE
    notice = "changed since the play-out, so Earned is now an estimate"
    card = await offered(club)
    assert notice not in card.text

    await club.ann.counter(card, "leave 100")
    assert notice in card.text
    await club.ann.counter(card, "leave nothing")
    assert amounts(card) == ["420", "310", "270"]

    more = await club.ann.more(card)
    await club.ann.fill_in(more, "New stacks", stacks="Ann 30k, Bob 50k, Cy 20k")
    assert float(amounts(card)[1]) == pytest.approx(387.5, abs=3)
    assert notice in card.text


async def test_the_small_print_is_short_and_says_what_was_assumed(club, engine):
    reply = await club.ann.slash("icm", **TABLE, blind="2000", button="Bob", view="playout")
    small_print = reply.text.splitlines()[-1]
    assert "Bob on the button. Blinds rise from 1,000/2,000." in small_print
    assert len(small_print) < 250


async def test_reply_menu_card_and_verdicts_all_use_its_figures(club, engine):
    engine.result = UNLIKE_THE_ESTIMATE
    # A tenth of the gap is 11.61, which Bob and Cy pay in the ratio 110 to 70.
    earned, generous = ["420", "310", "270"], ["431.61", "302.91", "265.48"]
    reply = await club.ann.slash("icm", **TABLE, view="playout")
    await club.ann.pick(reply, "Another view", "Summary")
    assert all(amount in reply.text for amount in earned + generous)

    assert amounts(await club.bob.pick(reply, "Propose a deal", "Earned")) == earned
    assert amounts(await club.bob.click(reply, "Offer Generous")) == generous
    card = await club.bob.click(reply, "Offer ICM")
    await club.restart()
    for verdict in (
        await club.cy.fill_in(reply, "Is an offer fair?", offer="420 310 270"),
        await club.cy.click(await club.cy.more(card), "Is this fair?"),
    ):
        assert "Don't" not in verdict.text
        assert "ICM $288.57 · Earned $270 · Generous $265.48" in verdict.text


async def test_fair_drops_a_play_out_of_other_stacks(club, engine):
    engine.result = UNLIKE_THE_ESTIMATE
    reply = await club.ann.slash("icm", **TABLE, view="playout")
    verdict = await club.cy.fill_in(reply, "Is an offer fair?", offer="420 310 270")
    assert "as played out" in verdict.text
    await club.cy.fill_in(verdict, "Edit", stacks="Ann 51k, Bob 29k, Cy 20k")
    assert "Don't take it" in verdict.text
    assert "played out" not in verdict.text


async def test_a_tap_on_the_estimate_never_accepts_the_play_out_that_followed(club, engine):
    engine.result = UNLIKE_THE_ESTIMATE
    engine.gate.clear()
    reply = await club.ann.slash("icm", **TABLE, blind="2000")
    tapped, on_show = reply.controls["Offer Earned and accept"]["custom_id"], reply.text
    await let_finish(club, engine)
    assert "420" in reply.text

    card = await press(club.ann, tapped)

    assert all(amount in on_show for amount in amounts(card))
