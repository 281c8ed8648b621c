import pytest

from floorcall.analytics.stats import draw
from floorcall.analytics.stats.standings import results_by
from floorcall.analytics.stats.style import style
from support.datasets import column, dataset_of

# Ana has the small blind, Bo the big blind, Di the cutoff and Ed the button.
HOLDEM = """
Game: hold'em
Limit: no limit
Blinds: $1/$2
Players: Ana $200, Bo $200, Cy $200, Di $200, Ed $200
"""
JACKS = """
Game: jacks or better
Limit: $5-$10
Ante: $1
Players: Ana $200, Bo $200, Cy $200
"""
STUD = """
Game: seven-card stud
Limit: $5-$10
Ante: $1
Bring-in: $2
Players: Ana $200, Bo $200, Cy $200, Di $200, Ed $200
"""


def chances(text, habit, query=style):
    """Whether each player who had the chance took it."""
    return {
        player: rate > 0
        for player, rate in column(query(dataset_of(text)), habit).items()
        if rate is not None
    }


def test_completing_the_small_blind_is_voluntary_and_the_big_blinds_check_is_not():
    hand = HOLDEM + "Folds to Ana\nAna calls, Bo checks\nFlop\nAna bets $2, Bo folds"
    assert chances(hand, "vpip") == {"Ana": True, "Bo": False, "Cy": False, "Di": False, "Ed": False}


def test_a_walk_counts_as_a_hand_but_is_no_chance_for_the_big_blind():
    rows = style(dataset_of(HOLDEM + "Cy folds, Di folds, Ed folds, Ana folds"))
    assert column(rows, "hands")["Bo"] == 1
    assert column(rows, "vpip") == {"Ana": 0, "Bo": None, "Cy": 0, "Di": 0, "Ed": 0}
    assert column(rows, "pfr")["Bo"] is None


def test_a_player_too_short_to_raise_has_no_chance_to():
    hand = (
        HOLDEM + "Stacks: Ana $200, Bo $200, Cy $200, Di $5, Ed $200\nCy raises to $10\nEveryone else folds"
    )
    assert "Di" not in chances(hand, "pfr")
    assert "Di" not in chances(hand, "three_bet")


def test_three_bet_and_folding_to_it():
    hand = HOLDEM + "Cy raises to $6, Di calls, Ed raises to $20\nEveryone else folds"
    assert chances(hand, "pfr") == {"Ana": False, "Bo": False, "Cy": True, "Di": False, "Ed": True}
    assert chances(hand, "three_bet") == {"Di": False, "Ed": True}
    assert chances(hand, "fold_to_three_bet") == {"Cy": True}


def test_the_first_raise_over_a_straddle_is_an_open():
    hand = HOLDEM + "Cy straddles $4\nDi raises to $12\nEveryone else folds"
    assert chances(hand, "vpip")["Cy"] is False
    assert chances(hand, "three_bet") == {"Ana": False, "Bo": False, "Cy": False, "Ed": False}


def test_a_steal_is_a_first_in_raise_from_a_late_seat():
    hand = HOLDEM + "Cy folds, Di folds, Ed raises to $6, Ana folds, Bo raises to $20, Ed folds"
    assert chances(hand, "steal") == {"Di": False, "Ed": True}
    assert chances(hand, "fold_to_steal") == {"Ana": True, "Bo": False}


def test_a_limper_ends_the_chance_to_steal():
    hand = HOLDEM + "Cy calls, Di raises to $8\nEveryone else folds"
    assert chances(hand, "steal") == chances(hand, "fold_to_steal") == {}


def test_a_c_bet_is_faced_only_until_someone_raises_it():
    hand = (
        HOLDEM
        + """
        Cy raises to $6, Di calls, Ed calls, Ana folds, Bo calls
        Flop
        Bo checks, Cy bets $10, Di folds, Ed raises to $30, Bo folds, Cy folds
    """
    )
    assert chances(hand, "c_bet") == {"Cy": True}
    assert chances(hand, "fold_to_c_bet") == {"Di": True, "Ed": False}


def test_a_bet_into_the_raiser_takes_away_the_c_bet():
    hand = HOLDEM + "Cy raises to $6\nFolds to Bo\nBo calls\nFlop\nBo bets $6, Cy folds"
    assert chances(hand, "c_bet") == chances(hand, "fold_to_c_bet") == {}


