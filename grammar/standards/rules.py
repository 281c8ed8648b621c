"""The house rules of a hand in either standard."""

from floorcall.model.house_rules import HouseRules

# Neither standard names a rulebook, so wherever rulebooks differ the most lenient one is taken.
TOLERANT_RULES = HouseRules(
    straddle_sets_minimum_raise=False,
    show_in_order=False,
    odd_chip_by_position=False,
)
