"""Rulings in the terminal, laid out as a compiler lays out its errors."""

from rich.cells import cell_len
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from floorcall.model.events import Span
from floorcall.model.findings import Finding, Severity
from floorcall.model.money import money_text
from floorcall.model.ruling import Ruling, Verdict
from floorcall.model.text import printable
from floorcall.reports import narration
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.read_back import TEMPLATE, read_back, verdict_text
from floorcall.reports.rulebook import page
from floorcall.reports.terminal.output import plain, results

STYLES = {Severity.VIOLATION: "bold red", Severity.WARNING: "bold yellow", Severity.NOTE: "bold cyan"}
_VERDICT_STYLES = {
    Verdict.LEGAL: "bold green",
    Verdict.ILLEGAL: "bold red",
    Verdict.INCOMPLETE: "bold yellow",
}
_MARGIN = "blue"


def print_findings(ruling: Ruling, lines: SourceLines) -> None:
    for finding in ruling.findings:
        _print_finding(ruling, finding, lines)
    if ruling.owed:
        results.print(
            plain(f"To put hand {ruling.hand.number} right: ", "bold") + plain(narration.owed_text(ruling))
        )
        results.print()


def print_no_result(ruling: Ruling) -> None:
    hand = ruling.hand
    where = f": {hand.file}:{hand.line}: hand {hand.number}. {ruling.why_undecided}"
    results.print(plain("incomplete", "bold yellow") + plain(where), soft_wrap=True)
    results.print()


def print_explanation(ruling: Ruling, lines: SourceLines) -> None:
    hand = ruling.hand
    results.print(plain(narration.headline(ruling), "bold"), plain(f"({hand.file}:{hand.line})", "dim"))
    results.print(plain(", ".join(narration.seat_lines(ruling))), end="\n\n")
    results.print(_actions_table(ruling))
    results.print()
    for line in narration.pot_lines(ruling):
        results.print(plain(line))
    results.print()
    print_findings(ruling, lines)
    print_result(ruling)
    results.print()


def print_result(ruling: Ruling) -> None:
    said = verdict_text(ruling)
    notes = [
        ("verdict", plain(ruling.verdict, _VERDICT_STYLES[ruling.verdict]) + plain(f". {said.headline}."))
    ]
    if as_paid := narration.money_list(ruling, ruling.net):
        notes.append(("as paid", plain(as_paid)))
    notes += [("question" if ruling.hand.questions else "not checked", plain(gap)) for gap in said.beside]
    results.print(_notes(notes))


def print_read_back(ruling: Ruling) -> None:
    hand, understood = ruling.hand, read_back(ruling)
    results.print(plain("Read as", "bold"), plain(f"({hand.file}:{hand.line})", "dim"), soft_wrap=True)
    for line in understood.lines:
        mark = plain(f"  # assumed: {line.assumed}", "yellow") if line.assumed else ""
        results.print(plain(f"  {line.text}") + mark, soft_wrap=True)
    if understood.set_aside:
        results.print(plain("Set aside", "bold"))
    for words in understood.set_aside:
        style = "yellow" if words.may_hold_play else "dim"
        results.print(plain(f"  line {words.line}: {words.text}", style), soft_wrap=True)
    results.print()


def print_template() -> None:
    results.print(plain("To have a hand ruled, write it like this, with the players clockwise:"), end="\n\n")
    results.print(Padding(plain(TEMPLATE), (0, 0, 0, 2), expand=False))


def _actions_table(ruling: Ruling) -> Table:
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("Line", "Action", "To call", "Pot"):
        grid.add_column(heading, justify="left" if heading == "Action" else "right", overflow="fold")
    grid.add_column("Legal choices", style="dim", overflow="fold")
    currency = ruling.hand.currency
    for chapter in narration.chapters(ruling):
        grid.add_row("", plain(chapter.title, "bold"))
        for step in chapter.steps:
            action, fault = step.action, step.finding
            text = plain(step.text) + (plain(f" [{fault.rule}]", STYLES[fault.severity]) if fault else "")
            owed = money_text(action.faced, currency) if action.faced else ""
            pot = money_text(action.pot, currency)
            grid.add_row(
                plain(str(action.at.line), "dim"), text, plain(owed), plain(pot), plain(step.choices)
            )
    return grid


def _print_finding(ruling: Ruling, finding: Finding, lines: SourceLines) -> None:
    hand, at, style = ruling.hand, finding.at, STYLES[finding.severity]
    gutter = " " * len(str(at.line))
    quoted, start, width = _quote(lines.line(at.line), at, results.width - len(gutter) - 3)
    name = plain(f"{finding.severity}[{finding.rule}]", style)
    results.print(name + plain(f": {finding.message}", "bold"), soft_wrap=True)
    for margin, text in (
        (f"{gutter}--> ", plain(f"{hand.file}:{at.line}:{at.start + 1} (hand {hand.number})")),
        (f"{at.line} | ", plain(quoted)),
        (f"{gutter} | ", plain(" " * start + "^" * width, style)),
    ):
        results.print(Text.assemble((margin, _MARGIN), text), soft_wrap=True)
    if finding.severity is not Severity.NOTE:
        rule = page(finding.rule)
        notes = [
            ("= remedy", plain(finding.remedy or rule.remedy)),
            ("= now", plain(rule.stands)),
            ("= source", plain(rule.source)),
            ("= more", plain(f"floorcall rules {finding.rule}", "dim")),
        ]
        results.print(Padding(_notes(notes), (0, 0, 0, len(gutter) + 1), expand=False))
    results.print()


def _quote(line: str, at: Span, room: int) -> tuple[str, int, int]:
    """The line cut to fit around the fault, and the cells before and under the fault."""
    line = printable(line).replace("\t", " ").rstrip()
    start, end = (at.start, at.end) if at.start < at.end else (len(line) - len(line.lstrip()), len(line))
    if len(line) > room:
        cut = max(0, min(start - room // 3, len(line) - room + 1))
        line, start, end = ("…" + line[cut + 1 :] if cut else line), start - cut, end - cut
        line = line[: room - 1] + "…" if len(line) > room else line
    return line, cell_len(line[:start]), max(1, cell_len(line[start:end]))


def _notes(notes: list[tuple[str, Text]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style=_MARGIN, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in notes:
        grid.add_row(f"{label}:", text)
    return grid