def test_aggression_of_a_bet_a_call_and_a_fold():
    rows = style(
        dataset_of(
            HOLDEM
            + """
        Folds to Ana
        Ana calls, Bo checks
        Flop
        Ana bets $2, Bo calls
        Turn
        Ana checks, Bo bets $4, Ana calls
        River
        Ana checks, Bo bets $8, Ana folds
    """
        )
    )
    assert column(rows, "aggression_factor")["Ana"] == 1
    assert column(rows, "aggression_frequency")["Ana"] == pytest.approx(100 / 3)
    assert column(rows, "aggression_factor")["Cy"] is None


def test_all_in_players_see_the_flop_and_a_muck_is_a_showdown():
    hand = (
        HOLDEM
        + """
        Cy raises to $200, Di calls
        Everyone else folds
        Flop: 2c 7d 9h
        Turn: Js
        River: 3d
        Cy shows As Ad
        Di mucks
    """
    )
    assert chances(hand, "wtsd") == {"Cy": True, "Di": True}
    assert chances(hand, "won_at_showdown") == chances(hand, "wwsf") == {"Cy": True, "Di": False}


def test_a_bomb_pot_is_a_hand_but_no_part_of_first_round_or_flop_figures():
    hand = HOLDEM + "Bomb pot: $5\nFlop\nAna bets $10\nEveryone else folds"
    assert column(style(dataset_of(hand)), "hands")["Ana"] == 1
    assert [chances(hand, habit) for habit in ("vpip", "pfr", "c_bet", "wtsd", "wwsf")] == [{}] * 5


def test_positions():
    rows = results_by(dataset_of(HOLDEM + "Cy folds, Di folds, Ed folds, Ana folds"), "position")
    assert column(rows, "position") == {
        "Ana": "small blind", "Bo": "big blind", "Cy": "middle", "Di": "cutoff", "Ed": "button",
    }  # fmt: skip


def test_in_stud_the_completion_is_the_first_bet_and_the_last_three_seats_steal():
    hand = STUD + "Ana brings in\nBo folds, Cy folds, Di completes, Ed folds, Ana folds"
    assert chances(hand, "vpip") == chances(hand, "pfr")
    assert [player for player, did in chances(hand, "vpip").items() if did] == ["Di"]
    assert chances(hand, "steal") == {"Cy": False, "Di": True}
    assert chances(hand, "fold_to_steal") == {"Ana": True}
    assert chances(hand, "three_bet") == {}


DRAW_NIGHT = (
    JACKS
    + """
    Hand 1
    Everyone checks
    Hand 2
    Bo has K K 7 4 2
    Bo checks, Cy opens, Ana folds, Bo calls
    Bo draws 3
    Cy stands pat
    Cy bets, Bo folds
"""
)


def test_a_passed_out_deal_is_a_hand_with_no_chance_to_enter():
    dataset = dataset_of(DRAW_NIGHT)
    assert column(style(dataset), "hands") == {"Ana": 2, "Bo": 2, "Cy": 2}
    assert column(style(dataset), "vpip_chances") == {"Ana": 1, "Bo": 1, "Cy": 1}
    assert column(style(dataset), "vpip") == {"Ana": 0, "Bo": 100, "Cy": 100}
    assert draw.passed_out_deals(dataset).rows() == [("jacks-or-better", 3, 2, 1, 50)]
    assert chances(DRAW_NIGHT, "steal") == {}


def test_draw_habits():
    dataset = dataset_of(DRAW_NIGHT)
    habits = draw.draw_habits(dataset)
    assert column(habits, "opened") == {"Ana": 0, "Bo": 0, "Cy": 50}
    assert column(habits, "checked_openers")["Bo"] == 100
    assert column(habits, "pat") == {"Ana": None, "Bo": 0, "Cy": 100}
    by_draw = draw.results_by_draw(dataset)
    assert column(by_draw, "net", by="drew") == {3: "-6", 0: "10"}
    opens = draw.opens_by_position(dataset).filter(player="Cy")
    assert column(opens, "opened", by="turn") == {2: 100, 3: 0}
