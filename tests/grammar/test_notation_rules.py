"""House rules and rakes as words, in both directions."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from floorcall.grammar.notation import house_rule_phrases, parse_house_rules, parse_rake, parse_rules_toml
from floorcall.grammar.notation.phrases import PHRASES
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import (
    ROBERTS_RULES,
    TDA_2024,
    DrawLeader,
    HeadsUpCap,
    HouseRules,
    Joker,
    with_changes,
)
from floorcall.model.money import UNIT
from floorcall.model.stakes import RakeSchedule

amounts = st.integers(1, 10**6).map(lambda cents: cents * 100)
counts = st.none() | st.integers(0, 9)
percentages = st.builds(
    RakeSchedule,
    percent=st.integers(1, 10_000).map(lambda hundredths: Decimal(hundredths) / 100),
    cap=st.none() | amounts,
    caps_by_players=st.dictionaries(st.integers(2, 10), amounts).map(
        lambda caps: tuple(sorted(caps.items()))
    ),
    per_hand=st.just(0) | amounts,
    per_half_hour=st.just(0) | amounts,
    no_flop_no_drop=st.booleans(),
)
schedules = percentages | st.builds(RakeSchedule, per_hand=st.just(0) | amounts)
house_rules = st.builds(
    HouseRules,
    **{
        **{name: st.from_type(type(getattr(HouseRules(), name))) for name in HouseRules.__struct_fields__},
        **dict.fromkeys(("max_raises", "max_limit_raises", "max_draw"), counts),
        "openers": st.integers(2, 14),
        "wild_ranks": st.frozensets(st.integers(2, 14)),
        "rake": st.none() | schedules,
    },
)


@given(house_rules)
def test_any_rules_can_be_written_and_read_back(rules):
    assert with_changes(HouseRules(), parse_house_rules(", ".join(house_rule_phrases(rules)))) == rules


@given(schedules, st.sampled_from(["USD", "EUR", "CAD", "SEK", "chips"]))
def test_any_rake_can_be_written_and_read_back(schedule, currency):
    assert parse_rake(schedule.text(currency)) == schedule


def test_every_default_has_a_phrase_that_restores_it():
    restored = parse_house_rules(
        ", ".join(
            phrase.text
            for phrase in PHRASES
            if phrase.value == getattr(HouseRules(), phrase.field) and "{" not in phrase.text
        )
        + ", jacks or better, rake not stated"
    )
    assert set(restored) == set(HouseRules.__struct_fields__)
    assert with_changes(HouseRules(), restored) == HouseRules()


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("No check raising.", {"check_raise": False}),
        ("three raises max and no cap heads up", {"max_raises": 3, "heads_up_cap": HeadsUpCap.LIFTS}),
        ("draw four with an ace; draw up to 5", {"draw_four_with_ace": True, "max_draw": 5}),
        ("last raiser leads (after the draw)", {"draw_leader": DrawLeader.LAST_RAISER}),
        ("10s or better", {"openers": 10}),
        ("deuces and treys wild, nines are wild, the bug", {"wild_ranks": {2, 3, 9}, "joker": Joker.BUG}),
        ("Robert’s Rules", ROBERTS_RULES),
        ("no check-raise, TDA 2024", {**TDA_2024, "check_raise": False}),
        (
            "rake 5% up to $3, everyone shows, no flop no drop",
            {
                "rake": RakeSchedule(percent=Decimal(5), cap=3 * UNIT, no_flop_no_drop=True),
                "everyone_shows": True,
            },
        ),
        ("no rake", {"rake": RakeSchedule()}),
    ],
)
def test_phrases(typed, changes):
    assert parse_house_rules(typed) == changes


@pytest.mark.parametrize(
    "typed", ["2,5 % (max €3)", "Rake: 2.5% capped at 3", "2.5 percent of the pot, $3 cap"]
)
def test_other_ways_to_write_a_rake(typed):
    assert parse_rake(typed) == RakeSchedule(percent=Decimal("2.5"), cap=3 * UNIT)


@pytest.mark.parametrize(
    "typed", ["", "lots", "$3", "up to $3", "101%", "5%, 6%", "5% up to $3 up to $4", "unknown"]
)
def test_a_bad_rake_is_refused(typed):
    with pytest.raises(FloorcallError, match="rake"):
        parse_rake(typed)


def test_an_unknown_phrase_lists_the_known_ones():
    with pytest.raises(FloorcallError, match=r"“no smoking” is not a house rule.*no check-raise.*TDA 2024"):
        parse_house_rules("joker, no smoking")


def test_a_rules_file_lays_phrases_and_keys_over_its_preset():
    changes = parse_rules_toml("""
        rules = ["no check-raise", "deuces wild"]
        preset = "Robert's Rules"
        max-raises = 4
        wild_ranks = ["threes", 4]
        draw_leader = "last raiser"
        rake = "$1 per hand"
    """)
    assert changes == {
        **ROBERTS_RULES,
        "check_raise": False,
        "max_raises": 4,
        "wild_ranks": {2, 3, 4},
        "draw_leader": DrawLeader.LAST_RAISER,
        "rake": RakeSchedule(per_hand=UNIT),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("check_raise = no", "not valid TOML.*line 1"),
        ("chek_raise = false", "Did you mean check_raise"),
        ('check_raise = "no"', "true or false"),
        ("max_raises = true", "whole number"),
        ('joker = "maybe"', "must be one of"),
        ("rules = [3]", "text in quotes"),
        ("rules = " + "[" * 2000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_rules_file_is_refused(text, words):
    with pytest.raises(FloorcallError, match=words):
        parse_rules_toml(text)
