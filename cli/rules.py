"""floorcall rules"""

from difflib import get_close_matches
from typing import Annotated

import typer

from floorcall.cli.options import JsonOption
from floorcall.model.errors import FloorcallError
from floorcall.model.findings import Rule
from floorcall.reports.terminal.output import plain, print_json, results, table

commands = typer.Typer()


@commands.command()
def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A rule's name, such as raise-too-small.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the referee's rules, or show one rule's page."""
    if as_json:
        print_json(_rule_json(_named(name)) if name else {"rules": [_rule_json(rule) for rule in Rule]})
    elif name:
        _print_page(_named(name))
    else:
        _print_list()


def _named(name: str) -> Rule:
    try:
        return Rule("-".join(name.lower().replace("_", " ").split()))
    except ValueError:
        nearest = get_close_matches(name.lower(), [rule.value for rule in Rule], n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else "`floorcall rules` lists them"
        raise FloorcallError(f"there is no rule called “{name}”; {hint}") from None


def _rule_json(rule: Rule) -> dict[str, str]:
    from floorcall.reports.rulebook import page

    text = page(rule)
    return {
        "rule": rule.value,
        "severity": rule.severity.value,
        "summary": text.summary,
        "requires": text.requires,
        "source": text.source,
        "remedy": text.remedy,
        "stands": text.stands,
        "failing": f"{text.setting}\n{text.failing}\n",
        "passing": f"{text.setting}\n{text.passing}\n",
    }


def _print_list() -> None:
    from floorcall.cli.diagnostics import STYLES
    from floorcall.reports.rulebook import page

    grid = table("Rules", ["Name", "Severity", "When"])
    grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    for rule in Rule:
        grid.add_row(plain(rule), plain(rule.severity, STYLES[rule.severity]), plain(page(rule).summary))
    results.print(grid)
    results.print("`floorcall rules NAME` shows a rule with its source, remedy and examples.")


def _print_page(rule: Rule) -> None:
    from floorcall.cli.diagnostics import STYLES
    from floorcall.reports.rulebook import page

    text = page(rule)
    results.print(
        plain(f"{rule.severity}[{rule}]", STYLES[rule.severity]) + plain(f": {text.summary}", "bold")
    )
    results.print(f"\n{text.requires}\n")
    for label, words in (("Source", text.source), ("Caught in time", text.remedy), ("Now", text.stands)):
        results.print(plain(f"{label}: ", "bold") + plain(words))
    for label, style, hand in (("Flagged", "red", text.failing), ("Not flagged", "green", text.passing)):
        results.print(plain(f"\n{label}", f"bold {style}"))
        for lines, line_style in ((text.setting, "dim"), (hand, "")):
            for line in lines.splitlines():
                results.print(plain(f"    {line}", line_style))
