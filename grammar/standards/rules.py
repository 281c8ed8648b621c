"""The house rules of a hand in either standard."""

from floorcall.model.house_rules import HouseRules, ShortAllIn

# Neither standard names a rulebook, so wherever rulebooks differ the most lenient one is taken.
TOLERANT_RULES = HouseRules(
    short_all_in=ShortAllIn.COMPLETES,
    straddle_sets_minimum_raise=False,
    winners_share_rake_evenly=False,
    show_in_order=False,
    odd_chip_by_position=False,
)
