"""One night, or several together: the results, the payments and the stacks."""

from collections.abc import Iterator
from functools import partial

import polars as pl
import streamlit as st

from floorcall.analytics.filters import Filters
from floorcall.analytics.navigation import sessions_under
from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.settlement import Settlement
from floorcall.analytics.settling.text import length_text
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.winnings import MOST_LINES
from floorcall.dashboard import charts, filter_bar, ui, url
from floorcall.dashboard.labels import game_title, player_link, session_labels, session_link
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.panels import chip_values, payments, questions
from floorcall.dashboard.panels.disputes import dispute_table, flagged_in
from floorcall.dashboard.panels.night_changes import night_changes
from floorcall.dashboard.state import current_view
from floorcall.model.money import TOURNAMENT_CHIPS
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables, tips
from floorcall.reports.markup import Column, Tile

TOGETHER = "all"
CURVES = {"stacks": "Stacks", "net": "Net"}

view = current_view()
filters = filter_bar.header(view, "Sessions", one_currency=False)
fitting = view.ask(sessions_under, filters)
filter_bar.stop_if_nothing(not fitting)
known = view.sessions.by_name


def choose() -> str:
    for_money = [name for name in fitting if known[name].currency != TOURNAMENT_CHIPS]
    chosen = url.one("session", (*known, TOGETHER)) or (for_money or fitting)[-1]
    names = list(dict.fromkeys([TOGETHER, *reversed(fitting), chosen]))
    labels = session_labels(view, names[1:]) | {
        TOGETHER: f"The season: {counted(len(fitting), 'session')} together"
    }
    st.selectbox(
        "Session",
        names,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        **url.bound("session", chosen),
    )
    return chosen


def money_tile(night: Night, settlement: Settlement) -> Tile:
    tip = "Whether the losses equal the wins and the house's take, and any ledger agrees with the hands."
    if night.gap:
        off = markup.toned("Off by " + markup.money(abs(night.gap), night.currency), "illegal")
        return Tile("The money", off, "more won than lost" if night.gap > 0 else "more lost than won", tip)
    if night.carried or any(map(session_tables.is_warning, settlement.remarks)):
        return Tile("The money", markup.toned("Needs a look", "warning"), "see below", tip)
    return Tile("The money", markup.toned("Adds up", "legal"), tip=tip)


def night_tiles(night: Night, settlement: Settlement) -> Iterator[Tile]:
    session = night.session
    yield Tile(
        "Players",
        f"{len(night.results):,}",
        f"over {length_text(session.length)}" if session.length else "",
        "Everyone who was dealt in or bought in, and how long the night lasted.",
    )
    if session.hands:
        count = markup.link(f"{session.hands:,}", url.address("hands", session=session.name))
        yield Tile(
            "Hands", count, ", ".join(map(game_title, night.hand_totals.games[:3])), "Click to list them."
        )
    yield Tile("The house took", markup.money(night.house, night.currency), tip=tips.TOTAL_RAKE)
    if settlement.pools:
        yield money_tile(night, settlement)


def night_summary(night: Night, settlement: Settlement) -> None:
    ui.show(
        markup.tiles(night_tiles(night, settlement)),
        session_tables.remark_notices(settlement, with_questions=False),
    )
    if night.session.takes_chip_value:
        tip = "This session was counted in chips. Give them a value to settle in money."
        with ui.card("Chip value", tip):
            chip_values.value_form(view, [night.session])
    with ui.card("Buy-ins and cash-outs" if night.books.accounts else "Each player's result"):
        if night.results:
            columns = session_tables.result_columns(night, partial(player_link, view))
            paged_table("results_page", night.results, columns, size=30)
        else:
            ui.aside("Nobody has a result yet.")


def night_chart(night: Night) -> None:
    name = night.session.name
    nets = view.ask(curves.through_session, name, stacks=False)
    if not nets.is_empty():
        with ui.card("Stacks", titled=False):
            hand_by_hand(night, nets, view.ask(curves.through_session, name, stacks=True))
    elif night.results:
        with ui.card("Results"):
            names, amounts = [one.player for one in night.results], [one.net for one in night.results]
            charts.player_bars(view, names, amounts, night.currency)
            ui.aside("With no finished hands on record, there are no stacks to follow.")


def hand_by_hand(night: Night, nets: pl.DataFrame, stacks: pl.DataFrame) -> None:
    shown = "net" if stacks.is_empty() else url.one("show", CURVES) or "stacks"
    with st.container(horizontal=True, vertical_alignment="center"):
        ui.heading(f"{CURVES[shown]} over time", "After each hand. A rebuy lifts a stack, but not the net.")
        if not stacks.is_empty():
            ui.view_switch("show", CURVES, shown)
    if shown == "stacks":
        charts.stacks_by_hand(view, stacks, night.currency)
    else:
        charts.net_by_hand(view, nets, night.currency)
    is_crowded = len(night.hand_totals.sittings) > MOST_LINES
    ui.aside(
        "Click a point to open that hand.",
        f"The lines are of the {MOST_LINES} who played the most." if is_crowded else "",
        "The record gives no stacks." if stacks.is_empty() else "",
    )


def season_chart() -> None:
    played_in = {known[name].currency for name in fitting}
    currency = next(currency for currency in view.dataset.currencies if currency in played_in)
    curve = view.ask(curves.by_session, Filters(sessions=fitting, currency=currency))
    if not curve.is_empty():
        with ui.card("Net over the season", f"Each player's net so far, in {currency}."):
            charts.net_by_session(view, curve, currency)


def every_session() -> None:
    columns = [
        Column("Session", partial(session_link, view), kind="words"),
        Column("Length", lambda name: length_text(known[name].length), kind="number wide"),
        Column("Hands", lambda name: markup.count(known[name].hands)),
        Column("Played in", lambda name: known[name].currency, kind="number wide"),
    ]
    paged_table("page", fitting[::-1], columns, size=10)


chosen = choose()
names = fitting if chosen == TOGETHER else (chosen,)
settlement = view.ask(payments.settlement_of, names)
asked = questions.bearing_on(view, names)
if len(names) == 1:
    night_changes(view, settlement.nights[0])
    questions.question_cards(view, [it for it in asked if it.sessions])
    ui.show(questions.question_notices([it for it in asked if not it.sessions]))
    night_summary(settlement.nights[0], settlement)
else:
    together = "The payments below clear all these sessions together, as if none had been paid yet."
    ui.show(
        markup.notice(together),
        questions.question_notices(asked),
        session_tables.remark_notices(settlement, with_questions=False),
    )
if flagged := view.ask(flagged_in, names):
    with ui.card("Disputes", tips.DISPUTES):
        dispute_table(view, flagged)
payments.payment_cards(view, names)
if len(names) == 1:
    night_chart(settlement.nights[0])
else:
    season_chart()
if len(fitting) > 1:
    with ui.card("All sessions"):
        every_session()
