"""Players, stacks and house rules that are listed over several lines."""

import re
from collections.abc import Iterator, Sequence

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.notation.clauses import Stuck, parse_line
from floorcall.grammar.notation.complaints import Topic, complain
from floorcall.grammar.notation.house_rules import read_house_rules
from floorcall.grammar.notation.spelling import NOBODY, MisreadError, fold

_OPEN_LIST = re.compile(r"\W*(players|seats|seating|(starting )?stacks|(house[- ]?)?rules)[^:]{0,20}:(.*,)?")
_BULLET = re.compile(r"[\s>]*(?:([-–—*•·◦‣▪●○]|(?:seat )?\d\d?[.):](?!\d))\s*)?", re.IGNORECASE)
_COMMENT = re.compile(r"#(?!\d).*")


def with_lists_joined(lines: Sequence[str], first_line: int) -> Iterator[tuple[int, str]]:
    """Each line with its number. A list that stops after its key, or after a comma, takes in what follows."""
    index = 0
    while index < len(lines):
        line, start = lines[index], index
        index += 1
        if ":" in line and len(line) <= LINE_LENGTH.most and _OPEN_LIST.fullmatch(fold(_bare(line))):
            line, index = _joined(_bare(line), lines, index)
        yield first_line + start, line


def _bare(line: str) -> str:
    return _COMMENT.sub("", line).strip(" \t>")


def _joined(line: str, lines: Sequence[str], start: int) -> tuple[str, int]:
    """The whole list, and the index of the line after it."""
    is_wrapped, end = line.endswith(","), start
    has_blank_lines = start < len(lines) and not lines[start].strip()
    for index in range(start, len(lines)):
        if not _bare(lines[index]):
            if has_blank_lines or lines[index].strip():
                continue
            break
        if len(line) > LINE_LENGTH.most or (item := _item(_bare(lines[index]))) is None:
            break
        line += f" {item}" if line.endswith((":", ",")) else f", {item}"
        end = index + 1
        if is_wrapped and not line.endswith(","):
            break
    return line, end


def _item(line: str) -> str | None:
    """A line without its bullet, unless it says something of its own."""
    bullet = _BULLET.match(line)
    assert bullet, "the pattern fits any text"
    item = line[bullet.end() :]
    parsed = parse_line(item[: LINE_LENGTH.most])
    if not isinstance(parsed, Stuck):
        # Chip is a name too, and a list is no place for the size of a chip without its colon.
        return item if [clause.kind for clause in parsed] == ["chip"] and ":" not in item else None
    complaint = complain(parsed, item, NOBODY)
    is_setting = complaint.topic is Topic.SETTING and ":" in item
    is_play = complaint.topic in (Topic.ACTION, Topic.MONEY) and not _is_house_rule(item)
    return None if is_setting or is_play or complaint.hand_number is not None else item


def _is_house_rule(item: str) -> bool:
    try:
        read_house_rules(item)
    except MisreadError:
        return False
    return True
