import random
from decimal import Decimal
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from floorcall.analytics.filters import Filters
from floorcall.analytics.rake.inferred import infer_schedules
from floorcall.analytics.rake.paid import rake_by_player, rake_totals
from floorcall.analytics.rake.target import schedules_raising
from floorcall.analytics.rake.what_if import break_even_rates, rake_under, what_if, what_if_totals
from floorcall.grammar.notation import parse_rake
from floorcall.model.money import CENT, UNIT, decimal_text
from floorcall.model.stakes import RakeSchedule
from floorcall.store.book.entries import ChipValue
from support.datasets import column, dataset_of, in_memory, results_in
from support.stores import room_hands

SIX_HANDED = """
Game: hold'em
Limit: no limit
Blinds: $1/$2
Rake: 3%
Players: D $200, C $200, E $200, F $200, A $200, B $200
E folds, F folds, A raises to $9, B calls, D folds, C calls
Flop
C checks, A bets $36, B calls, C folds
Turn
Everyone checks
River
Everyone checks
A wins
"""


def play(bet):
    return f"Bo calls, Ana checks\nFlop\nAna bets ${bet}, Bo calls\nTurn\nAna bets $2, Bo folds\n"


def night(bets, rake="none"):
    """Heads-up hands in which Ana wins a pot of twice each bet plus $4; a bet of 0 ends before the flop."""
    hands = [
        f"Hand\nDealer: Bo\n{play(bet)}"
        if bet
        else "Hand\nDealer: Bo\nBo calls, Ana raises to $6, Bo folds\n"
        for bet in bets
    ]
    settings = f"Game: hold'em\nLimit: no limit\nBlinds: $1/$2\nRake: {rake}\nPlayers: Ana, Bo\n"
    return settings + "".join(hands)


def test_the_four_ways_to_share_the_rake():
    rows = rake_by_player(dataset_of(SIX_HANDED), rakeback=Decimal(30)).sort("player")

    def shares(name):
        return " ".join(column(rows, name).values())

    assert shares("rake_dealt") == "0.50 0.50 0.50 0.50 0.50 0.50"
    assert shares("rake_contributed") == "0.75 0.75 0.75 0.75 0 0"
    assert shares("rake_weighted") == "1.35 1.35 0.27 0.03 0 0"
    assert shares("rake_paid") == "3 0 0 0 0 0"
    assert shares("net_after_rake") == "52 -45 -9 -1 0 0"
    assert shares("net_before_rake") == "55 -45 -9 -1 0 0"
    assert column(rows, "rakeback_weighted")["A"] == "0.405"


def test_shares_that_do_not_divide_evenly_still_add_up_exactly():
    rows = rake_by_player(dataset_of(SIX_HANDED.replace("3%", "$1 per hand")))
    assert (
        rows.select("rake_dealt", "rake_contributed", "rake_weighted", "rake_paid").sum().row(0)
        == (UNIT,) * 4
    )


def test_shares_add_up_after_chips_become_money():
    records = results_in(SIX_HANDED.replace("3%", "1 per hand").replace("$", ""))
    [session] = in_memory(records).sessions.by_name.values()
    dataset = in_memory(records, chip_values={it.reference: ChipValue(CENT, "USD") for it in session.strands})
    assert rake_totals(dataset).select("currency", "rake").row(0) == ("USD", CENT)
    assert rake_by_player(dataset)["rake_dealt"].sum() == CENT


def test_a_game_is_marked_only_over_five_percent_of_all_money_bet():
    def totals(rake):
        return rake_totals(dataset_of(night([8, 48], rake)), by=["game", "stakes"]).row(0, named=True)

    assert (totals("5%")["share_of_bets"], totals("5%")["too_expensive"]) == (5, False)
    dear = totals("10%")
    assert dear["too_expensive"]
    assert (dear["money_bet"], dear["per_hand"], dear["bb_per_100"]) == (120 * UNIT, 6 * UNIT, 300)


