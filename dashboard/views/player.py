"""One player: are they winning, is it skill, and how do they play?"""

from collections.abc import Iterator

import streamlit as st

from floorcall.analytics.stats.draw import draw_habits
from floorcall.analytics.stats.intervals import FEWEST_HANDS, outlook_text
from floorcall.analytics.stats.luck import LARGEST_ALL_INS
from floorcall.analytics.stats.standings import pace, results_by_session, standings
from floorcall.analytics.stats.winnings import downswings, winnings_over_time
from floorcall.dashboard import charts, filter_bar, ui, url
from floorcall.dashboard.labels import session_link
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.panels import player_style, questions
from floorcall.dashboard.state import current_view
from floorcall.model.text import counted
from floorcall.reports import markup, tips
from floorcall.reports.colours import GAIN, LOSS, NEUTRAL
from floorcall.reports.markup import Column, Tile

view = current_view()
wanted = url.one("name", view.dataset.identities.people)
group = filter_bar.header(view, "Player", about=wanted)
questions.show_open(view, group)
currency = group.currency or ""
league = view.ask(standings, group)
filter_bar.stop_if_nothing(league.is_empty() and not wanted)

by_hands = league.sort("hands", descending=True, maintain_order=True)["player"].to_list()
name = wanted or by_hands[0]
st.selectbox(
    "Player", list(dict.fromkeys([*by_hands, name])), label_visibility="collapsed", **url.bound("name", name)
)
filters = group.but(players=(name,))
own = view.ask(standings, filters)
filter_bar.stop_if_nothing(own.is_empty())
standing = own.row(0, named=True)


def money_tiles() -> Iterator[Tile]:
    rates = view.ask(pace, filters).row(0, named=True)
    yield Tile(
        "Net", markup.result(standing["net"], currency), counted(rates["sessions"], "session"), tips.NET
    )
    if standing["owed"]:
        yield Tile("Rulings", markup.result(standing["owed"], currency), "on top of the net", tips.RULINGS)
    hourly = markup.result(rates["per_hour"], currency)
    yield Tile(
        "Per session",
        markup.result(rates["per_session"], currency),
        hourly and hourly + " an hour",
        "The net, averaged over the sessions played.",
    )


def hand_tiles() -> Iterator[Tile]:
    if standing["bb_per_100"] is not None:
        low, high = standing["interval_low"], standing["interval_high"]
        yield Tile(
            "Win rate",
            markup.joined([f"{standing['bb_per_100']:+,.1f}", markup.small("bb/100")], " "),
            f"no range under {FEWEST_HANDS} hands" if low is None else f"likely {low:+,.0f} to {high:+,.0f}",
            f"{tips.WIN_RATE} The range is a 95% interval for the true rate.",
        )
    if standing["hands"]:
        count = markup.link(f"{standing['hands']:,}", url.address("hands", player=name))
        yield Tile("Hands", count, tip=f"{tips.HANDS} Click to list them.")
    for fall in view.ask(downswings, filters).to_dicts():
        yield Tile(
            "Worst downswing",
            markup.money(fall["downswing"], currency),
            f"over {counted(fall['hands'], 'hand')}",
            "The deepest fall from an earlier high.",
        )


def headline_figures() -> None:
    ui.show(markup.tiles([*money_tiles(), *hand_tiles()]))
    outlook = outlook_text(standing["outlook"], standing["hands"], standing["hands_needed"])
    ui.notice(outlook, {"winning": "legal", "losing": "warning"}.get(standing["outlook"], "note"))


def winnings() -> None:
    totals = view.ask(winnings_over_time, filters, adjusted=True)

    def line(label: str, column: str, colour: str, dash: str = "solid") -> charts.Line:
        points = charts.hand_points(totals["hand"], totals[column], totals["id"])
        return charts.Line(label, colour, charts.from_zero(points), dash)

    left, right = st.columns(2)
    tip = (
        "Adjusted is the result had each all-in paid exactly its odds. It covers hold'em and Omaha all-ins "
        f"with cards to come and every hand shown, up to the {LARGEST_ALL_INS} largest."
    )
    with left, ui.card("Actual and all-in adjusted", tip):
        has_all_ins = bool((totals["adjusted"] != totals["net"]).any())
        adjusted = [line("All-in adjusted", "adjusted", NEUTRAL, "dot")] if has_all_ins else []
        charts.hand_lines([line("Actual", "net", view.colour(name)), *adjusted], currency, height=300)
        ui.aside(
            "Click a point to open that hand.", "" if has_all_ins else "No all-in had odds to adjust for."
        )
    tip = "Money from hands that went to a showdown, against money from pots won or given up without one."
    with right, ui.card("With and without a showdown", tip):
        series = [line("Showdown", "showdown", GAIN), line("No showdown", "non_showdown", LOSS)]
        charts.hand_lines(series, currency, height=300)
        if standing["net"] != standing["net_in_hands"]:
            ui.aside("These charts follow the hands; the net above follows buy-ins and cash-outs.")


def sessions() -> None:
    columns = [
        Column("Session", lambda row: session_link(view, row["session"]), kind="words"),
        markup.count_column("Hands", "hands", tip=tips.HANDS, kind="number wide"),
        markup.result_column("Net", "net", tips.NET),
        markup.result_column("So far", "running_net", "The net of this session and all before it."),
    ]
    paged_table("page", view.ask(results_by_session, filters).reverse(), columns, size=10)


headline_figures()
if standing["hands"]:
    winnings()
    left, right = st.columns(2)
    with left, ui.card("Style against the group", "How often they do each thing when they have the chance."):
        player_style.style_against_group(view, filters)
    with (
        right,
        ui.card(
            "Who they win from",
            "A winner's gain in a hand comes from its losers, in proportion to their losses.",
        ),
    ):
        player_style.opponents(view, filters)
    left, right = st.columns(2)
    with left, ui.card("By position", "Where they sat, counting from the dealer's button."):
        player_style.by_position(view, filters)
    with right, ui.card("By game"):
        player_style.by_game(view, filters)
    for in_draw_games in view.ask(draw_habits, filters).to_dicts():
        with ui.card("In draw games"):
            player_style.draw_habits(view, filters, in_draw_games)
with ui.card("Session by session"):
    sessions()
