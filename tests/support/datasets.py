"""Datasets from history text, and query results in a form that is easy to compare."""

import polars as pl

from floorcall.analytics.dataset import Dataset
from floorcall.grammar.source import ReadOptions
from floorcall.importing.files import Upload
from floorcall.importing.pipeline import Reading, referee_files
from floorcall.model.money import decimal_text
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling


def results_in(*inputs):
    """Rulings and movements. Text stands for a file of its own."""
    files = [
        Upload(f"night-{number}.txt", given.encode()) if isinstance(given, str) else given
        for number, given in enumerate(inputs)
    ]
    return [
        result
        for item in referee_files(files, ReadOptions(), {})
        for result in (item.results if isinstance(item, Reading) else [item])
    ]


def dataset_of(*inputs, user_data=None, flagged=0):
    """Fails unless all the text is read and just so many hands are illegal, so that a typo cannot pass."""
    results = results_in(*inputs)
    assert [result for result in results if isinstance(result, Unreadable)] == []
    illegal = [r.findings for r in results if isinstance(r, Ruling) and r.verdict == "illegal"]
    assert len(illegal) == flagged, illegal
    return Dataset.of(results, user_data)


def column(rows, name, by="player"):
    """One column by another, with money as it would be printed."""
    is_money = rows.schema[name] == pl.Int64
    return {
        key: decimal_text(value) if is_money and value is not None else value
        for key, value in rows.select(by, name).iter_rows()
    }
