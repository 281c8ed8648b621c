"""Tells typed text from the other formats, above all from a sheet of results."""

import re

from floorcall.grammar.sheets.sheet import results_in

# Bullets, quote marks and a chat's time stamp and sender may stand before a key.
_LINE_START = r"^[^\w\n\"]{0,12}(?:\d[^\n]{3,70}?[\]:-]\s|\d+[.)]\s*)?"
_KEY = re.compile(
    rf"{_LINE_START}(players|game|session|limit|blinds|ante|dealer|stacks)\*{{0,2}}\s{{0,9}}[:=]", re.I | re.M
)
_HAND_LINE = re.compile(rf"{_LINE_START}hand[ #]{{0,9}}\d{{0,30}}[.:]?[ \t*]{{0,9}}$", re.I | re.M)
_RESULT_LINE = re.compile(r"^[^\n\t;,]{1,60} (?:won|lost) [$€£]?\d[\d.,]{0,20}$", re.I | re.M)
# Not a remark in a sheet's cell, which comes after a tab, a semicolon or a bare comma.
_MONEY_LINE = re.compile(
    r"^(?:[^\n\t;,]|, |(?<![^\n\t])\t){0,99}?"
    r"\w:?\s{1,9}(?:(?:buys|bought)[ -]{1,9}in|buy[ -]?in(?=:? {1,9}(?:for|[$€£]))"
    r"|(?<=: )buy[ -]?in|cash(?:es|ed)[ -]{1,9}out|joins with|joined with|(?:is|was) (?:up|down)(?= [$€£]))"
    r":?\s{1,9}(?:for\s{1,9}|with\s{1,9})?(?:[$€£₹¥]|\.?\d)",
    re.I | re.M,
)


def is_notation(head: str) -> bool:
    keys = {key.lower() for key in _KEY.findall(head)}
    if keys and (_HAND_LINE.search(head) or len(_RESULT_LINE.findall(head)) > 1):
        return True
    money_lines = len(_MONEY_LINE.findall(head))
    if not money_lines and not (len(keys) > 1 and keys & {"players", "dealer"}):
        return False
    # A sheet may well be headed "Game:" and "Players:", or end in a note of who bought in.
    return results_in(head) <= max(money_lines, 1)
