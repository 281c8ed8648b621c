"""The simulator has its own betting and payouts, so agreeing with the referee tests them both."""

from collections import Counter
from datetime import datetime

import pytest

from floorcall.grammar.formats import detect
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import UNIT
from floorcall.model.records import Movement
from floorcall.model.ruling import Move
from floorcall.referee import rule_on_all
from tools.simulation import (
    notation_text,
    play_night,
    pokernow_log,
    pokerstars_hands,
    pokerstars_text,
    season,
)

START = datetime(2026, 1, 2, 19)
NAMES = ["Ana", "Bo", "Old Cy", "Dee", "Eli"]


def assert_ruled_as_played(text, played):
    outcomes = rule_on_all(detect(text).read(Source("simulated", text), ReadOptions()))
    rulings = [outcome for outcome in outcomes if not isinstance(outcome, Movement)]
    assert [(ruling.findings, ruling.net, ruling.rake) for ruling in rulings] == [
        ((), hand.net, hand.rake) for hand in played
    ]
    assert len({ruling.hand.id for ruling in rulings}) == len(played)


@pytest.mark.parametrize(
    "setup", [season.JACKPOTS, season.ANYTHING_OPENS, season.CLUB_DRAW, season.CLUB_HOLDEM]
)
def test_typed_nights_with_short_stacks(setup):
    night = play_night("Test", setup._replace(buy_in=15 * UNIT), NAMES, start=START, hands=150, seed=1)
    assert_ruled_as_played(notation_text(night, host="Ana"), [timed.hand for timed in night.hands])


def test_a_poker_now_log():
    night = play_night("Test", season.ONLINE, NAMES, start=START, hands=100, seed=2)
    assert_ruled_as_played(pokernow_log(night, host="Ana"), [timed.hand for timed in night.hands])


@pytest.mark.parametrize("tournament", [False, True])
def test_pokerstars_text(tournament):
    texts, played = zip(*pokerstars_hands(400, seed=3, tournament=tournament), strict=True)
    assert_ruled_as_played("".join(texts), played)


def test_a_seed_fixes_the_hands():
    assert pokerstars_text(5, seed=1) == pokerstars_text(5, seed=1) != pokerstars_text(5, seed=2)


def test_styles_can_be_told_apart():
    night = play_night("Test", season.HOLDEM, NAMES, start=START, hands=300, seed=4)
    moves = Counter((step.player.name, step.move) for timed in night.hands for step in timed.hand.rounds[0])
    assert moves["Bo", Move.CALL] > 3 * moves["Old Cy", Move.CALL]
    assert moves["Eli", Move.RAISE] > 3 * moves["Bo", Move.RAISE]
