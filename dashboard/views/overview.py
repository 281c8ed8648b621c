"""Who is up, how they got there, and what needs the host's attention."""

import polars as pl
import streamlit as st

from floorcall.analytics.export import csv_text
from floorcall.analytics.navigation import sessions_under
from floorcall.analytics.rake.paid import rake_totals
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.standings import standings
from floorcall.analytics.stats.winnings import MOST_LINES
from floorcall.dashboard import charts, filter_bar, tips, ui, url
from floorcall.dashboard.panels.disputes import dispute_table, flagged_in
from floorcall.dashboard.state import current_view
from floorcall.model.text import counted
from floorcall.reports import markup
from floorcall.reports.markup import Column, Tile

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
        figures.append(Tile("Leader", ui.namer(view)(leader["player"]), net, tips.LEADER))
    if rake:
        total = markup.link(markup.money(rake["total"], currency), url.address("rake"))
        figures.append(Tile("Total rake", total, share, tips.TOTAL_RAKE))
    count = markup.toned(f"{len(disputes):,}", "warning" if disputes else "")
    figures.append(Tile("Open disputes", count, "waiting for a decision" if disputes else "", tips.DISPUTES))
    ui.show(markup.tiles(figures))


def winnings() -> None:
    # The default is the one whose lines end where the league table does.
    from_books = bool((league["net"] != league["net_in_hands"]).any())
    usual = "session" if not has_hands or (from_books and len(sessions) > 1) else "hand"
    unit = (url.one("by", ("hand", "session")) if has_hands else None) or usual
    with st.container(horizontal=True, vertical_alignment="center"):
        ui.heading("Winnings over time", "Each player's net so far. Click a name to hide or show its line.")
        if has_hands:
            st.segmented_control(
                "Steps",
                ("hand", "session"),
                format_func="By {}".format,
                required=True,
                label_visibility="collapsed",
                **url.bound("by", unit),
            )
    if unit == "session" and len(sessions) == 1 and leader:
        biggest = biggest_results(league)
        charts.gains(biggest["player"].to_list(), biggest["net"].to_list(), currency, view.colour)
        ui.aside("The biggest results of the one session so far. With a second, these become lines.")
        return
    curve = view.ask(curves.by_hand if unit == "hand" else curves.by_session, filters)
    if curve.is_empty():
        ui.aside("No hand here was played to its end, so there is nothing to chart.")
        return
    if unit == "hand":
        charts.hand_lines(charts.player_lines(view, curve, unit), currency)
    else:
        charts.session_lines(view, curve, currency)
    notes = [
        f"Click a point to open that {unit}.",
        f"The lines are of the {MOST_LINES} who played the most; Filters picks others."
        if league.height > MOST_LINES
        else "",
        "The lines follow the hands; the table follows buy-ins and cash-outs where there are any."
        if from_books and unit == "hand"
        else "",
    ]
    ui.aside(markup.joined(notes, " "))


def league_table() -> None:
    columns = [
        Column("", lambda row: markup.toned(f"{row['place']:,}", "faint"), kind="words place"),
        ui.player_column(view),
        markup.number_column("Hands", "hands", tip=tips.HANDS),
        Column("Win rate", ui.win_rate, tips.WIN_RATE, "number wide"),
        markup.money_column("Rake paid", "rake_paid", tips.RAKE_PAID, "number wide"),
        markup.result_column("Net", "net", tips.NET, "number strong"),
    ]
    ui.paged_table("page", league.with_row_index("place", 1), columns, size=20)
    ui.download("Download as CSV", lambda: csv_text(league), "league.csv")


def last_session() -> None:
    name = sessions[-1]
    results = view.ask(standings, filters.but(sessions=(name,)))
    ui.show(markup.link(f"{ui.session_title(view, name)} ›", url.address("sessions", session=name)))
    biggest = biggest_results(results)
    if biggest.is_empty():
        ui.aside("No hand of it was played to its end.")
    else:
        ui.show(
            markup.table(
                biggest.to_dicts(), [ui.player_column(view), markup.result_column("Net", "net", tips.NET)]
            )
        )
    if results.height > biggest.height:
        ui.aside(f"The biggest results among {counted(results.height, 'player')}.")


headline_figures()
with ui.card("Winnings", titled=False):
    winnings()
left, right = st.columns((3, 2))
with left, ui.card("League table"):
    league_table()
with right, ui.card("Last session"):
    last_session()
with ui.card("Open disputes", tips.DISPUTES):
    if disputes:
        dispute_table(view, disputes, with_status=False)
    else:
        ui.aside("No ruling is waiting for a decision." if has_hands else "There are no hands to referee.")
