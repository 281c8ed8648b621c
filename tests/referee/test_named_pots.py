"""A pot that is named goes to those who are said to have taken it."""

import pytest

import floorcall

SIDE_POT = """
Game: anything opens
Limit: no limit
Ante: $1
Players: Ana $50, Bo $50, Cy $10
Ana bets $20, Bo calls, Cy calls
Draw
Everyone checks
Ana shows K K 9 8 3
Bo shows Q Q 9 8 3
Cy shows A A 9 8 3
Ana wins the side pot
"""


@pytest.mark.parametrize(
    ("payout", "verdict", "cy"),
    [("Cy wins the main pot", "legal", 20), ("Ana and Cy split the main pot", "illegal", 5)],
)
def test_winning_the_side_pot_gives_no_right_to_share_the_main_pot(payout, verdict, cy):
    [ruling] = floorcall.audit(text=SIDE_POT + payout).rulings
    assert (ruling.verdict, ruling.net["Cy"]) == (verdict, cy)
