"""The home-game notation: hands as a person tells them, and house rules in the same words."""

import re
from collections.abc import Callable
from typing import TypeVar

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.notation.house_rules import house_rule_phrases, read_house_rules
from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.grammar.notation.rake import RAKE_FORMS, read_rake
from floorcall.grammar.notation.reader import read
from floorcall.grammar.notation.rules_file import read_rules_file
from floorcall.grammar.notation.spelling import MisreadError
from floorcall.grammar.sheets.sheet import results_in
from floorcall.grammar.source import Format
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.model.stakes import RakeSchedule

__all__ = ["FORMATS", "house_rule_phrases", "parse_house_rules", "parse_rake", "parse_rules_toml"]

# Bullets, quote marks and a chat's time stamp and sender may stand before a key.
_LINE_START = r"^[^\w\n\"]{0,12}(?:\d[^\n]{3,70}?[\]:-]\s|\d+[.)]\s*)?"
_KEY = re.compile(
    rf"{_LINE_START}(players|game|session|limit|blinds|ante|dealer|stacks)\s{{0,9}}[:=]", re.I | re.M
)
_HAND_LINE = re.compile(rf"{_LINE_START}hand[ #]{{0,9}}\d{{0,30}}[.:]?[ \t]{{0,9}}$", re.I | re.M)
# Not a remark in a sheet's cell, which comes after a tab, a semicolon or a bare comma.
_MONEY_LINE = re.compile(
    r"^(?:[^\n\t;,]|, |(?<![^\n\t])\t){0,99}?"
    r"\w:?\s{1,9}(?:(?:buys|bought)[ -]{1,9}in|buy[ -]?in(?=:? {1,9}(?:for|[$€£]))"
    r"|(?<=: )buy[ -]?in|cash(?:es|ed)[ -]{1,9}out|joins with|joined with|(?:is|was) (?:up|down)(?= [$€£]))"
    r":?\s{1,9}(?:for\s{1,9}|with\s{1,9})?(?:[$€£₹¥]|\.?\d)",
    re.I | re.M,
)
_Parsed = TypeVar("_Parsed")


def _recognises(head: str) -> bool:
    keys = {key.lower() for key in _KEY.findall(head)}
    if keys and _HAND_LINE.search(head):
        return True
    money_lines = len(_MONEY_LINE.findall(head))
    if not money_lines and not (len(keys) > 1 and keys & {"players", "dealer"}):
        return False
    # A sheet may well be headed "Game:" and "Players:", or end in a note of who bought in.
    return results_in(head) <= max(money_lines, 1)


FORMATS = (Format(FORMAT_NAME, _recognises, read),)


def _parsed(reader: Callable[[str], _Parsed], text: str) -> _Parsed:
    if any(len(line) > LINE_LENGTH.most for line in text.split("\n")):
        raise FloorcallError(LINE_LENGTH.refusal)
    try:
        return reader(text)
    except MisreadError as error:
        raise FloorcallError(str(error)) from None


def parse_house_rules(text: str) -> RuleChanges:
    """Phrases parted by commas, such as ``no check-raise, max 3 raises, rake 5% up to $3``."""
    return _parsed(read_house_rules, text)


def parse_rules_toml(text: str) -> RuleChanges:
    """A rules file: ``preset``, ``rules`` (a list of phrases), or fields of HouseRules by name."""
    return _parsed(read_rules_file, text)


def parse_rake(text: str) -> RakeSchedule:
    """A schedule such as ``10% up to $4, no flop no drop``."""
    schedule = _parsed(read_rake, text)
    if schedule is None:
        raise FloorcallError(f"expected a rake such as {RAKE_FORMS}")
    return schedule
