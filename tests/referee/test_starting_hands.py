"""A stud player's first three cards, which reports name as the hand dealt."""

import pytest

from support.typed import rulings

TO_THE_RIVER = """
    Game: stud
    Limit: $2-$4
    Bring-in: $1
    Players: Ana, Bo
    Ana has (x x) Qh, Bo has (x x) 3c
    Bo brings in, Ana calls
    Ana gets 9s, Bo gets 4c
    Everyone checks
    Ana gets 2d, Bo gets 5h
    Everyone checks
    Ana gets Jd, Bo gets 8h
    Everyone checks
    Ana gets (x), Bo gets (x)
    Everyone checks
"""


@pytest.mark.parametrize(
    ("shown", "dealt"),
    [("Qs Qc Qh 9s 2d Jd 6s", ("Qs", "Qc", "Qh")), ("Qh 9s 2d Jd Qs Qc 6s", ("Qh",))],
    ids=["in the order dealt", "upcards first"],
)
def test_a_shown_hand_tells_the_hole_cards_only_if_it_is_in_order(shown, dealt):
    [ruling] = rulings(TO_THE_RIVER, f"Ana shows {shown}, Bo mucks")
    assert (ruling.findings, ruling.players[0].dealt) == ((), dealt)
