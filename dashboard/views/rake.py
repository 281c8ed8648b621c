"""What the house took, from whom, and what another schedule would have taken."""

from collections.abc import Iterator
from decimal import Decimal

import polars as pl
import streamlit as st

from floorcall.analytics.rake.paid import TOO_EXPENSIVE, rake_by_player, rake_totals
from floorcall.analytics.rake.what_if import ASSUMED_PACE, ASSUMPTION, what_if, what_if_totals
from floorcall.dashboard import charts, filter_bar, ui, url
from floorcall.dashboard.labels import game_title, player_column, session_title
from floorcall.dashboard.paging import paged_table
from floorcall.dashboard.panels import questions
from floorcall.dashboard.state import current_view
from floorcall.model.money import SIGNS, TOURNAMENT_CHIPS, Amount
from floorcall.model.stakes import RakeSchedule
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables, tips
from floorcall.reports.markup import Row, Tile

MOST_BARS = 12
MOST_STAKES = 8
MOST_PERCENT = 20
SHARE_TIP = f"The house's part of all money bet. As a rule of thumb, over {TOO_EXPENSIVE}% is too much."

view = current_view()
filters = filter_bar.header(view, "Rake")
questions.show_open(view, filters)
currency = filters.currency or ""
if currency == TOURNAMENT_CHIPS:
    ui.notice("Tournament chips are never raked.")
    st.stop()
players = view.ask(rake_by_player, filters)
filter_bar.stop_if_nothing(players.is_empty())
totals = view.ask(rake_totals, filters).row(0, named=True)


def headline_figures() -> Iterator[Tile]:
    raked = f"from {totals['raked_hands']:,} of {counted(totals['hands'], 'hand')}" if totals["hands"] else ""
    yield Tile("The house took", markup.money(totals["total"], currency), raked, tips.TOTAL_RAKE)
    if totals["share_of_bets"] is None:
        return
    side, tone = ("over", "loss") if totals["too_expensive"] else ("under", "")
    share = markup.toned(f"{totals['share_of_bets']:.1f}%", tone)
    yield Tile("Share of money bet", share, f"{side} the {TOO_EXPENSIVE}% line", SHARE_TIP)
    hourly = markup.money(totals["per_hour"] or None, currency)
    yield Tile(
        "Per hand",
        markup.money(totals["per_hand"], currency),
        hourly and hourly + " an hour",
        "For the whole table, raked hands or not.",
    )
    yield Tile(
        "Beaten by the rake",
        f"{players.filter('beaten_by_rake').height:,}",
        f"of {counted(players.height, 'player')}",
        "Winners before the rake who are losers after it.",
    )


def paired_bars(rows: pl.DataFrame, titles: dict[str, str]) -> None:
    """``titles`` names two columns: the first is drawn pale, and the second solid."""
    pale, solid = titles
    shown = rows.top_k(MOST_BARS, by=("hands", "player")).sort(solid, "player", descending=[True, False])
    names = shown["player"].to_list()
    colours = list(map(view.colour, names))
    series = [
        charts.Bars(titles[pale], shown[pale].to_list(), colours, opacity=0.35),
        charts.Bars(titles[solid], shown[solid].to_list(), colours),
    ]
    charts.bars(names, series, currency)
    if shown.height < rows.height:
        ui.aside(f"The {MOST_BARS} who played the most, of {rows.height:,}. Filters picks others.")


def by_stakes() -> None:
    rows = view.ask(rake_totals, filters, ("game", "stakes")).drop_nulls("share_of_bets")
    raked = rows.filter(pl.col("total") > 0).head(MOST_STAKES)
    if raked.is_empty():
        ui.aside("Nothing came out of the pots, so there is no share by stakes.")
        return
    labels = [f"{game_title(game)}\n{stakes}" for game, stakes in raked.select("game", "stakes").rows()]
    charts.shares_of_bets(labels, raked["share_of_bets"].to_list(), raked["too_expensive"].to_list())
    ui.aside("Each bar covers all hands at those stakes, raked or not. Stakes with no rake are left out.")


