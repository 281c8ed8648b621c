"""Real histories: every hand is read, none is accused without proof, and planted faults are caught."""

import json
from decimal import Decimal
from functools import cache

import pytest

from floorcall.grammar import rooms
from floorcall.grammar.rooms import ggpoker, pokerstars
from floorcall.grammar.shapes import Shapes
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import to_amount
from floorcall.model.records import Hand, Unreadable
from floorcall.referee import rule_on
from support import needs
from support.needs import THOROUGH
from support.planted import PLANTERS
from support.rooms import ROOMS, corpus, corpus_records, read

FOLDERS = [*ROOMS, "pokerstars-bulk"]

# File and line: the gravest finding or other outcome, and what in the text proves it.
BROKEN = {
    ("258753941248_anon5.txt", 38): ("record-mismatch", "seat 5 has another name in the summary"),
    ("HH20260112_Z420909_burgundia_playmoney.txt", 742): (
        "record-mismatch",
        "the summary has a turn card that was never dealt",
    ),
    ("NLHE-6max-EUR-0.02-0.04-201902.RIO.txt", 22): ("wrong-call-amount", "0.73 is called with 0.54 to call"),
    ("NLHE-6max-EUR-0.05-0.10-201906.RIO.STP.txt", 29): (
        "wrong-payout",
        "0.71 comes back from a bet of 0.21",
    ),
    ("NLHE-9max-Freeroll-MTT-201209.concatenated.partial.txt", 80): (
        "incomplete",
        "breaks off inside the river line",
    ),
    ("NLHE-9max-Freeroll-MTT-201209.concatenated.partial.txt", 1407): (
        "incomplete",
        "breaks off inside an action",
    ),
    ("PL-Courchevel-6max-USD-0.50-1.00-201604.weird.board.txt", 9): (
        "unreadable",
        "two street headings are fused",
    ),
    ("PLO-2max-USD-2.50-5.00-202310.bad.flop.txt", 12): (
        "wrong-card-count",
        "the flop is a player's four hole cards",
    ),
    ("PLO-6max-EUR-0.10-0.20-201904.RIO.Side.Pots.txt", 28): ("not-in-hand", "players check when all in"),
    ("PLO-6max-EUR-0.25-0.50-201908.RIO.STP.side.pot.txt", 40): (
        "wrong-payout",
        "the house's 5.00 is paid out twice",
    ),
    ("Triple Draw 2-7 Lowball-FL-USD-1.00-2.00-201206.duplicate.holecards.txt", 22): (
        "wrong-card-count",
        "five cards are kept and the same five drawn",
    ),
    ("7-Stud-6max-EUR-25-50-201611._8games_.negative.bet.txt", 17): (
        "raise-too-small",
        "a raise is to less than the bet",
    ),
    ("NLHE-Ticket-MTT-201010.raise.written.as.bet.preflop.txt", 35): (
        "wrong-call-amount",
        "292.50 is called with 172.50 to call",
    ),
    ("PLO-5max-EUR-1.00-2.00-201408.bad.pot.txt", 9): (
        "wrong-forced-bet",
        "the small blind sits before the button",
    ),
}


@cache
def rulings(folder):
    return [rule_on(record) for record in corpus_records(folder) if isinstance(record, Hand)]


def outcomes(folder):
    for record in corpus_records(folder):
        if isinstance(record, Unreadable):
            yield (record.file, record.line), "unreadable"
    for ruling in rulings(folder):
        faults = [finding for finding in ruling.findings if finding.severity == "violation"]
        faults += [finding for finding in ruling.findings if finding.severity == "warning"]
        if faults:
            yield (ruling.hand.file, faults[0].at.line), faults[0].rule
        elif ruling.verdict != "legal":
            yield (ruling.hand.file, ruling.hand.line), ruling.verdict


def test_only_hands_that_the_text_proves_broken_are_flagged():
    found = {place: outcome for folder in FOLDERS for place, outcome in outcomes(folder)}
    assert found == {place: outcome for place, (outcome, _reason) in BROKEN.items()}


def test_nets_and_rake_equal_the_reference_results():
    lines = needs.shared("corpus", "expected.jsonl").read_text(encoding="utf-8").splitlines()
    references = [row for row in map(json.loads, lines) if row["file"].split("/")[0] in FOLDERS]
    ruled = {(f"{folder}/{r.hand.file}", r.hand.number): r for folder in FOLDERS for r in rulings(folder)}
    assert len(references) >= 7
    for row in references:
        ruling = ruled[row["file"], row["hand"]]
        expected = {player: to_amount(net) for player, net in row["net"].items() if Decimal(net)}
        assert {player: net for player, net in ruling.net.items() if net} == expected, row["file"]
        assert ruling.rake == to_amount(row["rake"]), row["file"]


@pytest.mark.parametrize(
    ("folder", "room"),
    [
        ("888", "888poker"),
        ("partypoker", "partypoker"),
        ("wpn", "WPN"),
        ("ignition", "Ignition"),
        ("fulltilt", "Full Tilt"),
    ],
)
def test_a_room_that_is_not_read_gets_one_message_that_names_it(folder, room):
    for text in corpus(folder).values():
        [refusal] = read(text)
        assert room in refusal.message


@pytest.mark.parametrize("folder", ROOMS)
def test_remembered_shapes_read_as_lark_does_on_every_line(folder, monkeypatch):
    heads = {name: "\n".join(text.split("\n")[:120]) for name, text in corpus(folder).items()}
    remembered = {name: read(text) for name, text in heads.items()}
    monkeypatch.setattr(Shapes, "fit", Shapes.fit_afresh)
    monkeypatch.setattr(Shapes, "fit_lines", lambda shapes, text: map(shapes.fit_afresh, text.split("\n")))
    for room in rooms.ROOMS:
        monkeypatch.setattr(room.shapes, "_remembered", None)
    assert {name: read(text) for name, text in heads.items()} == remembered


@cache
def legal_no_limit_hands():
    """The lines of each real no-limit hold'em hand in PokerStars wording that has no finding."""
    hands = []
    for folder in ("pokerstars-bulk", "pokerstars", "ggpoker"):
        lines = {name: [line.strip() for line in text.split("\n")] for name, text in corpus(folder).items()}
        for ruling in rulings(folder):
            hand = ruling.hand
            plain = (hand.game.key, hand.stakes.limit, ruling.verdict) == ("holdem", "no limit", "legal")
            if plain and not ruling.findings and "#" in lines[hand.file][hand.line - 1][:30]:
                hands.append(lines[hand.file][hand.line - 1 : hand.last_line])
    return hands


@pytest.mark.parametrize("rule", PLANTERS)
def test_a_planted_fault_is_caught_on_its_line_under_its_own_rule(rule):
    """Run with -s to see the counts."""
    hands = legal_no_limit_hands()[:: 1 if THOROUGH else 8]
    plantings = [planting for lines in hands if (planting := PLANTERS[rule](lines))]
    missed = []
    for lines, index in plantings:
        room = ggpoker.ROOM if lines[0].startswith("Poker Hand") else pokerstars.ROOM
        [hand] = room.read(Source("planted.txt", "\n".join(lines) + "\n"), ReadOptions())
        faults = [finding for finding in rule_on(hand).findings if finding.severity == "violation"]
        if not faults or (faults[0].rule, faults[0].at.line) != (rule, index + 1):
            missed.append((hand.number, lines[index], faults[:1]))
    print(f"{rule}: {len(plantings) - len(missed):,} of {len(plantings):,} caught")
    assert len(plantings) > 50
    assert missed == []
