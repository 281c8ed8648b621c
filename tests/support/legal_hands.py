"""A pool of legal typed hands, for the property tests."""

from datetime import datetime
from functools import cache
from pathlib import Path

from floorcall.model.events import CashOut
from floorcall.model.games import GAMES
from floorcall.model.house_rules import HouseRules
from floorcall.model.money import UNIT
from floorcall.model.ruling import Verdict
from floorcall.model.stakes import Limit, Stakes
from floorcall.referee import rule_on
from support.needs import THOROUGH
from support.typed import rulings
from tools.simulation import Setup, notation_text, play_night

EFFORT = 20 if THOROUGH else 1

_TWO_TIERS = {"limit": Limit.FIXED, "low_bet": 2 * UNIT, "high_bet": 4 * UNIT}
_BLINDS = {"small_blind": UNIT, "big_blind": 2 * UNIT}
_SETUPS = (
    Setup(GAMES["jacks-or-better"], Stakes(**_TWO_TIERS, ante=UNIT), HouseRules(), 30 * UNIT),
    Setup(GAMES["five-card-draw"], Stakes(limit=Limit.NONE, ante=UNIT), HouseRules(), 60 * UNIT),
    Setup(GAMES["holdem"], Stakes(**_TWO_TIERS, **_BLINDS), HouseRules(), 30 * UNIT),
    Setup(GAMES["holdem"], Stakes(limit=Limit.NONE, **_BLINDS), HouseRules(), 40 * UNIT),
)


@cache
def simulated():
    """Explained rulings, with stacks short enough for all-ins and side pots."""
    names, start = ["Ana", "Bo", "Dee", "Eli", "Gus"], datetime(2026, 3, 6, 20)
    nights = (
        play_night("Pool", setup, names, start=start, hands=80 * EFFORT, seed=seed)
        for seed, setup in enumerate(_SETUPS)
    )
    found = [ruling for night in nights for ruling in rulings(notation_text(night, host="Eli"))]
    assert {ruling.verdict for ruling in found} == {Verdict.LEGAL}
    return [rule_on(ruling.hand, explain=True) for ruling in found]


@cache
def worked():
    """The worked cases, legal or not: they reach the games and options that the simulator does not."""
    paths = sorted((Path(__file__).parents[1] / "fixtures" / "cases").glob("*.txt"))
    found = (ruling for path in paths for ruling in rulings(path.read_text(encoding="utf-8")))
    # The house keeps what a cashed-out hand wins, so those chips are meant to leave the table.
    return [ruling for ruling in found if not any(isinstance(event, CashOut) for event in ruling.hand.events)]
