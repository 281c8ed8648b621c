"""Whatever was imported and removed, in whatever order, the tables are those that a rebuild makes."""

import random

import pytest

from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files
from support.stores import room_hands


@pytest.mark.parametrize("seed", range(3))
def test_the_store_holds_exactly_the_hands_of_its_files(desk, monkeypatch, seed):
    monkeypatch.setattr("floorcall.inputs.sources.PART_LENGTH", 1000)
    monkeypatch.setattr("floorcall.store.tables.segments.MOST_SMALL_SEGMENTS", 2)
    chance, kept = random.Random(seed), {}
    for step in range(1, 9):
        numbers = chance.choices(range(10), k=5)
        cut_off = chance.random() < 0.5
        text = room_hands(numbers)
        desk.add(f"{step}.txt", text.rpartition("Bo: folds")[0] if cut_off else text)
        kept[step] = numbers, numbers[:-1] if cut_off else numbers
        if chance.random() < 0.5:
            unwanted = chance.choice(list(kept))
            remove_files(desk.store, [unwanted])
            del kept[unwanted]
        assert desk.numbers() == sorted({number for held, _ in kept.values() for number in held})
        assert desk.nets().get("Ana", 0) == 3 * len(
            {number for _, whole in kept.values() for number in whole}
        )
    tables = desk.tables()
    rebuild(desk.store)
    assert desk.tables() == tables
