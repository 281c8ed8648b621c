"""How one player plays, held against the group: the lower half of the Player page."""

import polars as pl
from markupsafe import Markup

from floorcall.analytics.filters import Filters
from floorcall.analytics.stats import draw, style
from floorcall.analytics.stats.standings import results_by
from floorcall.analytics.stats.winnings import rivals
from floorcall.analytics.style_flags import POSITIONS
from floorcall.dashboard import charts, tips, ui
from floorcall.dashboard.state import View
from floorcall.reports import markup
from floorcall.reports.markup import Column, Row, Tile

_RIVALS_EACH_WAY = 5
_PLAIN_NAMES = {
    "vpip": "Plays the hand",
    "pfr": "Raises early",
    "three_bet": "Re-raises",
    "steal": "Attacks the blinds",
    "c_bet": "Follows up on the flop",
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
        chances = own.get(f"{figure}_chances")
        sample = f" Here {own[f'{figure}_count']:,} of {chances:,}." if chances else ""
        return markup.explained(_PLAIN_NAMES[figure], f"{label}. {meaning}{sample}")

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
    rows = view.ask(results_by, "position", filters).sort(pl.col("position").cast(pl.Enum(POSITIONS)))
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
        Column("Game", lambda row: ui.game_title(row["game"]), kind="words"),
        markup.number_column("Hands", "hands", tip=tips.HANDS),
        Column("Win rate", ui.win_rate, tips.WIN_RATE),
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
    charts.gains(ends["opponent"].to_list(), ends["net"].to_list(), filters.currency or "", view.colour)
    cut = f" These are the two ends of {rows.height:,} opponents." if ends.height < rows.height else ""
    ui.aside(f"To the right, money won from that player; to the left, money lost to them.{cut}")


def draw_habits(view: View, filters: Filters, habits: Row) -> None:
    def tile(figure: str) -> Tile | None:
        label, meaning = draw.FIGURES[figure]
        sample = f"{habits[f'{figure}_count']:,} of {habits[f'{figure}_chances']:,}"
        return None if habits[figure] is None else Tile(label, f"{habits[figure]:.0f}%", sample, meaning)

    taken = habits["cards_drawn"]
    average = (
        None if taken is None else Tile("Cards drawn", f"{taken:.1f}", "on average", "At the first draw.")
    )
    ui.show(markup.tiles([*map(tile, draw.FIGURES), average]))
    columns = [
        Column(
            "Drew", lambda row: str(row["drew"] or "Stood pat"), "Cards taken at the first draw.", "words"
        ),
        markup.number_column("Hands", "hands"),
        Column("Won", lambda row: f"{row['won']:.0f}%", "Hands in which they won any of the pot."),
        markup.result_column("Per hand", "per_hand", "The average net of such a hand."),
        markup.result_column("Net", "net", "Won less lost in these hands, after rake."),
    ]
    if rows := view.ask(draw.results_by_draw, filters).to_dicts():
        ui.show(markup.table(rows, columns))