def by_session() -> None:
    rows = view.ask(rake_totals, filters, ("session",)).filter(pl.col("share_of_bets") > 0)
    if rows.is_empty():
        ui.aside("No raked session has hands to show how much was bet.")
        return
    latest = rows.tail(MOST_STAKES).reverse()
    labels = ["\n".join(session_title(view, name).rsplit(", ", 1)) for name in latest["session"]]
    charts.shares_of_bets(labels, latest["share_of_bets"].to_list(), latest["too_expensive"].to_list())
    if rows.height > latest.height:
        ui.aside(f"The latest {latest.height} of {rows.height:,} raked sessions.")


def amount_input(label: str, name: str, placeholder: str) -> Amount | None:
    unit = SIGNS.get(currency, currency).replace("$", r"\$")
    return ui.amount_input(f"{label} ({unit})", name, placeholder)


def schedule_controls() -> RakeSchedule:
    given = url.parsed("percent", lambda text: round(float(text) * 2) / 2)
    percent = float(min(max(TOO_EXPENSIVE if given is None else given, 0), MOST_PERCENT))
    st.slider(
        "Share of each pot",
        0.0,
        float(MOST_PERCENT),
        step=0.5,
        format="%g%%",
        **url.bound("percent", percent),
    )
    cap = amount_input("Up to", "cap", "No cap")
    per_hand = amount_input("Plus a drop per hand", "drop", "None")
    per_half_hour = amount_input("Per player and half hour", "half_hour", "None")
    spared = st.toggle(
        "No flop, no drop",
        help="Nothing is taken from a hand that ends in its first round.",
        **url.bound("no_flop", "no_flop" in st.query_params),
    )
    return RakeSchedule(
        percent=Decimal(str(percent)),
        cap=cap,
        per_hand=per_hand or 0,
        per_half_hour=per_half_hour or 0,
        no_flop_no_drop=spared,
    )


def outcome_figures(schedule: RakeSchedule, total: Row) -> None:
    change = markup.joined([markup.money(total["change"], currency, signed=True), " compared with now"])
    figures = [
        Tile(
            "The house would take",
            markup.money(total["total"], currency),
            change,
            f"Under a rake of {schedule.text(currency)}.",
        ),
        Tile(
            "Players still ahead",
            f"{total['winners']:,}",
            f"compared with {total['actual_winners']:,} now",
            "Those with a net above zero.",
        ),
    ]
    ui.show(markup.tiles(figures))


def try_another_schedule() -> None:
    left, right = st.columns((1, 2), gap="large")
    with left:
        schedule = schedule_controls()
    outcomes = view.ask(what_if, (schedule,), filters)
    with right:
        outcome_figures(schedule, what_if_totals(outcomes).row(0, named=True))
        paired_bars(outcomes, {"actual_net": "As it was", "net": "What if"})
    columns = [
        player_column(view),
        markup.result_column("As it was", "actual_net", "The real result, after rake."),
        markup.money_column("Would pay", "rake", "Rake under this schedule.", "number wide"),
        markup.money_column("Time", "time_charge", "The time charge under this schedule.", "number wide"),
        markup.result_column("What if", "net", "The result under this schedule.", "number strong"),
        markup.result_column("Change", "change", "How much better or worse off the player would be."),
    ]
    paged_table("what_if_page", outcomes, columns, size=20)
    ui.aside(ASSUMPTION, ASSUMED_PACE if schedule.per_half_hour else "")


if totals["total"]:
    ui.show(markup.tiles(headline_figures()))
if (players["net_before_rake"] != players["net_after_rake"]).any():
    left, right = st.columns(2)
    with left, ui.card("Before and after rake", "The pale bar is the result had the house taken nothing."):
        paired_bars(players, {"net_before_rake": "Before rake", "net_after_rake": "After rake"})
    with right, ui.card("Who paid"):
        paged_table("page", players, [player_column(view), *session_tables.rake_columns()], MOST_BARS)
    left, right = st.columns(2)
    with left, ui.card("Share of money bet, by stakes", SHARE_TIP):
        by_stakes()
    with right, ui.card("Share of money bet, by session", SHARE_TIP):
        by_session()
elif totals["total"]:
    ui.notice("The record gives the house's take, but no hands to show who paid it.")
else:
    ui.notice("No rake is on record for these games.", "legal")
with ui.card("What if the rake were different?", "Replays every hand under the schedule that you set here."):
    if totals["hands"]:
        try_another_schedule()
    else:
        ui.aside("This needs hands to replay, and only buy-ins and cash-outs are on record.")