def test_antes_carried_over_a_passed_out_deal_are_bet_once_and_not_raked_until_won():
    dataset = dataset_of("""
        Game: jacks or better
        Limit: $5-$10
        Ante: $1
        Players: Ana $50, Bo $50
        Hand 1
        Everyone checks
        Hand 2
        Bo opens, Ana folds
    """)
    assert column(rake_totals(dataset), "money_bet", by="currency") == {"USD": "4"}
    assert column(what_if(dataset, [parse_rake("$1 per hand")]), "rake") == {"Bo": "1", "Ana": "0"}


def test_a_winner_before_the_rake_can_be_a_loser_after_it():
    text = night([2], "$3 per hand") + "Hand\nDealer: Bo\nBo raises to $6, Ana folds\n"
    assert column(rake_by_player(dataset_of(text)), "beaten_by_rake") == {"Ana": True, "Bo": False}


TIMED = """
Date: 2026-03-06 20:00
Game: hold'em
Limit: no limit
Blinds: $1/$2
Rake: $6 per half hour
Players: Ana $100, Bo $100
Hand 1
Bo folds
Date: 2026-03-06 20:50
Hand 2
Ana raises to $6, Bo folds
"""


def test_a_time_charge_has_its_own_column():
    dataset = dataset_of(TIMED)
    assert rake_totals(dataset).select("rake", "time_charge", "total").row(0) == (0, 24 * UNIT, 24 * UNIT)
    assert column(rake_by_player(dataset), "net_after_rake") == {"Ana": "-9", "Bo": "-15"}


def test_a_time_charge_is_tried_on_a_typed_nights_whole_length():
    text = TIMED.replace("$6 per half hour", "none") + "Time: 23:00\nAna cashes out $103\nBo cashes out $97\n"
    outcomes = what_if(dataset_of(text), [parse_rake("$6 per half hour")])
    assert column(outcomes, "time_charge") == {"Ana": "36", "Bo": "36"}


@pytest.mark.parametrize(
    "rake",
    ["none", "5%", "10% up to $4", "2.5% up to $3, no flop no drop", "$1 per hand", "$6 per half hour"],
)
def test_a_schedule_replayed_on_its_own_hands_changes_nothing(rake):
    text = TIMED if "hour" in rake else night([0, 2, 3.33, 17, 48, 90], rake)
    assert what_if(dataset_of(text), [parse_rake(rake)])["change"].to_list() == [0, 0]


def test_the_raked_samples_replayed_under_their_own_schedule_give_their_real_results():
    season = Path(str(files("floorcall.sample_histories") / "simulated-season"))
    nights = [season / f"2026-{day}.txt" for day in ("03-06", "08-07", "09-04", "12-04")]
    outcomes = what_if(dataset_of(*nights, flagged=1), [parse_rake("10% up to $3, no flop no drop")])
    assert outcomes["rake"].sum() > 100 * UNIT
    assert outcomes["net"].to_list() == outcomes["actual_net"].to_list()


def test_what_a_card_room_would_have_taken_from_an_unraked_game():
    schedules = [
        parse_rake(text) for text in ("10% up to $4", "10% up to $4, no flop no drop", "$5 per half hour")
    ]
    outcomes = what_if(dataset_of(night([0, 8, 48])), schedules)
    assert column(what_if_totals(outcomes), "total", by="schedule") == {0: "6.40", 1: "6", 2: "10"}
    assert column(outcomes.filter(schedule=0), "net") == {"Ana": "55.60", "Bo": "-62"}


def test_the_break_even_rate_takes_exactly_a_winners_profit():
    dataset = dataset_of(night([8, 48], "5%"))
    assert column(break_even_rates(dataset), "break_even") == {"Ana": 50}
    assert column(what_if(dataset, [parse_rake("50%")], Filters(players=("Ana",))), "net") == {"Ana": "0"}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.builds(
        RakeSchedule,
        percent=st.decimals(0, 20, places=2),
        cap=st.none() | st.integers(0, 10**6),
        caps_by_players=st.sampled_from([(), ((3, UNIT), (5, 2 * UNIT))]),
        per_hand=st.integers(0, 10**5),
        no_flop_no_drop=st.booleans(),
    ),
    st.lists(
        st.tuples(
            st.integers(0, 10**16), st.integers(2, 9), st.integers(1, 4), st.sampled_from([CENT, UNIT])
        ),
        min_size=1,
    ),
)
def test_replayed_rake_is_what_the_referee_would_ask(schedule, hands):
    rows = pl.DataFrame(hands, ["pot", "dealt_in", "streets", "chip"], orient="row")
    replayed = rows.with_columns(passed_out=False, cancelled=False).select(rake_under(schedule)).to_series()
    assert replayed.to_list() == [
        schedule.rake_on(pot, players=players, past_first_round=streets > 1, chip=chip)
        for pot, players, streets, chip in hands
    ]


