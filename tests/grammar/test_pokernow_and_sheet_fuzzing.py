"""Damaged copies of the samples must give records, never an exception."""

import random
from pathlib import Path

import pytest

from floorcall.grammar.formats import detect
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.records import Unreadable

SAMPLES = Path(__file__).parents[2] / "sample_histories"
PATHS = [*sorted(SAMPLES.glob("simulated-poker-now/*.csv")), SAMPLES / "simulated-results-2025.csv"]
DEBRIS = [*',;"\n\t0-.(=$|#²٣\x00\x01', "", "9" * 15, "e99", "Player", "Total", "99/99/99", " @ ", "10♠"]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name[:12])
def test_damage_is_reported_on_a_line_of_the_file(path):
    chance = random.Random(1)
    sample = "".join(path.read_text(encoding="utf-8").splitlines(keepends=True)[:60])
    reader = detect(sample)
    reported = 0
    for _ in range(100):
        text = sample
        for _ in range(3):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(DEBRIS) + text[at + chance.randrange(4) :]
        for record in reader.read(Source(path.name, text), ReadOptions()):
            assert 1 <= record.line <= text.count("\n") + 1
            reported += isinstance(record, Unreadable)
    assert reported
