"""A ruling as JSON. These fields are promised to stay; more may be added."""

from floorcall.model.findings import Finding
from floorcall.model.money import Amount, decimal_text
from floorcall.model.records import Unreadable
from floorcall.model.ruling import Ruling
from floorcall.reports.rulebook import page
from floorcall.reports.story import chapters


def ruling_json(ruling: Ruling, *, explain: bool = False) -> dict[str, object]:
    hand = ruling.hand
    document: dict[str, object] = {
        "id": hand.id,
        "number": hand.number,
        "file": hand.file,
        "line": hand.line,
        "format": hand.format,
        "game": hand.game.key,
        "currency": hand.currency,
        "verdict": ruling.verdict.value,
        "pot": decimal_text(ruling.pot),
        "rake": decimal_text(ruling.rake),
        "carried_in": decimal_text(hand.carried_in),
        "carried_out": decimal_text(ruling.carried_out),
        "net": _by_player(ruling.net),
        "owed": _by_player(ruling.owed),
        "findings": [_finding_json(finding) for finding in ruling.findings],
        "not_checked": list(ruling.not_checked),
    }
    return document | _explanation(ruling) if explain else document


def unreadable_json(place: Unreadable) -> dict[str, object]:
    return {"file": place.file, "line": place.line, "message": place.message}


def _by_player(amounts: dict[str, Amount]) -> dict[str, str]:
    return {player: decimal_text(amount) for player, amount in amounts.items()}


def _finding_json(finding: Finding) -> dict[str, object]:
    rule = page(finding.rule)
    return {
        "rule": finding.rule.value,
        "severity": finding.severity.value,
        "line": finding.at.line,
        "player": finding.player,
        "message": finding.message,
        "remedy": finding.remedy or rule.remedy,
        "source": rule.source,
        "stands": rule.stands,
    }


def _explanation(ruling: Ruling) -> dict[str, object]:
    actions = [
        {
            "line": step.action.at.line,
            "player": step.action.player,
            "text": step.text,
            "to_call": decimal_text(step.action.faced),
            "pot": decimal_text(step.action.pot),
            "choices": step.choices,
        }
        for chapter in chapters(ruling)
        for step in chapter.steps
    ]
    pots = [
        {
            "amount": decimal_text(pot.amount),
            "players": list(pot.contenders),
            "winners": list(dict.fromkeys(name for share in pot.shares for name in share.winners)),
        }
        for pot in ruling.pots
    ]
    return {"actions": actions, "pots": pots}
