from pathlib import Path

import pytest

from support.cases import check_cases

CASES = sorted((Path(__file__).parents[1] / "fixtures" / "cases").glob("*.txt"))
OPENING = """
    Game: anything opens
    Limit: $5-$10
    Ante: $1
    Players: Ana, Bo
"""


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_worked_cases_get_their_rulings(path):
    check_cases(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("hand", "complaint"),
    [
        ("Ana bets, Bo folds\n#= net Ana 2, Bo -2", "net is Ana 1, Bo -1"),
        ("Ana bets, Bo folds\n#= pot 7", "pot is 2"),
        ("Ana bets, Bo folds  #= out-of-turn", "missed out-of-turn on line 5"),
        ("Ana bets $6, Bo folds", "unexpected bet-too-large"),
        ("Ana bets", "verdict is incomplete"),
        ("Ana dances", "unreadable lines"),
    ],
)
def test_a_wrong_expectation_fails(hand, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_cases(OPENING, hand)
