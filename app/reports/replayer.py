"""A hand as a drawn table beside its text. Every step is in the page, so stepping needs no server."""

from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from floorcall.model.findings import Severity
from floorcall.model.games import Family
from floorcall.model.money import money_text
from floorcall.model.ruling import Ruling
from floorcall.reports import markup, narration
from floorcall.reports.excerpts import SourceLines
from floorcall.reports.rendering import render
from floorcall.reports.replay_frames import moments
from floorcall.reports.rulebook import page


def replayer(ruling: Ruling, lines: SourceLines, colours: Mapping[str, str]) -> Markup:
    """It opens at the first violation, or failing that the first warning, or the start."""
    hand, steps = ruling.hand, moments(ruling)
    found = [(step, finding) for step, moment in enumerate(steps) for finding in moment.findings]
    found.sort(key=lambda pair: list(Severity).index(pair[1].severity))
    step_of_line = {line: step for step, moment in reversed(list(enumerate(steps))) for line in moment.lines}
    button = None if hand.game.family is Family.STUD else hand.button
    return Markup(
        render(
            "replayer.html",
            ruling=ruling,
            moments=steps,
            found=found,
            first=next((step for step, finding in found if finding.severity is not Severity.NOTE), 0),
            lines=lines,
            step_of_line=step_of_line,
            severity_of_line={finding.at.line: finding.severity for _, finding in reversed(found)},
            dealer=next((seat.player for seat in hand.seats if seat.number == button), None),
            colours=colours,
            money=partial(money_text, currency=hand.currency),
            markup=markup,
            narration=narration,
            page=page,
        )
    )
