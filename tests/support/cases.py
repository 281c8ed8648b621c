"""Checks typed hands against the ``#=`` comments in them, as ``fixtures/cases/README.md`` describes."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from floorcall.grammar import notation
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.findings import Severity
from floorcall.model.money import decimal_text, to_amount
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all

_HAND_LINE = re.compile(r"\s*hand\b\s*#?\d*[.:]?\s*(#.*)?$", re.IGNORECASE)
_AMOUNT_FIELDS = {"pot": "pot", "rake": "rake", "carried": "carried_out"}


@dataclass
class Case:
    """One hand's lines, what its comments expect, and what became of it."""

    line: int
    expectations: list = field(default_factory=list)
    outcomes: list = field(default_factory=list)


def check_cases(*parts):
    """Fails with every way in which the rulings differ from the comments. Parts are joined into one file."""
    cases = read_cases("\n".join(dedent(part).strip("\n") for part in parts))
    faults = [f"hand at line {case.line}: {fault}" for case in cases for fault in case_faults(case)]
    assert not faults, "\n".join(faults)


def read_cases(text):
    lines = text.split("\n")
    cases = [Case(number) for number, line in enumerate(lines, 1) if _HAND_LINE.match(line)] or [Case(1)]

    def case_at(line):
        return next((case for case in reversed(cases) if case.line <= line), cases[0])

    for number, line in enumerate(lines, 1):
        written, mark, wanted = line.partition("#=")
        if mark:
            case_at(number).expectations.append((number if written.strip() else None, wanted.strip()))
    for outcome in rule_on_all(notation.FORMATS[0].read(Source("case.txt", text), ReadOptions())):
        if isinstance(outcome, Ruling | Unreadable):
            case_at(outcome.hand.line if isinstance(outcome, Ruling) else outcome.line).outcomes.append(
                outcome
            )
    return cases


def case_faults(case):
    unreadable = {
        outcome.line: outcome.message for outcome in case.outcomes if isinstance(outcome, Unreadable)
    }
    bad_lines = [line for line, wanted in case.expectations if wanted == "unreadable"]
    if list(unreadable) != bad_lines:
        return [f"unreadable lines are {unreadable}, expected {bad_lines}"]
    ruled = [outcome for outcome in case.outcomes if isinstance(outcome, Ruling)]
    if len(ruled) != (not bad_lines):
        return [f"{len(ruled)} rulings"]
    return [*_amount_faults(ruled[0], case), *_finding_faults(ruled[0], case)] if ruled else []


def _amount_faults(ruling, case):
    for _, wanted in case.expectations:
        key, _, value = wanted.partition(" ")
        if key in ("net", "owed"):
            pairs = (part.strip().rsplit(" ", 1) for part in value.split(",") if part)
            expected = {name: to_amount(amount) for name, amount in pairs if to_amount(amount)}
            found = {name: amount for name, amount in getattr(ruling, key).items() if amount}
            if found != expected:
                listed = ", ".join(f"{name} {decimal_text(amount)}" for name, amount in found.items())
                yield f"{key} is {listed or 'empty'}, expected {value}"
        elif key in _AMOUNT_FIELDS and (found := getattr(ruling, _AMOUNT_FIELDS[key])) != to_amount(value):
            yield f"{key} is {decimal_text(found)}, expected {value}"


def _finding_faults(ruling, case):
    spare = list(ruling.findings)
    verdict = "legal"
    for line, wanted in case.expectations:
        key, _, value = wanted.partition(" ")
        if key == "verdict":
            verdict = value
        elif key not in ("net", "owed", *_AMOUNT_FIELDS):
            severity, rules = (key, value) if value else ("violation", key)
            verdict = verdict if value else "illegal"
            fitting = (f for f in spare if f.severity == severity and f.rule in rules.split("|"))
            if found := next((f for f in fitting if line in (None, f.at.line)), None):
                spare.remove(found)
            else:
                yield f"missed {wanted}" + (f" on line {line}" if line else "")
    for finding in spare:
        if finding.severity is Severity.VIOLATION or (
            finding.severity is Severity.WARNING and verdict != "illegal"
        ):
            yield f"unexpected {finding.rule} on line {finding.at.line}: {finding.message}"
    if ruling.verdict != verdict:
        yield f"verdict is {ruling.verdict}, expected {verdict}"
