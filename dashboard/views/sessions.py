"""One night, or several together: the stacks, the books and the payments."""

import streamlit as st

from floorcall.analytics.filters import Filters
from floorcall.analytics.navigation import sessions_under
from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.settlement import Settlement
from floorcall.analytics.settling.text import length_text
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.winnings import MOST_LINES
from floorcall.dashboard import charts, filter_bar, tips, ui, url
from floorcall.dashboard.panels import payments
from floorcall.dashboard.panels.disputes import dispute_table, flagged_in
from floorcall.dashboard.state import current_view
from floorcall.model.money import TOURNAMENT_CHIPS
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables
from floorcall.reports.markup import Column, Tile

TOGETHER = "all"
MOST_REMARKS = 8

view = current_view()
filters = filter_bar.header(view, "Sessions", one_currency=False)
fitting = view.ask(sessions_under, filters)
filter_bar.stop_if_nothing(not fitting)
known = view.sessions.by_name


def choose() -> str:
    for_money = [name for name in fitting if known[name].currency != TOURNAMENT_CHIPS]
    chosen = url.one("session", (*known, TOGETHER)) or (for_money or fitting)[-1]
    names = list(dict.fromkeys([TOGETHER, *reversed(fitting), chosen]))
    labels = ui.session_labels(view, names[1:]) | {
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


def books_tile(settlement: Settlement) -> Tile:
    tip = "Whether the losses equal the wins and the house's take, and any ledger agrees with the hands."
    gaps = [night for night in settlement.nights if night.gap]
    if len(settlement.nights) == 1 and gaps:
        side = "more won than lost" if gaps[0].gap > 0 else "more lost than won"
        return Tile(
            "The money",
            markup.toned(
                markup.joined(["Off by ", markup.money(abs(gaps[0].gap), gaps[0].currency)]), "illegal"
            ),
            side,
            tip,
        )
    if any(remark.rule for remark in settlement.remarks):
        return Tile("The money", markup.toned("Needs a look", "warning"), "see the warning below", tip)
    return Tile("The money", markup.toned("Adds up", "legal"), "", tip)


def one_night(night: Night, settlement: Settlement) -> None:
    session = night.session
    games = ", ".join(map(ui.game_title, night.hand_totals.games[:3]))
    figures = [
        Tile(
            "Players",
            f"{len(night.results):,}",
            length_text(session.length),
            "Everyone who was dealt in or bought in, and how long the night lasted.",
        ),
        Tile(
            "Hands",
            markup.link(f"{session.hands:,}", url.address("hands", session=session.name)),
            games,
            "Click to list them.",
        ),
        Tile("The house took", markup.money(night.house, night.currency), "", tips.TOTAL_RAKE),
        books_tile(settlement) if settlement.pools else None,
    ]
    ui.show(markup.tiles(figures))
    ui.show(*session_tables.remark_notices(settlement))
    if session.takes_chip_value:
        with ui.card(
            "Chip value", "This session was counted in chips. Give them a value to settle in money."
        ):
            payments.chip_value_form(view, [session])
    with ui.card("Stacks", titled=False):
        stacks(night)
    with ui.card("Buy-ins and cash-outs" if night.books.accounts else "Each player's result"):
        ui.paged_table(
            "results_page", night.results, session_tables.result_columns(night, ui.namer(view)), size=30
        )


def stacks(night: Night) -> None:
    name = night.session.name
    if not night.session.hands:
        ui.heading("Results")
        results = night.results
        charts.gains(
            [one.player for one in results], [one.net for one in results], night.currency, view.colour
        )
        ui.aside("Only the money was recorded, with no hands, so there are no stacks to follow.")
        return
    has_stacks = not view.ask(curves.through_session, name, stacks=True).is_empty()
    shown = (url.one("show", ("stacks", "net")) or "stacks") if has_stacks else "net"
    with st.container(horizontal=True, vertical_alignment="center"):
        ui.heading(
            "Stacks over time" if shown == "stacks" else "Net over time",
            "After each hand. A rebuy lifts a stack, but not the net.",
        )
        if has_stacks:
            st.segmented_control(
                "Show",
                ("stacks", "net"),
                format_func=str.capitalize,
                required=True,
                label_visibility="collapsed",
                **url.bound("show", shown),
            )
    curve = view.ask(curves.through_session, name, stacks=shown == "stacks")
    charts.hand_lines(
        charts.player_lines(view, curve, "hand"),
        night.currency,
        from_zero=shown == "net",
        height=340,
    )
    notes = [
        "Click a point to open that hand.",
        f"The lines are of the {MOST_LINES} who played the most."
        if len(night.hand_totals.sittings) > MOST_LINES
        else "",
        "" if has_stacks else "The record gives no stacks.",
    ]
    ui.aside(markup.joined(notes, " "))


def season(settlement: Settlement) -> None:
    ui.notice("The payments below clear all these sessions together, as if none had been paid yet.")
    ui.show(*session_tables.remark_notices(settlement, warnings_only=True)[:MOST_REMARKS])
    currency = next(
        currency
        for currency in view.dataset.currencies
        if any(night.currency == currency for night in settlement.nights)
    )
    curve = view.ask(curves.by_session, Filters(sessions=fitting, currency=currency))
    if not curve.is_empty():
        with ui.card("Net over the season", f"Each player's net so far, in {currency}."):
            charts.session_lines(view, curve, currency, height=340)


def every_session() -> None:
    columns = [
        Column(
            "Session",
            lambda name: markup.link(ui.session_title(view, name), url.address("sessions", session=name)),
            kind="words",
        ),
        Column("Length", lambda name: length_text(known[name].length), kind="number wide"),
        Column("Hands", lambda name: markup.number(known[name].hands or None)),
        Column("Played in", lambda name: known[name].currency, kind="number wide"),
    ]
    ui.paged_table("page", fitting[::-1], columns, size=10)


chosen = choose()
names = fitting if chosen == TOGETHER else (chosen,)
settlement = view.ask(payments.settlement_of, names)
if len(names) == 1:
    one_night(settlement.nights[0], settlement)
else:
    season(settlement)
if flagged := view.ask(flagged_in, names):
    with ui.card("Disputes", tips.DISPUTES):
        dispute_table(view, flagged, with_status=True)
payments.payments(view, names)
if len(fitting) > 1:
    with ui.card("All sessions"):
        every_session()
