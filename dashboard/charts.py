"""Plotly figures in the house style. Amounts arrive exact, and are written out as on every other page."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from floorcall.analytics.rake.paid import TOO_EXPENSIVE
from floorcall.analytics.sessions.chips import amount_text
from floorcall.dashboard import theme, ui, url
from floorcall.dashboard.state import View
from floorcall.model.money import Amount, Currency, is_real_money, money_text, to_cent
from floorcall.model.text import printable
from floorcall.reports.colours import NEUTRAL
from floorcall.reports.scales import ticks

_GRID = "rgba(138, 148, 145, 0.18)"
_MOST_MARKED = 30
_MOST_DATES = 6
_LONGEST_LABEL = 26


class Line(NamedTuple):
    name: str
    colour: str
    steps: Sequence[int]
    amounts: Sequence[Amount]
    places: Sequence[str]
    """What each point is called."""
    addresses: Sequence[str]
    """What a click on each point opens."""
    dash: str = "solid"


class Bars(NamedTuple):
    name: str
    amounts: Sequence[Amount]
    colours: Sequence[str]
    opacity: float = 1


def player_lines(view: View, curve: pl.DataFrame, unit: str) -> list[Line]:
    """From a curve of ``analytics.stats.curves``, whose steps are each a ``hand`` or a ``session``."""
    lines = []
    for player, points in curve.select("player", "step", "amount", "id").rows_by_key("player").items():
        steps, amounts, ids = zip(*points, strict=True)
        if unit == "session":
            places = [ui.session_title(view, name) for name in ids]
            addresses = [url.address("sessions", session=name) for name in ids]
        else:
            places, addresses = hand_points(steps, ids)
        lines.append(Line(player, view.colour(player), steps, amounts, places, addresses))
    return sorted(lines, key=lambda line: -line.amounts[-1])


def hand_points(steps: Iterable[int], ids: Iterable[str]) -> tuple[list[str], list[str]]:
    return [f"After {step:,} hands" for step in steps], url.addresses("hand", "id", ids)


def session_lines(view: View, curve: pl.DataFrame, currency: Currency, *, height: int = 380) -> None:
    """For a curve by session, with dates along the bottom."""
    names = dict(curve.select("step", "id").rows())
    days = {step: view.sessions.by_name[name].date for step, name in names.items()}
    marks = {step: f"{day.day} {day:%b}<br>{day.year}" for step, day in days.items() if day}
    shown = sorted(marks)[:: len(marks) // _MOST_DATES + 1]
    axis: dict[str, object] = (
        {"tickvals": shown, "ticktext": [marks[step] for step in shown]}
        if marks
        else _counting("Sessions", max(names))
    )
    _lines(player_lines(view, curve, "session"), currency, axis, height, from_zero=True)


def hand_lines(
    series: Sequence[Line], currency: Currency, *, from_zero: bool = True, height: int = 380
) -> None:
    _lines(
        series,
        currency,
        _counting("Hands", max(line.steps[-1] for line in series)),
        height,
        from_zero=from_zero,
    )


def _lines(
    series: Sequence[Line], currency: Currency, axis: dict[str, object], height: int, *, from_zero: bool
) -> None:
    traces = []
    is_short = all(len(line.steps) <= _MOST_MARKED for line in series)
    for line in series:
        name = _label(line.name)
        points = [
            (step, amount, address, f"<b>{name}</b> {_money(amount, currency)}<br>{_label(place)}")
            for step, amount, place, address in zip(
                line.steps, line.amounts, line.places, line.addresses, strict=True
            )
        ]
        if from_zero:
            points.insert(0, (line.steps[0] - 1, 0, "", f"<b>{name}</b><br>At the start"))
        steps, amounts, addresses, hints = zip(*points, strict=True)
        traces.append(
            {
                "type": "scatter",
                "name": name,
                "x": steps,
                "y": amounts,
                "customdata": addresses,
                "hovertext": hints,
                "hoverinfo": "text",
                "mode": "lines+markers" if is_short or len(steps) == 1 else "lines",
                "line": {"color": line.colour, "width": 2, "dash": line.dash},
                "marker": {"size": 5},
            }
        )
    yaxis = _money_axis([amount for line in series for amount in line.amounts], currency)
    _draw(traces, height, xaxis={"showgrid": False, **axis}, yaxis=yaxis, showlegend=True)


def _counting(title: str, last: int) -> dict[str, object]:
    return {"title": title, "tickvals": ticks(0, last, 1), "tickformat": ","}


def bars(labels: Sequence[str], series: Sequence[Bars], currency: Currency) -> None:
    """Across the page, so that long names stay readable."""
    traces = [
        go.Bar(
            name=one.name,
            x=list(one.amounts),
            y=list(range(len(labels))),
            orientation="h",
            marker={"color": list(one.colours), "opacity": one.opacity, "cornerradius": 3},
            hovertext=[
                f"<b>{_label(label)}</b><br>{one.name}: {_money(amount, currency)}"
                for label, amount in zip(labels, one.amounts, strict=True)
            ],
            hoverinfo="text",
            showlegend=False,
        )
        for one in series
    ]
    # The bars wear the players' colours, so the legend tells the series apart in grey.
    keys = [
        go.Scatter(
            name=one.name,
            x=[None],
            y=[None],
            mode="markers",
            marker={"symbol": "square", "size": 12, "color": NEUTRAL, "opacity": one.opacity},
        )
        for one in series
    ]
    _draw(
        [*traces, *keys],
        90 + len(labels) * (20 + 10 * len(series)),
        xaxis=_money_axis([amount for one in series for amount in one.amounts], currency),
        yaxis=_label_axis(labels),
        showlegend=len(series) > 1,
        legend_itemclick=False,
        legend_itemdoubleclick=False,
        bargap=0.3,
    )


def gains(
    labels: Sequence[str],
    amounts: Sequence[Amount],
    currency: Currency,
    colour: Callable[[str], str] | None = None,
) -> None:
    """One bar each, green or red unless the labels are players."""
    colours = [
        colour(label) if colour else theme.GAIN if amount > 0 else theme.LOSS
        for label, amount in zip(labels, amounts, strict=True)
    ]
    bars(labels, [Bars("Net", amounts, colours)], currency)


def shares_of_bets(labels: Sequence[str], shares: Sequence[float], too_expensive: Sequence[bool]) -> None:
    trace = go.Bar(
        x=list(shares),
        y=list(range(len(labels))),
        orientation="h",
        marker={"color": [theme.LOSS if over else theme.GAIN for over in too_expensive], "cornerradius": 3},
        text=[f"{share:.1f}%" for share in shares],
        textposition="auto",
        insidetextanchor="start",
        insidetextfont={"color": "white"},
        textangle=0,
        hoverinfo="skip",
    )
    limit = {"x0": TOO_EXPENSIVE, "x1": TOO_EXPENSIVE, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    _draw(
        [trace],
        80 + 44 * len(labels),
        xaxis={"range": [0, 1.2 * max(TOO_EXPENSIVE, *shares)], "ticksuffix": "%", "gridcolor": _GRID},
        yaxis=_label_axis(labels),
        shapes=[{"type": "line", **limit, "line": {"color": theme.CAUTION, "dash": "dash", "width": 2}}],
        annotations=[
            {
                "x": TOO_EXPENSIVE,
                "y": 1,
                "yref": "paper",
                "yanchor": "bottom",
                "text": f"{TOO_EXPENSIVE}% line",
                "showarrow": False,
            }
        ],
        margin_t=24,
        bargap=0.45,
    )


def _draw(traces: Sequence[object], height: int, **layout: object) -> None:
    figure = go.Figure(list(traces))
    figure.update_layout(
        height=height,
        margin={"l": 0, "r": 8, "t": 8, "b": 0},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        hovermode="closest",
        hoverlabel={"font": {"size": 13}},
        dragmode=False,
        # A swipe on a phone should scroll the page.
        xaxis={"fixedrange": True, "tickangle": 0},
        yaxis={"fixedrange": True},
    )
    figure.update_layout(**layout)
    st.plotly_chart(figure, config={"displayModeBar": False})


def _money_axis(amounts: Sequence[Amount], currency: Currency) -> dict[str, object]:
    levels = ticks(min(amounts), max(amounts))
    return {
        "tickvals": levels,
        "ticktext": [_label(money_text(level, currency)) for level in levels],
        "title": None if is_real_money(currency) else currency.capitalize(),
        "showgrid": True,
        "gridcolor": _GRID,
        "zeroline": True,
        "zerolinecolor": NEUTRAL,
    }


def _label_axis(labels: Sequence[str]) -> dict[str, object]:
    def drawn(line: str) -> str:
        return _label(f"{line[: _LONGEST_LABEL - 1]}…" if len(line) > _LONGEST_LABEL else line)

    return {
        "tickvals": list(range(len(labels))),
        "ticktext": ["<br>".join(map(drawn, label.split("\n"))) for label in labels],
        "range": [len(labels) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
    }


def _label(text: str) -> str:
    """Plotly reads HTML tags, and a pair of dollar signs as a formula."""
    return html.escape(printable(text), quote=False).replace("$", "&#36;")


def _money(amount: Amount, currency: Currency) -> str:
    return _label(amount_text(to_cent(amount), currency))
