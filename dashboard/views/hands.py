"""Search the hands. Any row opens its hand."""

from typing import Literal

import streamlit as st

from floorcall.analytics.search import Page, search_hands
from floorcall.dashboard import filter_bar, ui, url
from floorcall.dashboard.labels import game_title, hand_link, session_labels, session_title
from floorcall.dashboard.paging import paged_query
from floorcall.dashboard.panels.disputes import rule_badge
from floorcall.dashboard.panels.export import export_menu
from floorcall.dashboard.state import current_view
from floorcall.model.findings import Rule, Severity
from floorcall.model.ruling import Verdict
from floorcall.model.text import counted
from floorcall.reports import markup
from floorcall.reports.markup import Column, Row

ROWS = 20
VERDICTS = {Verdict.ILLEGAL.value: "Broke any rule", Verdict.INCOMPLETE.value: "Incomplete"}
# No hand has a ledger-mismatch: it is a session's.
RULES = [
    rule.value for rule in Rule if rule.severity is not Severity.NOTE and rule is not Rule.LEDGER_MISMATCH
]
FINDINGS = (*VERDICTS, *sorted(RULES))

view = current_view()
filters = filter_bar.header(view, "Hands", one_currency=False)
with_hands = [name for name, session in reversed(view.sessions.by_name.items()) if session.hands]
if not with_hands:
    ui.notice(
        "Only buy-ins and cash-outs are on record. Import a game log or typed hands to search them here."
    )
    st.stop()

session, finding = url.one("session", with_hands), url.one("finding", FINDINGS)
order: Literal["latest", "biggest"] = "biggest" if url.one("order", ["biggest"]) else "latest"
with st.grid(3, min_column_width=150, key="search"):
    filter_bar.chooser(view, "player", "search_player")
    filter_bar.chooser(view, "game", "search_game")
    labels = session_labels(view, with_hands)
    st.selectbox(
        "Session",
        with_hands,
        None,
        labels.__getitem__,
        placeholder="All",
        **url.bound("session", session, "search_session"),
    )
    st.selectbox(
        "Finding",
        FINDINGS,
        None,
        lambda name: VERDICTS.get(name, name),
        placeholder="Any or none",
        **url.bound("finding", finding),
    )
    least_pot = ui.amount_input("Pot of at least", "pot", "Any size")
    st.selectbox(
        "Order",
        ("latest", "biggest"),
        format_func=lambda order: f"{order.capitalize()} first",
        **url.bound("order", order),
    )

filters = filters.but(sessions=(session,) if session else ())


def search(offset: int = 0, limit: int | None = ROWS) -> Page:
    return view.ask(
        search_hands,
        filters,
        least_pot=least_pot or 0,
        rule=None if finding in VERDICTS else finding,
        verdict=finding if finding in VERDICTS else None,
        order=order,
        offset=offset,
        limit=limit,
    )


def hand_cell(row: Row) -> str:
    link = hand_link(row["number"], row["id"])
    return markup.with_detail(
        markup.joined([markup.toned(link, "strong"), *badges(row)], " "),
        session_title(view, row["session"]),
    )


def badges(row: Row) -> list[str]:
    unfinished = [markup.badge("incomplete", "warning")] if row["verdict"] == Verdict.INCOMPLETE else []
    return [*map(rule_badge, row["rules"]), *unfinished]


total = search().total
with ui.card("Hands", titled=False):
    with st.container(horizontal=True, vertical_alignment="center"):
        ui.heading(counted(total, "hand"))
        if total:
            export_menu(view, lambda: search(limit=None).rows["id"].to_list())
    if not total:
        ui.aside("No hand fits this search.")
        st.stop()
    columns = [
        Column("Hand", hand_cell, kind="words"),
        Column(
            "Game",
            lambda row: markup.with_detail(game_title(row["game"]), row["stakes"]),
            kind="words wide",
        ),
        Column(
            "Board",
            lambda row: markup.cards(row["board"].split("/")[0].split()) if row["board"] else "",
            kind="words wide",
        ),
        Column(
            "Won by",
            lambda row: markup.joined(markup.player(name, view.colour(name)) for name in row["winners"]),
            kind="words stacked",
        ),
        markup.money_column("Pot", "pot", "Before rake, and without bets that nobody called."),
    ]
    paged_query("page", lambda offset: search(offset).rows.to_dicts(), total, columns, ROWS)
