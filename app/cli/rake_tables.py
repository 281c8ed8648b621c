"""The rake reports as they look in a terminal. Loaded only once `floorcall rake` runs."""

from collections.abc import Mapping

import polars as pl
from rich.text import Text

from floorcall.analytics.rake.inferred import FEWEST_RAKED_HANDS
from floorcall.analytics.rake.paid import ATTRIBUTIONS, TOO_EXPENSIVE
from floorcall.analytics.rake.what_if import ASSUMPTION
from floorcall.analytics.stats.totals import HANDS_AN_HOUR
from floorcall.cli.figures import (
    GAME,
    HANDS,
    PLAYER,
    STAKES,
    Column,
    Row,
    money,
    note,
    number,
    result,
    show,
    words,
)
from floorcall.cli.output import messages, plain, results
from floorcall.model.money import is_real_money, money_text, to_cent
from floorcall.model.text import counted, listed

Tables = Mapping[str, pl.DataFrame]

_NO_CASH_GAMES = "No cash game fits the filters given. Tournament chips are never raked."
_KINDS = {"rake": "rake", "jackpot": "jackpot drops", "time_charge": "time charges"}
_RATES = {"per_hand": "a hand", "per_hour": "an hour"}
_MOST_NAMED = 8
_SIDE_BY_SIDE = 4


def _share_of_bets(row: Row) -> str | Text:
    if row["share_of_bets"] is None:
        return ""
    share = f"{row['share_of_bets']:.2f}%"
    return plain(f"! {share}", "bold red") if row["too_expensive"] else share


def _unless_all_zero(rows: pl.DataFrame, **headings: str) -> list[Column]:
    return [money(heading, name) for name, heading in headings.items() if rows[name].sum()]


def _where_raked(tables: Tables, name: str) -> pl.DataFrame:
    """Leaves out the currencies in which the house took nothing."""
    raked = tables["totals"].filter(pl.col("total") > 0)
    return tables[name].join(raked, on="currency", how="semi", maintain_order="left")


def print_players(tables: Tables, top: int) -> None:
    if not _print_totals(tables["totals"]):
        return
    _print_games(_where_raked(tables, "games"), top)
    players = tables["players"].filter(pl.col("rake_paid") + pl.col("time_charge") > 0)
    payers = _where_raked(tables, "players")
    paid = money("Rake paid", "rake_paid"), *_unless_all_zero(payers, time_charge="Time")
    before, after = result("Before rake", "net_before_rake"), result("After rake", "net_after_rake")
    show("Who paid it", payers, (PLAYER, HANDS, before, *paid, after), top)
    beaten = players.filter("beaten_by_rake")["player"].unique(maintain_order=True).to_list()
    if len(beaten) > _MOST_NAMED:
        beaten[_MOST_NAMED - 1 :] = [f"{len(beaten) - _MOST_NAMED + 1:,} others"]
    if beaten:
        results.print(plain(f"Ahead before the rake and behind after it: {listed(beaten)}.\n"))
    if players.height:
        note("The rake counts against whoever won the pot: without it, only their result would change.")


def print_games(tables: Tables, top: int) -> None:
    if _print_totals(tables["totals"]):
        _print_games(_where_raked(tables, "games"), top)


def print_sessions(tables: Tables, top: int) -> None:
    if _print_totals(tables["totals"]):
        rows = _where_raked(tables, "sessions")
        taken = money("Rake", "rake"), *_unless_all_zero(rows, jackpot="Jackpot", time_charge="Time")
        rates = money("Per hour", "per_hour"), Column("Of bets", _share_of_bets)
        show("Rake by session", rows, (words("Session", "session"), HANDS, *taken, *rates), top, ends=True)
        _note_expensive(rows)


def print_shares(tables: Tables, top: int) -> None:
    if not _print_totals(tables["totals"]):
        return
    rows = _where_raked(tables, "players")
    shares = [money(method.capitalize(), f"rake_{method}") for method in ATTRIBUTIONS]
    show("Shares of the rake", rows, (PLAYER, HANDS, money("Winner pays", "rake_paid"), *shares), top)
    if "rakeback_dealt" in rows.columns:
        back = [money(method.capitalize(), f"rakeback_{method}") for method in ATTRIBUTIONS]
        show("Rakeback", rows, (PLAYER, *back), top)
    meanings = [f"{method.capitalize()}: {meaning}" for method, meaning in ATTRIBUTIONS.items()]
    note(
        "\n".join(["Winner pays: All that came out of the pots they won, with any jackpot drop.", *meanings])
    )


def print_schedules(tables: Tables, top: int) -> None:
    rows = tables["schedules"]
    if rows.is_empty():
        messages.print(f"No game has the {FEWEST_RAKED_HANDS} raked hands that it takes to see a schedule.")
        return
    room = Column("Game", _room, is_number=False)
    schedule = Column("Appears to charge", lambda row: row["schedule"] or "no one schedule fits", False)
    show("Schedules seen in the hands", rows, (room, schedule, HANDS, number("Differ", "departures")), top)
    if rows["departures"].sum():
        note("`floorcall rake --report departures` lists the hands that differ.")


def _room(row: Row) -> str:
    where = ", ".join(map(str, filter(None, (GAME.cell(row), row["session"] or row["format"], row["year"]))))
    return f"{where}\n{row['stakes']}"


