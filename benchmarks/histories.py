"""Histories of any size: a seed of distinct hands, copied with new hand numbers and later dates."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from floorcall.grammar.decoding import decode
from tools.simulation import play_night, pokernow_log, pokerstars_hands, pokerstars_text
from tools.simulation.season import ONLINE

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"

# The no-limit hold'em tournaments that pokerdf can convert, once "Game #" is spelt "Hand #".
_TOURNAMENTS = ("HH20250516*", "NLHE-*-201209.concat*", "NLHE-FPP-MTT-1r*", "*DONturbo*", "NLHE-*-KO.201008*")
# Ends before the number in "Hand #123:", or the id in Poker Now's "starting hand #1 (id: abc)".
_HAND_NUMBER = re.compile(r"and #(?:\d+ \(id: |(?=\d+:))")
_DATE = re.compile(r"(20\d\d)([/-])(\d\d)\2(\d\d)")


class Seeds(NamedTuple):
    """The texts of files in which no hand occurs twice."""

    cash: list[str]
    tournament: list[str]
    poker_now: list[str]


def real_seeds() -> Seeds:
    def texts(folder: str, *patterns: str) -> list[str]:
        paths = sorted(path for pattern in patterns for path in (CORPUS / folder).glob(pattern))
        return [decode(path.read_bytes()).text.rstrip("\n") + "\n\n\n\n" for path in paths]

    return Seeds(
        texts("pokerstars-bulk", "*.txt"),
        [text.replace("Stars Game #", "Stars Hand #") for text in texts("pokerstars", *_TOURNAMENTS)],
        texts("pokernow", "2024-1*.log.csv", "2025*.log.csv", "2026*.log.csv"),
    )


def simulated_seeds(files: int, hands: int) -> Seeds:
    def tournament(seed: int) -> str:
        """Only the hands dealt to the file's owner, as in a real file: pokerdf fails on any other."""
        texts = (text for text, _ in pokerstars_hands(hands, seed=seed, tournament=True))
        return "".join(text for text in texts if "Dealt to" in text)

    def log(seed: int) -> str:
        names, start = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay"], datetime(2025, 1, 1, 19, seed)
        return pokernow_log(play_night(f"{seed}", ONLINE, names, start=start, hands=hands, seed=seed), "Ana")

    seeds = range(files)
    cash = [pokerstars_text(hands, seed=seed) for seed in seeds]
    return Seeds(cash, list(map(tournament, seeds)), list(map(log, seeds)))


def hands_in(text: str) -> int:
    return len(_HAND_NUMBER.findall(text))


def write_files(folder: Path, seed: list[str], hands: int) -> Path:
    """Whole files, until there are at least this many hands."""
    folder.mkdir()
    for index, text in enumerate(_copies(seed, hands)):
        (folder / f"{index:06}.txt").write_text(text, encoding="utf-8")
    return folder


def write_one_file(path: Path, seed: list[str], hands: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(_copies(seed, hands))
    return path


def _copies(seed: list[str], hands: int) -> Iterator[str]:
    files = [(text, hands_in(text), sorted(set(_DATE.findall(text)), reverse=True)) for text in seed]
    for copy in count():
        for text, size, dates in files:
            yield _moved_on(text, dates, copy) if copy else text
            hands -= size
            if hands <= 0:
                return


def _moved_on(text: str, latest_first: list[tuple[str, str, str, str]], days: int) -> str:
    for year, mark, month, day in latest_first:
        later = date(int(year), int(month), int(day)) + timedelta(days)
        text = text.replace(mark.join((year, month, day)), later.isoformat().replace("-", mark))
    return _HAND_NUMBER.sub(rf"\g<0>{days:03}", text)
