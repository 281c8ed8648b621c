"""Real PHH and OHH files. None of their hands proves a fault, so none may be flagged."""

import re
import tomllib
from decimal import Decimal

import pytest

from floorcall.model.money import to_amount
from floorcall.model.ruling import Ruling
from support import needs
from support.standards import faults, rulings


def texts(pattern):
    paths = sorted(needs.shared("corpus").glob(pattern))
    return {path.name: path.read_text(encoding="utf-8-sig") for path in paths}


@pytest.mark.parametrize(("pattern", "count"), [("phh/*.phh*", 96), ("ohh/*.ohh", 189)])
def test_every_hand_is_read_and_none_is_flagged(pattern, count):
    results = [result for name, text in texts(pattern).items() for result in rulings(text, name)]
    assert [result for result in results if not isinstance(result, Ruling)] == []
    assert len({ruling.hand.id for ruling in results}) == count
    assert [(ruling.hand.file, ruling.hand.line) for ruling in results if faults(ruling)] == []
    # Only a showdown with cards that were neither shown nor mucked may be left undecided.
    undecided = [ruling for ruling in results if not ruling.decided]
    assert {ruling.hand.file for ruling in undecided} <= {"handhq-absolute-50nl-extract.phhs"}
    assert all("cards do not decide it" in ruling.why_undecided for ruling in undecided)


def test_the_replay_alone_arrives_at_the_finishing_stacks():
    checked = 0
    for name, text in texts("phh/*.phh").items():
        fields = tomllib.loads(text, parse_float=Decimal)
        if "finishing_stacks" not in fields:
            continue
        ends = zip(fields["players"], fields["starting_stacks"], fields["finishing_stacks"], strict=True)
        expected = {player: to_amount(end - start) for player, start, end in ends}
        assert rulings(text)[0].net == expected, name
        [replayed] = rulings(re.sub("finishing_stacks.*", "", text))
        # Only its finishing stacks show that this table had half chips.
        assert replayed.net == pytest.approx(expected, abs=to_amount("0.5") * ("102-0-split" in name)), name
        checked += 1
    assert checked == 30
