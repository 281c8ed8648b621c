"""Each report of ``floorcall rake``: its tables, and how they look in a terminal."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import polars as pl
from rich.text import Text

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import Filters
from floorcall.analytics.rake.inferred import FEWEST_RAKED_HANDS, infer_schedules
from floorcall.analytics.rake.paid import ATTRIBUTIONS, TOO_EXPENSIVE, rake_by_player, rake_totals
from floorcall.analytics.rake.target import schedules_raising
from floorcall.analytics.rake.what_if import (
    ASSUMED_PACE,
    ASSUMPTION,
    break_even_rates,
    what_if,
    what_if_totals,
    with_schedule_text,
)
from floorcall.model.games import GAMES
from floorcall.model.money import Amount, is_real_money, money_text, to_cent
from floorcall.model.stakes import RakeSchedule
from floorcall.model.text import counted, first_listed, listed
from floorcall.reports.terminal.columns import (
    GAME,
    HANDS,
    PLAYER,
    SESSION,
    STAKES,
    Column,
    Row,
    figure,
    money,
    note,
    number,
    result,
    show,
    words,
)
from floorcall.reports.terminal.output import messages, plain, results

Tables: TypeAlias = Mapping[str, pl.DataFrame]

_NO_CASH_GAMES = "No cash game fits the filters given. Tournament chips are never raked."
_KINDS = {"rake": "rake", "jackpot": "jackpot drops", "time_charge": "time charges"}
_RATES = {"per_hand": "a hand", "per_hour": "an hour"}
_MOST_NAMED = 7
_SIDE_BY_SIDE = 4
_SHARES = ("jackpot_paid", *(f"rake_{method}" for method in ATTRIBUTIONS))


class Answer(NamedTuple):
    tables: Tables
    """By their names in JSON. The first is the one that --output writes."""
    show: Callable[[Tables, int], None]


def players(dataset: Dataset, filters: Filters) -> Answer:
    rows = rake_by_player(dataset, filters).drop(_SHARES)
    return Answer({"players": rows, **games(dataset, filters).tables}, _show_players)


def games(dataset: Dataset, filters: Filters) -> Answer:
    rows = rake_totals(dataset, filters, ["game", "stakes"]).drop("time_charge")
    return Answer({"games": rows, "totals": rake_totals(dataset, filters)}, _show_games)


def sessions(dataset: Dataset, filters: Filters) -> Answer:
    rows = rake_totals(dataset, filters, ["session"])
    return Answer({"sessions": rows, "totals": rake_totals(dataset, filters)}, _show_sessions)


def shares(dataset: Dataset, filters: Filters, rakeback: Decimal | None = None) -> Answer:
    rows = rake_by_player(dataset, filters, rakeback=rakeback)
    rows = rows.select("player", "currency", "hands", "rake_paid", *_SHARES, "^rakeback_.*$")
    return Answer({"shares": rows, "totals": rake_totals(dataset, filters)}, _show_shares)


def schedules(dataset: Dataset, filters: Filters) -> Answer:
    return Answer({"schedules": infer_schedules(dataset, filters).schedules}, _show_schedules)


def departures(dataset: Dataset, filters: Filters) -> Answer:
    return Answer({"departures": infer_schedules(dataset, filters).departures}, _show_departures)


def under_schedules(dataset: Dataset, filters: Filters, tried: Sequence[RakeSchedule]) -> Answer:
    outcomes = what_if(dataset, tried, filters)
    tables = {
        "what_if": with_schedule_text(outcomes, tried),
        "what_if_totals": with_schedule_text(what_if_totals(outcomes), tried),
        "break_even": break_even_rates(dataset, filters),
    }
    return Answer(tables, _show_what_if)


def plans(dataset: Dataset, filters: Filters, target: Amount) -> Answer:
    return Answer({"plans": schedules_raising(dataset, target, filters)}, _show_plans)


BY_NAME: dict[str, Callable[[Dataset, Filters], Answer]] = {
    "players": players,
    "games": games,
    "sessions": sessions,
    "shares": shares,
    "schedules": schedules,
    "departures": departures,
}


def _share_of_bets(row: Row) -> Text:
    if row["share_of_bets"] is None:
        return Text()
    share = f"{row['share_of_bets']:.2f}%"
    return plain(f"! {share}", "bold red") if row["too_expensive"] else plain(share)


_OF_BETS = Column("Of bets", lambda rows: [_share_of_bets(row) for row in rows])


def _unless_all_zero(rows: pl.DataFrame, **headings: str) -> list[Column]:
    return [money(heading, name) for name, heading in headings.items() if rows[name].sum()]


def _where_raked(tables: Tables, name: str) -> pl.DataFrame:
    """Leaves out the currencies in which the house took nothing."""
    raked = tables["totals"].filter(pl.col("total") > 0)
    return tables[name].join(raked, on="currency", how="semi", maintain_order="left")


def _show_players(tables: Tables, top: int) -> None:
    if not _show_totals(tables["totals"]):
        return
    _show_by_game(_where_raked(tables, "games"), top)
    payers = _where_raked(tables, "players")
    if not (payers["hands"].sum() or payers["time_charge"].sum()):
        note("The records give this as a total, so it counts against no player.")
        return
    paid = money("Rake paid", "rake_paid"), *_unless_all_zero(payers, time_charge="Time")
    before, after = result("Before rake", "net_before_rake"), result("After rake", "net_after_rake")
    show("Who paid it", payers, (PLAYER, HANDS, before, *paid, after), top)
    beaten = payers.filter("beaten_by_rake")["player"].unique(maintain_order=True).to_list()
    if beaten:
        names = first_listed(beaten, _MOST_NAMED, "{:,} others")
        results.print(plain(f"Ahead before the rake and behind after it: {names}.\n"))
    if _has_written_rake(tables):
        note("What is recorded only as a night's total counts against no player.")
    if payers["rake_paid"].sum():
        note("The rake counts against whoever won the pot: without it, only their result would change.")


def _has_written_rake(tables: Tables) -> bool:
    """The totals have it, whereas the rows by game hold only what came out of recorded pots."""
    in_all, from_pots = (int(tables[name]["rake"].sum()) for name in ("totals", "games"))
    return to_cent(in_all) > to_cent(from_pots)


def _show_games(tables: Tables, top: int) -> None:
    if _show_totals(tables["totals"]):
        _show_by_game(_where_raked(tables, "games"), top)


def _show_sessions(tables: Tables, top: int) -> None:
    if _show_totals(tables["totals"]):
        rows = _where_raked(tables, "sessions")
        taken = money("Rake", "rake"), *_unless_all_zero(rows, jackpot="Jackpot", time_charge="Time")
        rates = money("Per hour", "per_hour"), _OF_BETS
        show("Rake by session", rows, (SESSION, HANDS, *taken, *rates), top, ends=True)
        _note_expensive(rows)


def _show_shares(tables: Tables, top: int) -> None:
    if not _show_totals(tables["totals"]):
        return
    rows = _where_raked(tables, "shares")
    methods = [money(method.capitalize(), f"rake_{method}") for method in ATTRIBUTIONS]
    show("Shares of the rake", rows, (PLAYER, HANDS, money("Winner pays", "rake_paid"), *methods), top)
    if "rakeback_dealt" in rows.columns:
        back = [money(method.capitalize(), f"rakeback_{method}") for method in ATTRIBUTIONS]
        show("Rakeback", rows, (PLAYER, *back), top)
    meanings = [f"{method.capitalize()}: {meaning}" for method, meaning in ATTRIBUTIONS.items()]
    note(
        "\n".join(["Winner pays: All that came out of the pots they won, with any jackpot drop.", *meanings])
    )


def _show_schedules(tables: Tables, top: int) -> None:
    rows = tables["schedules"]
    if rows.is_empty():
        messages.print(f"No game has the {FEWEST_RAKED_HANDS} raked hands that it takes to see a schedule.")
        return
    room = words("Game", _room)
    schedule = words("Appears to charge", lambda row: row["schedule"] or "no one schedule fits")
    show("Schedules seen in the hands", rows, (room, schedule, HANDS, number("Differ", "departures")), top)
    if rows["departures"].sum():
        note("`floorcall rake --report departures` lists the hands that differ.")


def _room(row: Row) -> str:
    facts = GAMES[row["game"]].title, row["session"] or row["format"], row["year"]
    where = ", ".join(str(fact) for fact in facts if fact)
    return f"{where}\n{row['stakes']}"


def _show_departures(tables: Tables, top: int) -> None:
    rows = tables["departures"]
    if rows.is_empty():
        messages.print("No hand departs from a schedule that could be inferred.")
        return
    place = words("Where", lambda row: f"{row['file']}:{row['line']}")
    amounts = money("Pot", "pot"), money("Rake", "rake"), money("Expected", "expected")
    show(
        "Warning: hands that depart from the usual rake",
        rows,
        (words("Hand", "number"), place, *amounts),
        top,
    )
    note("The schedule is inferred from the hands, so a departure proves nothing against the room.")


def _show_what_if(tables: Tables, top: int) -> None:
    outcomes, totals = tables["what_if"], tables["what_if_totals"]
    if outcomes.is_empty():
        messages.print(_NO_CASH_GAMES)
        return
    label = (pl.int_range(pl.len()) + 1).over("currency").cast(pl.String)
    totals = totals.with_columns(label=label)
    winners = figure("Winners", lambda row: f"{row['winners']:,} (was {row['actual_winners']:,})")
    takes = money("House takes", "total"), money("Change", "change", signed=True)
    show("What if", totals, (words("#", "label"), words("Schedule", "schedule"), *takes, winners), 0)

    labelled = outcomes.join(totals.select("schedule", "currency", "label"), on=["schedule", "currency"])
    wide = (
        outcomes.unique(["player", "currency"], maintain_order=True)
        .select("player", "currency", "actual_net")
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
        columns = PLAYER, result("Actual", "actual_net"), *under[first : first + _SIDE_BY_SIDE]
        show("Each player's result", wide, columns, top, ends=True)
    note(" ".join(_caveats(tables)))


def _caveats(tables: Tables) -> list[str]:
    outcomes, caveats = tables["what_if"], [ASSUMPTION]
    if tables["break_even"].height:
        caveats.append("“Even at” is the uncapped share of each pot that would take all a winner's profit.")
    if outcomes["time_charge"].sum():
        caveats.append(ASSUMED_PACE)
    caveats.append("Only the hands recorded are raked; rake written as a night's total stays.")
    if outcomes["currency"].n_unique() > 1:
        caveats.append("A schedule's amounts are read in each currency's own units.")
    return caveats


def _show_plans(tables: Tables, top: int) -> None:
    rows = tables["plans"]
    if rows.is_empty():
        messages.print("Finding a schedule takes the hands of a cash game, and none fit the filters given.")
        return
    columns = (
        words("Schedule", "schedule"),
        money("Raises a night", "per_session"),
        number("Nights", "sessions"),
    )
    show("The lightest schedule of each kind", rows, columns, top)
    note(f"{ASSUMPTION} {ASSUMED_PACE}")


def _show_totals(totals: pl.DataFrame) -> bool:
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
    if row["share_of_bets"]:
        hands = counted(row["hands"], "hand")
        on_hands = money_text(to_cent(round(row["share_of_bets"] * row["money_bet"] / 100)), currency)
        text.append(
            f" over {hands}" if on_hands == amount("total") else f". Of that, {on_hands} was on {hands}"
        )
        text.append(f": {row['share_of_bets']:.2f}% of all money bet")
    text.append(".")
    if row["rake"] != row["total"]:
        parts = [f"{amount(name)} in {kind}" for name, kind in _KINDS.items() if row[name]]
        text.append(f"\nThe total is {listed(parts)}.")
    rates = [f"{amount(name)} {per}" for name, per in _RATES.items() if to_cent(row[name] or 0)]
    if row["bb_per_100"]:
        rates.append(f"{row['bb_per_100']:,.1f} big blinds per 100 hands")
    if rates:
        text.append(f"\nA table pays {listed(rates, 'or')}.")
    return text


def _show_by_game(rows: pl.DataFrame, top: int) -> None:
    taken = money("Rake", "rake"), *_unless_all_zero(rows, jackpot="Jackpot")
    rates = number("bb/100", "bb_per_100", "{:,.1f}"), _OF_BETS
    show("Rake by game", rows, (GAME, STAKES, HANDS, *taken, *rates), top)
    _note_expensive(rows)


def _note_expensive(rows: pl.DataFrame) -> None:
    if marked := rows["too_expensive"].sum():
        note(
            f"! The house took over {TOO_EXPENSIVE}% of all money bet in {marked:,} of these "
            f"{rows.height:,}: by the rule of thumb, too expensive to play in."
        )
