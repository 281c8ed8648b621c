"""Plants one fault in the text of a legal no-limit hand in PokerStars wording, leaving its summary alone.

Each planter gives the new lines and the index of the faulty one, or None if the hand has no place for it.
"""

import re
from decimal import Decimal

_AMOUNT = r"[$€£]?([\d,]+(?:\.\d+)?)"
_ACTION = re.compile(r"(.+): (folds|checks|calls|bets|raises)\b")


def _number(text):
    return Decimal(text.replace(",", ""))


def _chip(line):
    return Decimal("0.01") if re.search("[$€£]\\d", line) else 1


def _matches(pattern, lines):
    return [(index, found) for index, line in enumerate(lines) if (found := re.fullmatch(pattern, line))]


def _with(lines, index, line):
    return [*lines[:index], line, *lines[index + 1 :]]


def _with_number(found, group, number):
    return found.string[: found.start(group)] + str(number) + found.string[found.end(group) :]


def short_raise(lines):
    for index, found in _matches(rf"(.+): raises {_AMOUNT} to {_AMOUNT}", lines):
        faced, chip = _number(found[3]) - _number(found[2]), _chip(found[0])
        # Against an all-in, a short raise can be legal: it may cover every opponent.
        if faced > chip and not any("all-in" in line for line in lines[:index]):
            return _with(lines, index, f"{found[1]}: raises {chip} to {faced + chip}"), index
    return None


def call_out_of_turn(lines):
    for index, _ in _matches(rf".+: calls {_AMOUNT}", lines):
        before = _ACTION.match(lines[index - 1])
        if before and before[2] in ("folds", "calls"):
            return [*lines[: index - 1], lines[index], lines[index - 1], *lines[index + 1 :]], index - 1
    return None


def check_facing_a_bet(lines):
    for index, found in _matches(rf"(.+): calls {_AMOUNT}", lines):
        return _with(lines, index, f"{found[1]}: checks"), index
    return None


def bet_over_the_stack(lines):
    """The bet goes uncalled, so the pot and the summary stay right."""
    stacks = {
        found[1]: _number(found[2]) for _, found in _matches(rf"Seat \d+: (.+) \({_AMOUNT} in chips.*", lines)
    }
    for returned_at, returned in _matches(rf"Uncalled bet \({_AMOUNT}\) returned to (.+)", lines):
        last = max(
            (index for index in range(returned_at) if re.match(r".+: (bets|raises|calls)", lines[index])),
            default=0,
        )
        bet = re.fullmatch(rf"{re.escape(returned[2])}: bets {_AMOUNT}", lines[last])
        if bet:
            too_much = stacks[returned[2]] + _chip(bet[0])
            lines = _with(lines, returned_at, _with_number(returned, 1, too_much))
            return _with(lines, last, _with_number(bet, 1, too_much)), last
    return None


def card_dealt_twice(lines):
    for _, held in _matches(r"Dealt to .+ \[(\w\w) [\w ]+\]", lines):
        for index, flop in _matches(r"\*\*\* FLOP \*\*\* \[(\w\w) [\w ]+\]", lines):
            return [line.replace(f"[{flop[1]} ", f"[{held[1]} ") for line in lines], index
    return None


def loser_paid(lines):
    awards = _matches(rf"(.+) collected {_AMOUNT} from pot", lines)
    shown = [found[1] for _, found in _matches(r"(.+): shows \[\w\w \w\w\] \(.*", lines)]
    if len(awards) != 1 or len(shown) != 2:
        return None
    index, award = awards[0]
    loser = next(player for player in shown if player != award[1])
    return _with(lines, index, loser + award[0].removeprefix(award[1])), index


def overpaid(lines):
    for index, found in _matches(rf".+ collected {_AMOUNT} from pot", lines):
        return _with(lines, index, _with_number(found, 1, _number(found[1]) + 3 * _chip(found[0]))), index
    return None


PLANTERS = {
    "raise-too-small": short_raise,
    "out-of-turn": call_out_of_turn,
    "check-facing-bet": check_facing_a_bet,
    "exceeds-stack": bet_over_the_stack,
    "duplicate-card": card_dealt_twice,
    "wrong-winner": loser_paid,
    "wrong-payout": overpaid,
}
