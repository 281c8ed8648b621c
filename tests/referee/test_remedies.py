"""The rulebooks' worked remedies."""

import pytest
from msgspec.structs import replace

from floorcall.model.records import Conventions
from floorcall.referee import rule_on
from support.typed import rulings

ON_THE_FLOP = """
    Game: hold'em
    Limit: {limit}
    Blinds: 100/{big_blind}
    Players: Ana, Bo, Cy
    Cy calls, Ana calls, Bo checks
    Flop
"""
JACKPOTS = """
    Game: jacks or better
    Limit: $2-$4
    Ante: $1
    Players: Ana, Bo, Cy, Dee
    Ana has 10 10 8 5 3
    Ana opens
"""


def remedy(*parts):
    [ruling] = rulings(*parts)
    [finding] = ruling.findings
    return finding.remedy


def no_limit(play):
    return remedy(ON_THE_FLOP.format(limit="no limit", big_blind=200), play)


def test_half_a_raise_or_more_becomes_a_full_one_and_less_may_be_only_a_call():
    half, less = no_limit("Ana bets 1000, Bo raises to 1500"), no_limit("Ana bets 1000, Bo raises to 1400")
    assert "brought up to 2,000" in half
    assert "only a call" not in half
    assert "only a call" in less


def test_a_short_raise_is_corrected_for_its_callers():
    assert "1,200, for its callers too" in no_limit("Ana bets 600, Bo raises to 1000, Cy calls, Ana calls")


def test_an_overbet_is_cut_to_the_pot_for_its_callers():
    table = ON_THE_FLOP.format(limit="pot limit", big_blind=3500)
    assert "cut to 10,500, for its callers too" in remedy(table, "Ana bets 11500, Bo calls, Cy calls")


def test_an_early_raise_binds_unless_the_skipped_player_raises():
    assert "binds unless" in no_limit("Ana bets 300, Cy raises to 800, Bo calls")


@pytest.mark.parametrize(
    ("play", "ruled"),
    [
        ("Bo calls", "may declare the pot open"),
        ("Bo calls, Cy calls", "The pot plays"),
        ("Bo raises", "The pot plays"),
        ("Bo calls, Cy folds, Dee folds", "The pot plays"),
        ("Everyone else folds", "the pot rides"),
    ],
)
def test_a_false_opens_remedy_depends_on_how_far_play_went(play, ruled):
    assert ruled in remedy(JACKPOTS, play)


def test_a_wrong_winner_is_compared_with_the_winner_of_the_half_that_was_taken():
    [ruling] = rulings("""
        Game: five-card draw high-low
        Limit: $1-$2
        Players: Ana, Bo, Cy
        Ana bets, Bo calls, Cy calls
        Everyone checks
        Ana shows K K K 2 3, Bo shows 7 5 4 3 2, Cy shows 8 6 4 3 A
        Ana wins the high, Cy wins the low
    """)
    assert ruling.findings[0].message.endswith("but Bo has 7-5-4-3-2 low (7 5 4 3 2) for the low.")


def test_a_wrong_winner_is_compared_with_the_winner_of_the_pot_that_was_taken():
    [ruling] = rulings("""
        Game: five-card draw
        Limit: no limit
        Players: Ana $5, Bo $50, Cy $50
        Ana is all in, Bo raises to $20, Cy calls
        Everyone checks
        Ana shows A A A 2 3, Bo shows K K 4 3 2, Cy shows Q Q 4 3 2
        Ana wins the main pot, Cy wins the side pot
    """)
    assert "but Bo has a pair of kings (K K 4 3 2) in the side pot." in ruling.findings[0].message


def test_a_pot_that_nobody_was_paid_is_not_lost_in_silence():
    [ruling] = rulings("""
        Game: five-card draw
        Limit: no limit
        Players: Ana $5, Bo $50, Cy $50
        Ana is all in, Bo raises to $20, Cy calls
        Bo bets $5, Cy folds
        Bo wins $30
    """)
    as_a_room_logs_it = replace(ruling.hand, conventions=Conventions(streets_implied=True))
    [finding] = rule_on(as_a_room_logs_it).findings
    assert finding.rule == "wrong-payout"


def test_a_player_who_is_out_of_chips_is_told_why_they_were_not_dealt_in():
    *_, ruling = rulings("""
        Game: five-card draw
        Limit: no limit
        Players: Ana $5, Bo $50, Cy $50
        Hand
        Ana is all in, Bo calls, Cy folds, Bo wins
        Hand
        Cy bets $1, Ana calls, Bo folds
    """)
    assert ruling.findings[0].message.endswith(
        "Ana has no chips left, unless a rebuy is missing from the record."
    )
