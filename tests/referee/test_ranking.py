from collections import Counter
from itertools import combinations

import pytest

from floorcall.model.cards import DECK, JACK, JOKER
from floorcall.model.games import GAMES, Ranking
from floorcall.model.house_rules import HouseRules, Joker
from floorcall.model.made_hands import Category
from floorcall.referee.five_cards import NO_LOW
from floorcall.referee.ranking import best_hand

DRAW = GAMES["five-card-draw"]
PLAIN = HouseRules()


def strength(cards, board="", game="five-card-draw", ranking=None, **rules):
    def split(text):
        return [card if len(card) == 2 else f"{card}?" for card in text.split()]

    return best_hand(split(cards), split(board), GAMES[game], HouseRules(**rules), ranking)


def by_category(strengths):
    counts = Counter()
    for found, count in strengths.items():
        counts[found.category] += count
    return [counts[category] for category in Category]


def openers(strengths):
    return sum(count for found, count in strengths.items() if found.score >= (Category.PAIR, JACK))


def test_every_five_card_hand_gives_the_known_frequencies():
    strengths = Counter(best_hand(hand, (), DRAW, PLAIN) for hand in combinations(DECK, 5))
    assert strengths.total() == 2_598_960
    assert len(strengths) == 7462
    assert by_category(strengths) == [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40, 0]
    assert openers(strengths) == 536_100

    bug = HouseRules(joker=Joker.BUG)
    strengths.update(best_hand((*four, JOKER), (), DRAW, bug) for four in combinations(DECK, 4))
    assert by_category(strengths) == [1_418_964, 1_215_024, 138_600, 63_360, 20_532, 7804, 4368, 828, 204, 1]
    assert openers(strengths) == 642_881


def test_the_known_number_of_hands_are_eight_or_better():
    nine_or_lower = [card for card in DECK if card[0] in "A23456789"]
    lows = (
        best_hand(hand, (), DRAW, PLAIN, Ranking.EIGHT_OR_BETTER) for hand in combinations(nine_or_lower, 5)
    )
    assert sum(low is not NO_LOW for low in lows) == 57_344


def test_the_known_number_of_hands_are_badugis():
    hands = (best_hand(hand, (), GAMES["badugi"], PLAIN) for hand in combinations(DECK, 4))
    assert sum(hand.score[0] == 4 for hand in hands) == 17_160


@pytest.mark.parametrize(
    ("better", "worse", "table"),
    [
        ("Q T 9 8 2", "Q T 5 4 2", {}),
        ("K K K 3 3", "Q Q Q A A", {}),
        ("2 2 5 4 3", "Q K A 2 3", {}),
        ("6 5 4 3 2", "5 4 3 2 A", {}),
        ("2 2 5 4 3", "5 4 3 2 A", {"aces_always_high": True}),
        ("7* 5* 4* 3* 2*", "A K Q J T", {}),
        ("5c 4c 3c 2c Ac", "6 4 3 2 A", {"game": "lowball"}),
        ("K Q J T 9", "A A 2 3 4", {"game": "lowball"}),
        ("Jk 5 4 3 2", "6 4 3 2 A", {"game": "lowball", "joker": Joker.BUG}),
        ("7 5 4 3 2", "7 6 4 3 2", {"game": "2-7-single-draw"}),
        ("K Q J T 8", "A 5 4 3 2", {"game": "2-7-single-draw"}),
        ("A 5 4 3 2", "2 2 5 4 3", {"game": "2-7-single-draw"}),
        ("A A K Q J", "7c 5c 4c 3c 2c", {"game": "2-7-single-draw"}),
        ("Ad 2c 3h 6h", "Ac 3d 4h 5h", {"game": "badugi"}),
        ("Kd Qc Jh Ts", "Ad 2c 3h 4h", {"game": "badugi"}),
        ("A 2 3 4 6 6 6", "A 2 3 5 6 K K", {"game": "razz"}),
        ("9 9 9 2 2", "Ac Kc Qc Jc Tc", {"wild_ranks": frozenset({2})}),
        ("Ac 9c 7c 4c Jk", "Ad Qd Jd 9d 3d", {"joker": Joker.BUG}),
        ("3 3 2 2 4", "K K Jk 7 4", {"joker": Joker.BUG}),
        ("K K Jk 7 4", "A A Q Q 4", {"joker": Joker.WILD}),
    ],
)
def test_the_better_hand_wins(better, worse, table):
    assert strength(better, **table) > strength(worse, **table)


def test_suits_never_break_a_tie():
    assert strength("Js Jh 7s 7h 5s") == strength("Jc Jd 7c 7d 5c")


def test_omaha_uses_exactly_two_hole_cards_for_each_half():
    board, game = "Ks 7s 2s 4s 8c", "omaha-eight-or-better"
    assert strength("As Kd Jh Jd", board, game).name == "a pair of kings"
    assert strength("As Kd Jh Jd", board, game, Ranking.EIGHT_OR_BETTER) is NO_LOW
    assert strength("As 3d Jh Jd", board, game, Ranking.EIGHT_OR_BETTER).name == "7-4-3-2-A low"


def test_short_deck_has_its_own_order():
    def hand(cards, **rules):
        return strength(cards, "9h 9c 8h 7h Kd", "short-deck", **rules)

    assert hand("Ah Qh") > hand("Ks Kc") > hand("Ac 6d") > hand("9s Qd")
    assert hand("Ac 6d").name == "a straight, nine high"
    trips_first = {"short_deck_trips_beat_straight": True}
    assert hand("9s Qd", **trips_first) > hand("Ac 6d", **trips_first)
