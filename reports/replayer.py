"""A hand as a drawn table beside its text. Every step is in the page, so stepping needs no server."""

from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.model.findings import Severity
from floorcall.model.money import money_text
from floorcall.model.ruling import Ruling
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.rendering import render
from floorcall.reports.replay_frames import frames_of


def replayer(ruling: Ruling, lines: SourceLines, colours: Mapping[str, str]) -> Markup:
    """It opens at the first violation, or failing that the first warning, or the start."""
    frames = frames_of(ruling)
    worst_first = [
        (step, finding)
        for severity in Severity
        for step, frame in enumerate(frames)
        for finding in frame.findings
        if finding.severity is severity
    ]
    step_of_line: dict[int, int] = {}
    for step, frame in enumerate(frames):
        for line in frame.lines:
            step_of_line.setdefault(line, step)
    return Markup(
        render(
            "replayer.html",
            ruling=ruling,
            frames=frames,
            findings=worst_first,
            opening=next((step for step, finding in worst_first if finding.severity is not Severity.NOTE), 0),
            lines=lines,
            is_typed=ruling.hand.format == FORMAT_NAME,
            step_of_line=step_of_line,
            severity_of_line={finding.at.line: finding.severity for _, finding in reversed(worst_first)},
            colours=colours,
            money=partial(money_text, currency=ruling.hand.currency),
        )
    )