def print_departures(tables: Tables, top: int) -> None:
    rows = tables["departures"]
    if rows.is_empty():
        messages.print("No hand departs from a schedule that could be inferred.")
        return
    place = Column("Where", lambda row: f"{row['file']}:{row['line']}", is_number=False)
    amounts = money("Pot", "pot"), money("Rake", "rake"), money("Expected", "expected")
    show(
        "Warning: hands that depart from the usual rake",
        rows,
        (words("Hand", "number"), place, *amounts),
        top,
    )
    note("The schedule is inferred from the hands, so a departure proves nothing against the room.")


def print_what_if(tables: Tables, top: int) -> None:
    outcomes, totals = tables["what_if"], tables["what_if_totals"]
    if outcomes.is_empty():
        messages.print(_NO_CASH_GAMES)
        return
    label = (pl.int_range(pl.len()) + 1).over("currency").cast(pl.String)
    totals = totals.with_columns(label=label)
    winners = Column("Winners", lambda row: f"{row['winners']:,} (was {row['actual_winners']:,})")
    takes = (
        money("House takes", "total"),
        Column("Change", lambda row: str(result("", "change").cell(row)), amount="change"),
    )
    show("What if", totals, (words("#", "label"), words("Schedule", "schedule"), *takes, winners), 0)

    labelled = outcomes.join(totals.select("schedule", "currency", "label"), on=["schedule", "currency"])
    wide = (
        outcomes.unique(["player", "currency"], maintain_order=True)
        .select("player", "currency", "actual")
        .join(
            labelled.pivot("label", index=["player", "currency"], values="net"),
            on=["player", "currency"],
            maintain_order="left",
        )
        .join(tables["break_even"], on=["player", "currency"], how="left", maintain_order="left")
    )
    under = [result(f"Under {label}", label) for label in totals["label"].unique(maintain_order=True)]
    under.append(number("Even at", "break_even", "{:.1f}%"))
    for first in range(0, len(under), _SIDE_BY_SIDE):
        columns = PLAYER, result("Actual", "actual"), *under[first : first + _SIDE_BY_SIDE]
        show("Each player's result", wide, columns, top, ends=True)
    caveats = [ASSUMPTION]
    if tables["break_even"].height:
        caveats.append("“Even at” is the uncapped share of each pot that would take all a winner's profit.")
    if outcomes["time_charge"].sum():
        caveats.append(f"Where hands have no times, a time charge assumes {HANDS_AN_HOUR} hands an hour.")
    if (outcomes["hands"] == 0).any():
        caveats.append("A session with no hands recorded has no pots to rake.")
    if outcomes["currency"].n_unique() > 1:
        caveats.append("A schedule's amounts are read in each currency's own units.")
    note(" ".join(caveats))


def print_plans(tables: Tables, top: int) -> None:
    rows = tables["plans"]
    if rows.is_empty():
        messages.print("Finding a schedule takes the hands of a cash game, and none fit the filters given.")
        return
    columns = words("Schedule", "schedule"), money("Raises a night", "per_night"), number("Nights", "nights")
    show("The lightest schedule of each kind", rows, columns, top)
    note(f"{ASSUMPTION} Where hands have no times, a time charge assumes {HANDS_AN_HOUR} hands an hour.")


PRINTERS = {
    "players": print_players,
    "games": print_games,
    "sessions": print_sessions,
    "shares": print_shares,
    "schedules": print_schedules,
    "departures": print_departures,
}


def _print_totals(totals: pl.DataFrame) -> bool:
    """Says whether the house took anything."""
    if totals.is_empty():
        messages.print(_NO_CASH_GAMES)
        return False
    if not totals["total"].sum():
        results.print("No rake is recorded. To see what a card room would have taken, try:")
        results.print("  floorcall rake --what-if '10% up to $4'")
        return False
    for row in totals.filter(pl.col("total") > 0).iter_rows(named=True):
        results.print(_headline(row))
        results.print()
    return True


def _headline(row: Row) -> Text:
    currency = row["currency"]

    def amount(name: str) -> str:
        return money_text(to_cent(row[name]), currency)

    unit = "" if is_real_money(currency) else f" in {currency}"
    text = Text.assemble(plain(f"The house took {amount('total')}{unit}", "bold"))
    if row["share_of_bets"] is not None:
        text.append(f" over {counted(row['hands'], 'hand')}: {row['share_of_bets']:.2f}% of all money bet")
    text.append(".")
    if row["rake"] != row["total"]:
        parts = [f"{amount(name)} in {kind}" for name, kind in _KINDS.items() if row[name]]
        text.append(f"\nThat is {listed(parts)}.")
    rates = [f"{amount(name)} {per}" for name, per in _RATES.items() if to_cent(row[name] or 0)]
    if row["bb_per_100"]:
        rates.append(f"{row['bb_per_100']:,.1f} big blinds per 100 hands")
    if rates:
        text.append(f"\nA table pays {listed(rates, 'or')}.")
    return text


def _print_games(rows: pl.DataFrame, top: int) -> None:
    taken = money("Rake", "rake"), *_unless_all_zero(rows, jackpot="Jackpot")
    rates = number("bb/100", "bb_per_100", "{:,.1f}"), Column("Of bets", _share_of_bets)
    show("Rake by game", rows, (GAME, STAKES, HANDS, *taken, *rates), top)
    _note_expensive(rows)


def _note_expensive(rows: pl.DataFrame) -> None:
    if marked := rows["too_expensive"].sum():
        note(
            f"! The house took over {TOO_EXPENSIVE}% of all money bet in {marked:,} of these "
            f"{rows.height:,}: by the rule of thumb, too expensive to play in."
        )
