"""Who is up, how they got there, and what needs the host's attention."""

import polars as pl
import streamlit as st

from floorcall.analytics.navigation import sessions_by_currency, sessions_under
from floorcall.analytics.rake.paid import rake_totals
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.standings import standings
from floorcall.analytics.stats.winnings import MOST_LINES
from floorcall.dashboard import charts, filter_bar, ui, url
from floorcall.dashboard.labels import player_column, player_link, session_link, session_title
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.panels import questions
from floorcall.dashboard.panels.disputes import dispute_table, flagged_in
from floorcall.dashboard.state import current_view
from floorcall.export.tables import csv_text
from floorcall.model.money import TOURNAMENT_CHIPS, is_real_money
from floorcall.model.text import counted
from floorcall.reports import markup, tips
from floorcall.reports.markup import Column, Tile

UNITS = {"hand": "By hand", "session": "By session"}
MOST_NAMED = 2

view = current_view()
filters = filter_bar.header(view, "Overview")
currency = filters.currency or ""
league = view.ask(standings, filters)
sessions = view.ask(sessions_under, filters)
filter_bar.stop_if_nothing(not sessions)

every_currency = view.ask(sessions_under, filters.but(currency=None))
disputes = [hand for hand in view.ask(flagged_in, every_currency) if hand.status == "open"]
rake = next(iter(view.ask(rake_totals, filters).to_dicts()), None)
leader = next(iter(league.head(1).to_dicts()), None)
has_hands = bool((league["hands"] > 0).any())
from_books = bool((league["net"] != league["net_in_hands"]).any())


def biggest_results(rows: pl.DataFrame) -> pl.DataFrame:
    """Wins and losses alike, best first."""
    biggest = rows.top_k(MOST_LINES, by=[pl.col("net").abs(), pl.col("player")])
    return biggest.sort("net", "player", descending=[True, False])


def headline_figures() -> None:
    hands = counted(rake["hands"], "hand") + ", " if rake and rake["hands"] else ""
    share = f"{rake['share_of_bets']:.1f}% of all money bet" if rake and rake["share_of_bets"] else ""
    figures = [
        Tile("Sessions", f"{len(sessions):,}", hands + counted(league.height, "player"), tips.SESSIONS)
    ]
    if leader:
        net = markup.result(leader["net"], currency)
        figures.append(Tile("Leader", player_link(view, leader["player"]), net, tips.LEADER))
    if rake and (rake["total"] or has_hands):
        total = markup.link(markup.money(rake["total"], currency), url.address("rake"))
        figures.append(Tile("Total rake", total, share, tips.TOTAL_RAKE))
    if disputes:
        count = markup.toned(f"{len(disputes):,}", "warning")
        figures.append(Tile("Open disputes", count, "waiting for a decision", tips.DISPUTES))
    elif has_hands:
        figures.append(Tile("Open disputes", "0", tip=tips.DISPUTES))
    ui.show(markup.tiles(figures))


def cautions() -> None:
    """Why the figures below may not be the whole truth."""
    nights = view.dataset.nights(filters.but(players=()))
    if names := [night.session.name for night in nights if night.gap]:
        lead = f"The money does not add up in {counted(len(names), 'session')}"
        ui.notice(markup.joined([lead, latest_of(names)]), "warning")
    if places := view.snapshot.unreadable:
        lead = f"The results leave out {counted(len(places), 'place')} in your files that could not be read."
        ui.notice(markup.joined([lead, markup.link("See Import ›", url.address("import"))], " "), "warning")


def sessions_left_out() -> None:
    """Figures never mix currencies, so the page says which nights they lack."""
    for other, names in view.ask(sessions_by_currency, every_currency).items():
        if other in (currency, TOURNAMENT_CHIPS):
            continue
        lead = f"These figures leave out {counted(len(names), 'session')} in {other}"
        lacks_value = not is_real_money(other) and is_real_money(currency)
        if lacks_value:
            cure = markup.link("Say what a chip is worth ›", url.address("import"))
        else:
            cure = markup.link(f"See the figures in {other} ›", url.address("", currency=other))
        ui.notice(markup.joined([lead, latest_of(names), ". ", cure]), "warning" if lacks_value else "note")


def latest_of(names: list[str]) -> str:
    links = markup.joined((session_link(view, name) for name in names[-MOST_NAMED:]), "; ")
    return markup.joined([", most recently " if len(names) > MOST_NAMED else ": ", links])


def winnings() -> None:
    # The default is the one whose lines end where the league table does.
    usual = "session" if from_books and len(sessions) > 1 else "hand"
    unit = (url.one("by", UNITS) or usual) if has_hands else "session"
    with st.container(horizontal=True, vertical_alignment="center"):
        ui.heading("Winnings over time", "Each player's net so far. Click a name to hide or show its line.")
        if has_hands:
            ui.view_switch("by", UNITS, unit)
    if league.is_empty():
        ui.aside("Nobody has a result yet, so there is nothing to chart.")
    elif unit == "hand":
        charts.net_by_hand(view, view.ask(curves.by_hand, filters), currency)
        books = "The lines follow the hands; the table follows buy-ins and cash-outs where there are any."
        ui.aside("Click a point to open that hand.", lines_left_out(), books if from_books else "")
    elif len(sessions) > 1:
        charts.net_by_session(view, view.ask(curves.by_session, filters), currency)
        ui.aside("Click a point to open that session.", lines_left_out())
    else:
        biggest = biggest_results(league)
        charts.player_bars(view, biggest["player"].to_list(), biggest["net"].to_list(), currency)
        ui.aside("The biggest results of the one session so far. With a second, these become lines.")


def lines_left_out() -> str:
    if league.height <= MOST_LINES:
        return ""
    return f"The lines are of the {MOST_LINES} who played the most; Filters picks others."


def league_table() -> None:
    columns = [
        Column("", lambda row: markup.toned(f"{row['place']:,}", "faint"), kind="words place"),
        player_column(view),
        markup.count_column("Hands", "hands", tip=tips.HANDS),
        ui.win_rate_column("number wide"),
        markup.money_column("Rake paid", "rake_paid", tips.RAKE_PAID, "number wide"),
        markup.result_column("Net", "net", tips.NET, "number strong"),
        markup.rulings_column(),
    ]
    paged_table("page", league.with_row_index("place", 1), columns, size=20)
    ui.download("Download as CSV", lambda: csv_text(league), "league.csv")


def last_session() -> None:
    name = sessions[-1]
    results = view.ask(standings, filters.but(sessions=(name,)))
    ui.show(markup.link(f"{session_title(view, name)} ›", url.address("sessions", session=name)))
    biggest = biggest_results(results)
    if biggest.is_empty():
        ui.aside("No hand of it was played to its end.")
    else:
        ui.show(
            markup.table(
                biggest.to_dicts(), [player_column(view), markup.result_column("Net", "net", tips.NET)]
            )
        )
    if results.height > biggest.height:
        ui.aside(f"The biggest results among {counted(results.height, 'player')}.")


headline_figures()
questions.show_open(view, filters)
cautions()
sessions_left_out()
with ui.card("Winnings", titled=False):
    winnings()
left, right = st.columns((3, 2))
with left, ui.card("League table"):
    league_table()
with right, ui.card("Last session"):
    last_session()
if disputes:
    with ui.card("Open disputes", tips.DISPUTES):
        dispute_table(view, disputes)
