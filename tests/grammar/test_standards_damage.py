"""Damaged PHH and OHH. FLOORCALL_FUZZ_ROUNDS makes the run longer."""

import os
import random
import re

import pytest

from floorcall.grammar import standards
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.records import Hand
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all
from support.standards import ohh, phh, read, rulings

ROUNDS = int(os.environ.get("FLOORCALL_FUZZ_ROUNDS", "500"))
OHH, PHH = standards.FORMATS
FLOP = """d dh p1 AsAd, d dh p2 KsKd, d dh p3 ????, p3 cbr 6, p1 cbr 20, p2 cc, p3 f, d db 2c7h9d,
    p1 cbr 30, p2 cc, d db 3s, p1 cc, p2 cc, d db Jc, p1 cc, p2 cc, p1 sm -, p2 sm KsKd"""
DRAW = (
    "d dh p1 2s3s4s5d9h, p3 f, p1 cc, p2 cc, p1 sd 9h, p2 sd ????, d dh p1 7h, d dh p2 ????, p1 cbr 2, p2 f"
)
STUD = "d dh p1 2c3cKs, d dh p2 ????4d, d dh p3 ????9h, p2 pb, p3 cbr 4, p1 cc, p2 f, d dh p1 2d, d dh p3 9d"
PLAY = [
    (
        "Preflop",
        "",
        [
            (0, "Post SB", 1),
            (1, "Post BB", 2),
            (2, "Raise", 6),
            (0, "Raise", 19),
            (1, "Fold"),
            (2, "Call", 14),
        ],
    ),
    ("Flop", "2c 7h 9d", [(0, "Bet", 80, True), (2, "Call", 80, True)]),
    ("Turn", "3s", []),
    ("River", "Jc", []),
    ("Showdown", "", [(0, "Shows Cards", ["As", "Ad"]), (2, "Mucks Cards")]),
]
PHH_HAND = phh(
    FLOP, finishing_stacks="[156, 50, 94]", year=2026, month=3, day=6, time="20:15:00", seats="[2, 4, 5]"
)
OHH_HAND = ohh(PLAY, {0: 199}, rake=3)
SAMPLES = [
    (PHH, PHH_HAND),
    (PHH, f"[1]\n{phh(DRAW, variant=repr('N2L1D'), winnings='[4, 0, 0]')}[2]\n{PHH_HAND}"),
    (PHH, phh(STUD, variant="'F7S'", antes="[1, 1, 1]", bring_in=2, small_bet=4, big_bet=8)),
    (OHH, OHH_HAND),
    (OHH, " ".join(f"{OHH_HAND}{OHH_HAND}".split())),
]
JUNK = [
    *"[]{}\"'\\,:=#\n.-?\0é",
    "",
    "null",
    "true",
    "nan",
    "inf",
    "-1",
    "0",
    "1e999",
    "9" * 30,
    "[]",
    "{}",
    '""',
]
JUNK += ["p0", "p9", "sm", "sd", "db", "AsAsAsAs", '"\\ud800"', "1e-999999", '"ohh": {', "\n[3]\n", '"sNaN"']


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        pieces = chance.choice(
            [re.findall(r"[\w.]+|\W", text), re.findall(r'"[^"]*"|[^"]|"', text), text.splitlines(True)]
        )
        place, other = chance.randrange(len(pieces)), chance.choice(pieces)
        pieces[place] = chance.choice(
            [chance.choice(JUNK), chance.choice(JUNK), other, pieces[place] + other]
        )
        text = "".join(pieces) or " "
    return text


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_no_damage_raises_or_passes_in_silence(sample):
    reader, text = SAMPLES[sample]
    chance = random.Random(sample)
    for _ in range(ROUNDS):
        changed = damaged(text, chance)
        results = list(rule_on_all(reader.read(Source("damaged", changed), ReadOptions())))
        assert results or not reader.recognises(changed), changed
        for result in results:
            line = result.hand.line if isinstance(result, Ruling) else result.line
            assert 1 <= line <= changed.count("\n") + 1, changed
            if isinstance(result, Ruling) and result.verdict == "legal":
                assert sum(result.net.values()) == -result.rake, changed


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        (PHH_HAND, r"(?<=cbr )\d+"),
        (OHH_HAND, r'(?<="win_amount": )\d+|(?<="rake": )\d+|(?<= {12}"amount": )\d+'),
    ],
    ids=["phh", "ohh"],
)
@pytest.mark.parametrize("change", [-1, 1])
def test_no_changed_amount_passes_as_legal(text, amounts, change):
    assert rulings(text)[0].verdict == "legal"
    places = list(re.finditer(amounts, text))
    assert len(places) >= 3
    for place in places:
        [ruling] = rulings(f"{text[: place.start()]}{int(place[0]) + change}{text[place.end() :]}")
        assert ruling.verdict == "illegal", text[place.start() - 40 : place.end()]


@pytest.mark.parametrize(
    ("first", "second"),
    [(f"[1]\n{phh('p3 f, p1 f')}", f"[2]\n{PHH_HAND}"), (ohh(PLAY[:1], {}), OHH_HAND)],
    ids=["phh", "ohh"],
)
def test_a_cut_anywhere_keeps_the_earlier_hand_and_gives_no_wrong_result(first, second):
    [whole] = rulings(second)
    for length in range(0, len(second), 3):
        kept, *rest = rulings(first + second[:length])
        assert isinstance(kept, Ruling)
        assert all(each.net in (whole.net, {}) for each in rest if isinstance(each, Ruling)), second[:length]


@pytest.mark.parametrize(
    "text", [f"[1]\n{PHH_HAND}\n[2]\n{PHH_HAND}", f"{OHH_HAND}\n{OHH_HAND}"], ids=["phh", "ohh"]
)
def test_a_file_cut_up_for_workers_reads_the_same(text):
    reader = next(each for each in standards.FORMATS if each.recognises(text))
    cut = list(reader.hand_start.finditer(text))[1].start()
    pieces = (Source("hands", text[:cut]), Source("hands", text[cut:], text.count("\n", 0, cut) + 1))
    records = [record for piece in pieces for record in reader.read(piece, ReadOptions())]
    assert records == read(text)
    assert [type(record) for record in records] == [Hand, Hand]
