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
from floorcall.analytics.settling.disputes import FlaggedHand, flagged_hands
from floorcall.analytics.settling.results import Night
from floorcall.analytics.settling.settlement import Settlement, settle
from floorcall.analytics.settling.text import length_text, session_heading
from floorcall.analytics.stats import curves
from floorcall.analytics.stats.standings import player_stats
from floorcall.model.money import Currency, money_text
from floorcall.model.text import counted
from floorcall.reports import markup, session_tables
from floorcall.reports.colours import PlayerColours
from floorcall.reports.markup import Column, Row
from floorcall.reports.rendering import render
from floorcall.reports.scales import ticks

_MOST_ROWS = 100


class _Chart(Struct, frozen=True):
    """Heights and points are percentages of the plot, from its top left."""

    caption: str
    levels: dict[float, str]
    """Each grid line's label, by its height."""
    lines: dict[str, str]


class _CurrencySection(Struct, frozen=True):
    """What the page says about one currency."""

    currency: Currency
    results: Markup
    chart: _Chart | None
    rake: Row | None
    rake_payers: Markup
    payments: Markup


def session_page(dataset: Dataset, names: Sequence[str], settlement: Settlement | None = None) -> str:
    """Without a ``settlement``, the payments are the fewest that clear these sessions together."""
    return _Page(dataset, settlement or settle(dataset.sessions, names)).render()


class _Page:
    def __init__(self, dataset: Dataset, settlement: Settlement) -> None:
        self._dataset, self._settlement = dataset, settlement
        self._sessions = {night.session.name: night.session for night in settlement.nights}
        self._is_season = len(self._sessions) > 1
        self._colour = PlayerColours(dataset.identities)
        self._player = Column("Player", lambda row: self._named(row["player"]), kind="words")

    def render(self) -> str:
        sessions = list(self._sessions.values())
        played_in = {session.currency for session in sessions}
        return render(
            "session.html",
            title=counted(len(sessions), "session") if self._is_season else session_heading(sessions[0]),
            facts=self._facts(),
            is_season=self._is_season,
            parts=[self._part(currency) for currency in self._dataset.currencies if currency in played_in],
            remarks=self._remarks(),
            disputes=self._disputes(),
            colour=self._colour,
        )

    def _named(self, name: str) -> Markup:
        return markup.player(name, self._colour(name))

    def _remarks(self) -> Markup:
        """A question about nights that were left out is in no night's remarks, but a season lacks them."""
        left_out = (it for it in self._dataset.sessions.questions if self._is_season and not it.sessions)
        notices = (markup.notice(question.message, "warning") for question in left_out)
        return markup.joined([*notices, session_tables.remark_notices(self._settlement)])

    def _facts(self) -> Markup:
        sessions = list(self._sessions.values())
        days = sorted({session.date for session in sessions if session.date})
        hands = sum(session.hands for session in sessions)
        facts = [
            f"{days[0].day} {days[0]:%b %Y} to {days[-1].day} {days[-1]:%b %Y}" if len(days) > 1 else "",
            counted(hands, "hand") if hands else "",
            "" if self._is_season else length_text(sessions[0].length),
        ]
        return markup.joined(facts, " · ")

    def _part(self, currency: Currency) -> _CurrencySection:
        nights = [night for night in self._settlement.nights if night.currency == currency]
        filters = Filters(sessions=tuple(night.session.name for night in nights), currency=currency)
        results, chart = self._one_night(nights[0]) if len(nights) == 1 else self._league(filters, currency)
        pool = next((pool for pool in self._settlement.pools if pool.currency == currency), None)
        return _CurrencySection(
            currency=currency,
            results=results,
            chart=chart,
            rake=next(iter(rake_totals(self._dataset, filters).to_dicts()), None),
            rake_payers=self._rake_payers(filters),
            payments=session_tables.payments_table(pool, self._named, _MOST_ROWS) if pool else Markup(),
        )

    def _one_night(self, night: Night) -> tuple[Markup, _Chart | None]:
        columns = session_tables.result_columns(night, self._named)
        curve = curves.through_session(self._dataset, night.session.name, stacks=False)
        return markup.table_of_first(_MOST_ROWS, night.results, columns), _chart(
            curve, night.currency, "hand"
        )

    def _league(self, filters: Filters, currency: Currency) -> tuple[Markup, _Chart | None]:
        columns = [
            self._player,
            markup.count_column("Sessions", "sessions"),
            markup.count_column("Hands", "hands", kind="number wide"),
            markup.result_column("Net", "net"),
            markup.rulings_column(),
        ]
        rows = player_stats(self._dataset, filters).to_dicts()
        curve = curves.by_session(self._dataset, filters)
        return markup.table_of_first(_MOST_ROWS, rows, columns), _chart(curve, currency, "session")

    def _rake_payers(self, filters: Filters) -> Markup:
        rows = rake_by_player(self._dataset, filters).filter(
            pl.col("net_before_rake") != pl.col("net_after_rake")
        )
        return markup.table_of_first(
            _MOST_ROWS, rows.to_dicts(), [self._player, *session_tables.rake_columns()]
        )

    def _disputes(self) -> Markup:
        def described(hand: FlaggedHand) -> Markup:
            session = session_heading(self._sessions[hand.session]) if self._is_season else ""
            note = f"“{hand.decision.note}”" if hand.decision and hand.decision.note else ""
            return markup.with_detail(
                f"Hand {hand.number}: {', '.join(hand.rules)}", markup.joined([session, note], " · ")
            )

        columns = [
            Column("Hand that broke a rule", described, kind="words"),
            Column("Ruling", session_tables.status_badge),
        ]
        hands = flagged_hands(self._dataset.sessions, list(self._sessions))
        return markup.table_of_first(_MOST_ROWS, hands, columns)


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
    labels = {height(level): money_text(level, currency) for level in levels}
    return _Chart(f"Net so far, over {counted(steps, unit)}", labels, lines)
