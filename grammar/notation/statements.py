"""A clause of a hand, together with its place in the file and the players that it is about."""

from collections.abc import Sequence
from typing import NamedTuple

from floorcall.grammar.notation.clauses import Clause
from floorcall.model.events import Span


class Statement(NamedTuple):
    clause: Clause
    line: int
    players: Sequence[str] = ()
    continues: bool = False
    """It takes its players from the clause before."""

    @property
    def at(self) -> Span:
        """What a finding underlines: the amount, or else the cards, or else the whole clause."""
        clause = self.clause
        marked = clause.every("MONEY")[-1:] or clause.every("CARDS", "CARD_LIST", "COUNT") or clause.words
        return Span(self.line, marked[0].start, marked[-1].end)
