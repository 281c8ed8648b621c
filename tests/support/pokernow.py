"""Builds Poker Now logs from entries written oldest first, with ``<Ana>`` standing for a player."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

from floorcall.grammar.formats import detect
from floorcall.grammar.source import ReadOptions, Source

BEGAN = datetime(2026, 3, 6, 20, 0, tzinfo=UTC)


def rows_of(entries):
    """As downloaded: newest first. A blank line moves the clock on by a minute."""
    rows, moment = [], BEGAN
    for number, entry in enumerate(line.strip() for line in entries.strip().split("\n")):
        if not entry:
            moment += timedelta(minutes=1)
            continue
        entry = re.sub(r"<(\w+)>", lambda name: f'"{name[1]} @ {name[1].lower():_<10}"', entry)
        at = moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        rows.append([entry.replace("⏎", "\n"), at, str(int(moment.timestamp()) * 100_000 + number)])
    return rows[::-1]


def saved(rows, header=("entry", "at", "order"), **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows([header, *rows] if header else rows)
    return text.getvalue()


def log(entries):
    return saved(rows_of(entries))


def read(text, **options):
    return list(detect(text).read(Source("game.csv", text), ReadOptions(**options)))
