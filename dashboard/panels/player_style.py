"""How one player plays, held against the group: the lower half of the Player page."""

import polars as pl
from markupsafe import Markup

from floorcall.analytics.filters import Filters
from floorcall.analytics.stats import draw, style
from floorcall.analytics.stats.standings import results_by
from floorcall.analytics.stats.winnings import rivals
from floorcall.dashboard import charts, ui
from floorcall.dashboard.labels import game_title
from floorcall.dashboard.state import View
from floorcall.reports import markup, tips
from floorcall.reports.markup import Column, Row, Tile

_RIVALS_EACH_WAY = 5
_PLAIN_NAMES = {
    "vpip": "Plays the hand",
    "pfr": "Raises in the first round",
    "three_bet": "Re-raises",
    "steal": "Attacks the blinds",
    "c_bet": "Bets again next round",
    "fold_to_c_bet": "Folds to that bet",
    "aggression_frequency": "Bets, rather than calls",
    "wtsd": "Goes to showdown",
    "won_at_showdown": "Wins at showdown",
}


def style_against_group(view: View, filters: Filters) -> None:
    own = view.ask(style.style, filters).row(0, named=True)
    group = view.ask(style.style, filters.but(players=()), ("currency",)).row(0, named=True)
    gauge = Markup('<div class="gauge" style="--own:{:.1f}%;--group:{:.1f}%;--colour:{}"></div>')

    def named(figure: str) -> str:
        label, meaning = style.FIGURES[figure]
        return markup.with_detail(
            markup.explained(_PLAIN_NAMES[figure], f"{label}. {meaning}"), _sample(own, figure)
        )

    columns = [
        Column("Habit", named, kind="words"),
        Column(
            "",
            lambda figure: gauge.format(own[figure], group[figure], view.colour(own["player"])),
            kind="gauged",
        ),
        Column("Player", lambda figure: f"{own[figure]:.0f}%", kind="number strong"),
        Column(
            "Group",
            lambda figure: markup.toned(f"{group[figure]:.0f}%", "faint"),
            "Everyone together: the mark on the bar.",
        ),
    ]
    if figures := [figure for figure in _PLAIN_NAMES if own[figure] is not None]:
        ui.show(markup.table(figures, columns))
    else:
        ui.aside("These hands gave the player no decision to make.")


def by_position(view: View, filters: Filters) -> None:
    rows = view.ask(results_by, "position", filters)
    if rows.is_empty():
        ui.aside("Stud has no positions.")
        return
    labels = [
        f"{position.capitalize()} ({hands:,})" for position, hands in rows.select("position", "hands").rows()
    ]
    charts.gains(labels, rows["net"].to_list(), filters.currency or "")
    ui.aside("Net in each seat, with the number of hands.")


def by_game(view: View, filters: Filters) -> None:
    columns = [
        Column("Game", lambda row: game_title(row["game"]), kind="words"),
        markup.count_column("Hands", "hands", tip=tips.HANDS),
        ui.win_rate_column(),
        markup.result_column("Net", "net", "Won less lost in these hands, after rake."),
    ]
    ui.show(markup.table(view.ask(results_by, "game", filters).to_dicts(), columns))


def opponents(view: View, filters: Filters) -> None:
    rows = view.ask(rivals, filters)
    if rows.is_empty():
        ui.aside("No money changed hands.")
        return
    ends = pl.concat([rows.head(_RIVALS_EACH_WAY), rows.tail(_RIVALS_EACH_WAY)]).unique(
        "opponent", maintain_order=True
    )
    charts.player_bars(view, ends["opponent"].to_list(), ends["net"].to_list(), filters.currency or "")
    cut = f" These are the two ends of {rows.height:,} opponents." if ends.height < rows.height else ""
    ui.aside(f"To the right, money won from that player; to the left, money lost to them.{cut}")


def draw_habits(view: View, filters: Filters, habits: Row) -> None:
    def tile(figure: str) -> Tile:
        label, meaning = draw.FIGURES[figure]
        return Tile(label, f"{habits[figure]:.0f}%", _sample(habits, figure), meaning)

    figures = [tile(figure) for figure in draw.FIGURES if habits[figure] is not None]
    if (taken := habits["cards_drawn"]) is not None:
        figures.append(Tile("Cards drawn", f"{taken:.1f}", "on average", "At the first draw."))
    ui.show(markup.tiles(figures))
    columns = [
        Column(
            "Drew", lambda row: str(row["drew"] or "Stood pat"), "Cards taken at the first draw.", "words"
        ),
        markup.count_column("Hands", "hands"),
        Column("Won", lambda row: f"{row['won']:.0f}%", "Hands in which they won any of the pot."),
        markup.result_column("Per hand", "per_hand", "The average net of such a hand."),
        markup.result_column("Net", "net", "Won less lost in these hands, after rake."),
    ]
    if rows := view.ask(draw.results_by_draw, filters).to_dicts():
        ui.show(markup.table(rows, columns))


def _sample(row: Row, figure: str) -> str:
    """``3 of 4``: 75% means little without it."""
    chances = row.get(f"{figure}_chances")
    return f"{row[f'{figure}_count']:,} of {chances:,}" if chances else ""
