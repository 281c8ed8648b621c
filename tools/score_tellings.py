"""Scores the referee on a folder of hands as people tell them: ``python -m tools.score_tellings FOLDER``."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from pathlib import Path

from floorcall.api import Audit, audit
from floorcall.reports.public_ruling import PublicRuling

HEADING = re.compile(r"^=== (\S+)\n", re.MULTILINE)


class Outcome(StrEnum):
    RIGHT = "right"
    ASKED = "asked"
    WRONG = "wrong"


@dataclass(frozen=True)
class Telling:
    name: str
    style: str
    text: str
    verdict: str | None
    """None is not checked, and then a finding of any severity can meet ``rules``."""
    rules: list[str]
    """Any one of these must be found."""
    nets: list[Decimal] | None
    """The results as paid, sorted and without zeros. None is not checked."""
    plain: str | None
    """The same hand in plain notation, from which the label was worked out."""


def read_tellings(folder: Path) -> list[Telling]:
    texts: dict[str, str] = {}
    for path in folder.glob("*.txt"):
        _, *pieces = HEADING.split(path.read_text(encoding="utf-8"))
        texts.update(zip(pieces[::2], pieces[1::2], strict=True))
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    labels = [json.loads(line, parse_float=Decimal, parse_int=Decimal) for line in lines]
    return [
        Telling(
            name=label["name"],
            style=label["style"],
            text=texts[label["name"]].strip() + "\n",
            verdict=label["verdict"],
            rules=label["rules"],
            nets=label["nets"],
            plain=label["plain"],
        )
        for label in labels
    ]


def outcome_of(telling: Telling, rulings: Sequence[PublicRuling]) -> Outcome:
    if len(rulings) == 1 and _meets_label(rulings[0], telling):
        return Outcome.RIGHT
    return Outcome.ASKED if all(ruling.verdict == "incomplete" for ruling in rulings) else Outcome.WRONG


def _meets_label(ruling: PublicRuling, telling: Telling) -> bool:
    found = {f.rule for f in ruling.findings if telling.verdict is None or f.severity == "violation"}
    return (
        telling.verdict in (None, ruling.verdict)
        and (not telling.rules or not found.isdisjoint(telling.rules))
        and telling.nets in (None, _nets(ruling))
    )


def _nets(ruling: PublicRuling) -> list[Decimal]:
    return sorted(net for net in ruling.net.values() if net)


def _summary(verdict: str | None, rules: Sequence[str], nets: Sequence[Decimal] | None) -> str:
    results = "any" if nets is None else " ".join(f"{net.normalize():f}" for net in nets) or "none"
    return f"{' '.join([verdict or 'any verdict', *rules])}; nets {results}"


def describe_failure(telling: Telling, outcome: Outcome, found: Audit) -> str:
    lines = [
        f"{telling.name}: {outcome}",
        f"  label: {_summary(telling.verdict, telling.rules, telling.nets)}",
    ]
    for ruling in found.rulings:
        lines.append(f"  ruled: {_summary(ruling.verdict, [f.rule for f in ruling.findings], _nets(ruling))}")
    lines += [f"  line {place.line}: {place.message}" for place in found.unreadable]
    return "\n".join(lines)


def score_table(by_style: dict[str, Counter[Outcome]]) -> str:
    rows = [*sorted(by_style.items()), ("all", sum(by_style.values(), Counter[Outcome]()))]
    lines = [f"{'style':8}" + "".join(f"{outcome:>7}" for outcome in Outcome)]
    lines += [f"{style:8}" + "".join(f"{counts[o]:>7}" for o in Outcome) for style, counts in rows]
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 1 if any telling is ruled wrongly."""
    parser = argparse.ArgumentParser(description="Count the tellings that are right, asked about or wrong.")
    parser.add_argument("folder", type=Path, help="holds the tellings and their expected.jsonl")
    parser.add_argument("--failures", action="store_true", help="list each telling that is not right")
    options = parser.parse_args(arguments)
    if not (options.folder / "expected.jsonl").is_file():
        parser.error(f"{options.folder} has no expected.jsonl")
    by_style: dict[str, Counter[Outcome]] = {}
    for telling in read_tellings(options.folder):
        found = audit(text=telling.text)
        outcome = outcome_of(telling, found.rulings)
        by_style.setdefault(telling.style, Counter())[outcome] += 1
        if options.failures and outcome is not Outcome.RIGHT:
            print(describe_failure(telling, outcome, found))
    print(score_table(by_style))
    return int(any(counts[Outcome.WRONG] for counts in by_style.values()))


if __name__ == "__main__":
    raise SystemExit(main())
