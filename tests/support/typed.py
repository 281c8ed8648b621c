"""Reading and refereeing typed text in a test."""

from textwrap import dedent

from floorcall.grammar import notation
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all


def records(*parts, file="night.txt", **options):
    """What the reader finds in the parts, each dedented and joined into one file."""
    text = "\n".join(dedent(part).strip("\n") for part in parts)
    return list(notation.FORMATS[0].read(Source(file, text), ReadOptions(**options)))


def only(kind, found):
    return [record for record in found if isinstance(record, kind)]


def rulings(*parts):
    return only(Ruling, rule_on_all(records(*parts)))
