"""The figures on real rooms' hands, against an independent tracker's and against each other."""

import json

import polars as pl
import pytest

from floorcall.analytics.rake.inferred import infer_schedules
from floorcall.analytics.rake.paid import rake_by_player, rake_totals
from floorcall.analytics.stats.standings import standings
from floorcall.model.ruling import Ruling
from support import needs
from support.datasets import dataset_of, in_memory, results_in


@pytest.fixture(scope="module")
def bulk():
    return dataset_of(needs.shared("corpus", "pokerstars-bulk"))


def test_nets_sum_to_minus_the_rake(bulk):
    [rake] = rake_totals(bulk)["total"]
    assert rake > 0
    assert standings(bulk)["net"].sum() == -rake
    shares = rake_by_player(bulk).select("rake_paid", "rake_dealt", "rake_contributed", "rake_weighted")
    assert shares.sum().row(0) == (rake,) * 4


def test_the_rooms_schedule_explains_its_hands(bulk):
    schedules = infer_schedules(bulk).schedules
    assert [text.split("%")[0] for text in schedules["schedule"]] == ["4.15", "4.5", "3.5", "5"]
    assert schedules["departures"].sum() == 0


def test_vpip_agrees_with_the_reference():
    lines = needs.shared("corpus", "expected.jsonl").read_text(encoding="utf-8").splitlines()
    expected = {
        (needs.shared("corpus", row["file"]), row["hand"]): set(row["vpip"])
        for row in map(json.loads, lines)
        if "vpip" in row
    }
    compared, differing = 0, {}
    for path in sorted({path for path, _ in expected}):
        rulings = [r for r in results_in(path) if isinstance(r, Ruling) and r.decided]
        players = in_memory(rulings).tables.table("players").filter(pl.col("vpip"))
        entered = dict(players.group_by("id").agg("player").collect().rows())
        for hand in (ruling.hand for ruling in rulings if (path, ruling.hand.number) in expected):
            compared += 1
            if odd := set(entered.get(hand.id, ())) ^ expected[path, hand.number]:
                differing[path.name, hand.number] = odd
    assert compared >= 7
    assert differing == {}
