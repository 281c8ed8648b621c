"""Each rule's page. rulebook.toml is the one source for the command line, the reports and the docs."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from floorcall.model.findings import Rule


class RulePage(Struct, frozen=True):
    summary: str
    requires: str
    source: str
    remedy: str
    """Had the fault been caught in time."""
    stands: str
    """What becomes of the result now."""
    setting: str
    """The lines that both examples begin with."""
    failing: str
    passing: str


class Rulebook(Struct, frozen=True):
    sources: str
    rules: dict[Rule, RulePage]


@cache
def rulebook() -> Rulebook:
    return msgspec.toml.decode((files(__package__) / "rulebook.toml").read_bytes(), type=Rulebook)


def page(rule: Rule) -> RulePage:
    return rulebook().rules[rule]


def rules_as_markdown() -> str:
    """The text of docs/rules.md."""
    lines = ["# Rules", "", "`floorcall rules NAME` prints any of these pages. Their hands run as tests.", ""]
    lines += [rulebook().sources, "", "| Rule | Severity | When |", "|---|---|---|"]
    lines += [f"| [`{rule}`](#{rule}) | {rule.severity} | {page(rule).summary} |" for rule in Rule]
    for rule in Rule:
        text = page(rule)
        lines += ["", f"## {rule}", "", text.requires, ""]
        lines += [f"- **Source:** {text.source}", f"- **Caught in time:** {text.remedy}"]
        lines += [f"- **Now:** {text.stands}"]
        for caption, hand in (
            ("With", text.setting),
            ("this is flagged", text.failing),
            ("and this is not", text.passing),
        ):
            lines += ["", f"{caption}:", "", "```text", hand.strip(), "```"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(rules_as_markdown(), end="")
