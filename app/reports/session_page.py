"""A session or a season as one self-contained HTML page.

It has no script, since a phone's preview of an attachment runs none: the chart is drawn here.
"""

from collections.abc import Sequence

import polars as pl
from markupsafe import Markup
from msgspec import Struct

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import Filters
from floorcall.analytics.rake.paid import rake_by_player, rake_totals
from floorcall.analytics.settling.disputes import flagged_hands
from floorcall.analytics.settling.settlement import Pool, Settlement, settle
from floorcall.analytics.settling.text import length_text, session_heading
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.standings import player_stats
from floorcall.model.money import Currency, money_text
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables
from floorcall.reports.colours import Colours
from floorcall.reports.markup import Column, Row
from floorcall.reports.rendering import render
from floorcall.reports.scales import ticks

MOST_ROWS = 100


class _Chart(Struct, frozen=True):
    """Heights and points are percentages of the plot, from its top left."""

    caption: str
    levels: list[tuple[float, str]]
    lines: dict[str, str]


class _Part(Struct, frozen=True):
    """What the page says about one currency."""

    currency: Currency
    results: Markup
    players_left_out: int
    chart: _Chart | None
    rake: Row | None
    rake_payers: Markup
    payments: Markup


def session_page(dataset: Dataset, names: Sequence[str], settlement: Settlement | None = None) -> str:
    """Without a ``settlement``, the payments are the fewest that clear these sessions together."""
    page = _Page(dataset, settlement or settle(dataset.sessions, names))
    sessions = [dataset.sessions.by_name[name] for name in names]
    days = sorted(session.date for session in sessions if session.date)
    hands = sum(session.hands for session in sessions)
    facts = [
        f"{days[0].day} {days[0]:%b %Y} to {days[-1].day} {days[-1]:%b %Y}" if len(set(days)) > 1 else "",
        counted(hands, "hand") if hands else "",
        length_text(sessions[0].length) if len(sessions) == 1 else "",
    ]
    return render(
        "session.html",
        title=session_heading(sessions[0]) if len(sessions) == 1 else counted(len(sessions), "session"),
        facts=" · ".join(filter(None, facts)),
        parts=[
            page.part(currency)
            for currency in dataset.currencies
            if currency in {s.currency for s in sessions}
        ],
        remarks=session_tables.remark_notices(page.settlement, warnings_only=len(sessions) > 1)[:MOST_ROWS],
        disputes=flagged_hands(dataset.sessions, names)[:MOST_ROWS],
        sessions=dataset.sessions.by_name if len(sessions) > 1 else {},
        heading=session_heading,
        colour=page.colour,
        markup=markup,
    )


class _Page:
    def __init__(self, dataset: Dataset, settlement: Settlement) -> None:
        self.dataset, self.settlement = dataset, settlement
        self.colour = Colours(dataset.identities)

    def named(self, name: str) -> Markup:
        return markup.player(name, self.colour(name))

    def part(self, currency: Currency) -> _Part:
        nights = [night for night in self.settlement.nights if night.currency == currency]
        filters = Filters(sessions=tuple(night.session.name for night in nights), currency=currency)
        player = Column("Player", lambda row: self.named(row["player"]), kind="words")
        if len(nights) == 1:
            rows: Sequence[object] = nights[0].results
            columns = session_tables.result_columns(nights[0], self.named)
            curve = curves.through_session(self.dataset, nights[0].session.name, stacks=False)
        else:
            rows = player_stats(self.dataset, filters).to_dicts()
            columns = [
                player,
                markup.number_column("Sessions", "sessions"),
                markup.number_column("Hands", "hands"),
                markup.result_column("Net", "net"),
            ]
            curve = curves.by_session(self.dataset, filters)
        payers = rake_by_player(self.dataset, filters).filter(
            pl.col("net_before_rake") != pl.col("net_after_rake")
        )
        rake_columns = [
            player,
            markup.result_column("Before rake", "net_before_rake"),
            markup.money_column("Rake", "rake_paid"),
            markup.money_column("Time", "time_charge"),
            markup.result_column("After", "net_after_rake"),
        ]
        pool: Pool | None = next((pool for pool in self.settlement.pools if pool.currency == currency), None)
        return _Part(
            currency=currency,
            results=markup.table(rows[:MOST_ROWS], columns),
            players_left_out=len(rows[MOST_ROWS:]),
            chart=_chart(curve, currency, "hand" if len(nights) == 1 else "session"),
            rake=next(iter(rake_totals(self.dataset, filters).to_dicts()), None),
            rake_payers=markup.table(payers.head(MOST_ROWS).to_dicts(), rake_columns)
            if payers.height
            else Markup(),
            payments=session_tables.payments_table(pool, self.named, MOST_ROWS) if pool else Markup(),
        )


def _chart(curve: pl.DataFrame, currency: Currency, unit: str) -> _Chart | None:
    if curve.is_empty():
        return None
    low, high, steps = curve.select(low=pl.min("amount"), high=pl.max("amount"), steps=pl.max("step")).row(0)
    levels = ticks(low, high)

    def height(amount: int) -> float:
        return round(100 * (levels[-1] - amount) / (levels[-1] - levels[0]), 2)

    lines = {}
    for player, points in curve.select("player", "step", "amount").rows_by_key("player").items():
        from_nothing = [(points[0][0] - 1, 0), *points]
        lines[player] = " ".join(
            f"{100 * step / steps:.2f},{height(amount)}" for step, amount in from_nothing
        )
    labels = [(height(level), money_text(level, currency)) for level in levels]
    return _Chart(f"Net so far, over {counted(steps, unit)}", labels, lines)
