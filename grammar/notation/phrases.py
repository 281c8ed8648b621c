"""Each house rule's own phrase and what it sets. house_rules.lark has every way to say it."""

from typing import NamedTuple

from floorcall.model.house_rules import (
    ROBERTS_RULES,
    TDA_2024,
    DrawLeader,
    HeadsUpCap,
    Joker,
    PotLimitBlinds,
    ShortAllIn,
    TiedBoards,
)


class Phrase(NamedTuple):
    """``{n}`` and ``{ranks}`` stand for the value."""

    field: str
    text: str
    value: object = None


PHRASES = (
    Phrase("check_raise", "no check-raise", False),
    Phrase("check_raise", "check-raise allowed", True),
    Phrase("max_raises", "max {n} raises"),
    Phrase("max_raises", "no cap", None),
    Phrase("max_limit_raises", "max {n} raises in limit games"),
    Phrase("max_limit_raises", "no cap in limit games"),
    Phrase("extra_raise_in_two_round_games", "one more raise in two-round games", True),
    Phrase("extra_raise_in_two_round_games", "same cap in two-round games", False),
    Phrase("heads_up_cap", "no cap heads-up", HeadsUpCap.LIFTS),
    Phrase("heads_up_cap", "no cap in rounds that start heads-up", HeadsUpCap.LIFTS_NEXT_ROUND),
    Phrase("heads_up_cap", "cap holds heads-up", HeadsUpCap.HOLDS),
    Phrase("short_all_in", "half-bet rule", ShortAllIn.HALF_BET),
    Phrase("short_all_in", "half-bet rule with completion", ShortAllIn.COMPLETES),
    Phrase("short_all_in", "full-bet rule", ShortAllIn.FULL_BET),
    Phrase("spread_raise_matches_last", "spread raises match the last raise", True),
    Phrase("spread_raise_matches_last", "spread raises of any size", False),
    Phrase("straddle_sets_minimum_raise", "straddle sets the minimum raise", True),
    Phrase("straddle_sets_minimum_raise", "big blind sets the minimum raise", False),
    Phrase("pot_limit_counts_call", "pot limit before the call", False),
    Phrase("pot_limit_counts_call", "pot limit after the call", True),
    Phrase("pot_limit_blinds", "blinds count as posted", PotLimitBlinds.AS_POSTED),
    Phrase("pot_limit_blinds", "blinds count in full", PotLimitBlinds.IN_FULL),
    Phrase("pot_limit_blinds", "small blind counts as a big blind", PotLimitBlinds.SMALL_AS_BIG),
    Phrase("open_pair_allows_big_bet", "big bet on an open pair", True),
    Phrase("open_pair_allows_big_bet", "no big bet on an open pair", False),
    Phrase("tied_boards", "either tied board leads", TiedBoards.EITHER),
    Phrase("tied_boards", "tied boards by position", TiedBoards.LEFT_OF_DEALER),
    Phrase("tied_boards", "tied boards by suit", TiedBoards.BY_SUIT),
    Phrase("short_ante_wins_all_antes", "short ante wins all antes", True),
    Phrase("short_ante_wins_all_antes", "short ante wins its share", False),
    Phrase("short_blind_lowers_bet", "short blind lowers the bet", True),
    Phrase("short_blind_lowers_bet", "short blind is called in full", False),
    Phrase("openers", "{ranks} or better"),
    Phrase("max_draw", "draw up to {n}"),
    Phrase("max_draw", "draw as the game allows"),
    Phrase("draw_four_with_ace", "draw 4 with an ace", True),
    Phrase("draw_four_with_ace", "no extra card with an ace", False),
    Phrase("draw_leader", "opener leads", DrawLeader.OPENER),
    Phrase("draw_leader", "last raiser leads", DrawLeader.LAST_RAISER),
    Phrase("draw_leader", "left of dealer leads", DrawLeader.LEFT_OF_DEALER),
    Phrase("draw_leader", "any custom leads", DrawLeader.ANY_CUSTOM),
    Phrase("aces_always_high", "aces always high", True),
    Phrase("aces_always_high", "aces high or low", False),
    Phrase("wild_ranks", "{ranks} wild"),
    Phrase("wild_ranks", "no wild cards", frozenset()),
    Phrase("joker", "joker", Joker.WILD),
    Phrase("joker", "bug", Joker.BUG),
    Phrase("joker", "no joker", Joker.NONE),
    Phrase("short_deck_trips_beat_straight", "trips beat a straight", True),
    Phrase("short_deck_trips_beat_straight", "a straight beats trips", False),
    Phrase("everyone_shows", "everyone shows", True),
    Phrase("everyone_shows", "losers may muck", False),
    Phrase("all_in_hands_shown", "all-in hands are shown", True),
    Phrase("all_in_hands_shown", "all-in hands may muck", False),
    Phrase("show_in_order", "show in order", True),
    Phrase("show_in_order", "show in any order", False),
    Phrase("odd_chip_by_position", "odd chip by position", True),
    Phrase("odd_chip_by_position", "odd chip to anyone", False),
    Phrase("stud_odd_chip_by_suit", "stud odd chip by suit", True),
    Phrase("stud_odd_chip_by_suit", "stud odd chip to either", False),
    Phrase("winners_share_rake_evenly", "winners share the rake evenly", True),
    Phrase("winners_share_rake_evenly", "winners share the rake any way", False),
)
PRESETS = {"Robert's Rules": ROBERTS_RULES, "TDA 2024": TDA_2024}