def test_schedules_that_raise_a_hosts_costs():
    dataset = dataset_of(night([8, 48]))
    plans = schedules_raising(dataset, 9 * UNIT)
    assert column(plans, "per_session", by="schedule") == {
        "7.5%": "9", "10% up to $7": "9", "$4.50 per hand": "9", "$4.50 per half hour": "9",
    }  # fmt: skip
    assert schedules_raising(dataset, 500 * UNIT)["schedule"].to_list() == ["$250 per half hour"]


BETS = [0] * 6 + [decimal_text(random.Random(n).randrange(200, 6000) * CENT) for n in range(60)]


@pytest.mark.parametrize("rake", ["5%", "4.5% up to $3, no flop no drop", "$2 per hand, no flop no drop"])
def test_a_schedule_is_inferred_from_its_hands(rake):
    inference = infer_schedules(dataset_of(night(BETS, rake)))
    assert inference.schedules.select("schedule", "departures").rows() == [(rake, 0)]


def test_a_hand_that_departs_from_the_inferred_schedule_is_listed():
    odd = "Hand\nRake: 9%\nDealer: Bo\n" + play(8)
    departures = infer_schedules(dataset_of(night(BETS, "5% up to $3") + odd)).departures
    assert departures.select("pot", "rake", "expected").rows() == [(20 * UNIT, 180 * CENT, UNIT)]


def test_no_schedule_is_made_up_for_an_erratic_rake_or_a_few_hands():
    erratic = "".join(f"Hand\nRake: {n % 4 + 2}%\nDealer: Bo\n{play(bet)}" for n, bet in enumerate(BETS[6:]))
    assert infer_schedules(dataset_of(night([]) + erratic)).schedules["schedule"].to_list() == [None]
    assert infer_schedules(dataset_of(night([8, 48], "5%"))).schedules.is_empty()


def inferred(*texts):
    schedules = infer_schedules(dataset_of(*texts)).schedules
    return schedules.select("schedule", "year", "departures").sort("year").rows()


def test_a_room_may_rake_only_some_hands_with_no_flop():
    spared = "Hand\nRake: none\nDealer: Bo\nBo folds\n" * 20
    assert inferred(night(BETS, "5%") + spared) == [("5%, and only sometimes with no flop", None, 0)]


def test_a_rake_that_is_often_a_chip_out_is_still_inferred():
    def taken(n, bet):
        return decimal_text((2 * bet + 4) * UNIT // 20 + (0, 0, 0, CENT, -CENT)[n % 5])

    hands = (
        f"Hand\nDealer: Bo\n{play(bet)}House takes ${taken(n, bet)}\n" for n, bet in enumerate(range(3, 63))
    )
    table = night([]).replace("Rake: none\n", "Rake: 5%\n")
    schedules = infer_schedules(dataset_of(table + "".join(hands), flagged=24)).schedules
    assert schedules.select("schedule", "departures").rows() == [("5%, give or take $0.01", 0)]


def test_a_room_that_changed_its_price_is_taken_year_by_year():
    def year(number, rake):
        return (
            room_hands(range(number * 100, number * 100 + 30))
            .replace("2026", str(number))
            .replace("collected $5", f"collected ${5 - rake}")
            .replace("Rake $0", f"Rake ${rake}")
        )

    assert inferred(year(2024, 1), year(2025, 2)) == [("$1 per hand", 2024, 0), ("$2 per hand", 2025, 0)]
