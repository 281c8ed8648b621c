"""The plain lines of a told hand so far, and what the parts that write them share."""

from collections.abc import Sequence
from typing import NamedTuple

from floorcall.grammar.notation.telling.deeds import Account, Act, Deed, QuestionError, Someone
from floorcall.grammar.notation.telling.seating import Seating
from floorcall.grammar.notation.telling.terms import Setting
from floorcall.grammar.notation.telling.turns import Turns
from floorcall.model.events import Span
from floorcall.model.money import Amount


class Line(NamedTuple):
    text: str
    at: Span
    assumed: str = ""


class Script:
    def __init__(self, account: Account, setting: Setting, seating: Seating) -> None:
        self.account, self.setting, self.seating = account, setting, seating
        self.game, self.money = setting.game, setting.money
        self.lines: list[Line] = []
        self.closing_lines: list[Line] = []
        """Those that belong after the betting, wherever they were told."""
        self.is_paid = False
        self.checked: list[Deed] = []
        """Those whose sum has no line of its own, but was held against the bets."""
        self.later: Sequence[Deed] = ()
        """The deeds after the one at hand."""
        self.covering: set[str] = set()
        self.effective: set[str] = set()
        """Those whose stack is only known to be at least what is given."""
        self.unsure_stacks: dict[str, Span] = {}
        """Where each was told, if its number may be something else."""
        self._pronouns: dict[str, str] = {}
        self.turns = Turns(seating.players, setting, self._stacks())

    def write(self, text: str, at: Span, assumed: str = "") -> None:
        self.lines.append(Line(text, at, assumed))

    def unclear(self, deed: Deed, question: str) -> QuestionError:
        self.account.set_aside[deed.at] = True
        return QuestionError(question.format(f"“{self.account.quote(deed.at)[:120]}”"))

    def is_heard_of_later(self, player: str, *acts: Act) -> bool:
        return any(player in deed.who and deed.act in acts for deed in self.later)

    def may_have_figures_for_cards(self, player: str) -> bool:
        is_told = any(
            deed.act is Act.CARDS and deed.cards and player in deed.who for deed in self.account.deeds
        )
        return bool(self.game.board) and not is_told

    def one_player(self, deed: Deed, name: str, *, next_up: str | None = None) -> str:
        """Settles "he", "the raiser" and "the limper"."""
        turns = self.turns
        others = [
            each for each in turns.live if each != self.account.hero and each not in self.seating.extras
        ]
        if name == Someone.RAISER and turns.raiser:
            return turns.raiser
        if name == Someone.RIVAL:
            others = [each for each in turns.live if each not in deed.recent]
        elif name == Someone.LIMPER:
            others = [each for each in others if each != turns.raiser]
            limpers = [each for each in turns.queue if each in others and each.startswith("Limper ")]
            others = limpers[:1] or others
        elif name == Someone.HE and len(others) > 1:
            pronoun = "she" if "she" in deed.marks else "he"
            fitting = [each for each in others if self._pronouns.get(each, pronoun) == pronoun]
            others = fitting or others
        if name == Someone.HE and len(others) > 1:
            recent = [each for each in deed.recent if each in others]
            is_next = next_up in others and (len(others) == 2 or recent[:1] == [next_up])
            others = [next_up or ""] if is_next else recent if next_up is None else []
        elif name not in (Someone.HE, Someone.LIMPER, Someone.RIVAL):
            others = [name] if name in turns.players else []
        if len(others) != 1:
            raise self.unclear(deed, "Who is meant in {}?")
        if name == Someone.HE and deed.marks & {"he", "she"}:
            self._pronouns.setdefault(others[0], "she" if "she" in deed.marks else "he")
        return others[0]

    def _stacks(self) -> dict[str, Amount]:
        """A rough stack proves nothing, so it is left out."""
        aliases, stacks = self.seating.aliases, {}
        told = {aliases.get(name, name): size for name, size in self.account.stacks.items()}
        for name, stack in self.account.stacks.items():
            # One player may be told of by name and by position.
            other = told[player := aliases.get(name, name)]
            one, two = self.setting.amount(stack), self.setting.amount(other)
            if one != two and not stack.is_rough and not other.is_rough:
                self.account.ask(f"Was {player}'s stack {self.money(one)} or {self.money(two)}?")
        in_play = [name for name in self.seating.players if name not in self.seating.extras]
        others = [name for name in in_play if name != self.account.hero]
        if Someone.HE in told and len(active := [n for n in others if self._plays_on(n)]) == 1:
            told.setdefault(active[0], told[Someone.HE])
        covering = {aliases.get(name, name) for name in self.account.covering}
        for name in in_play:
            size = told.get(name) or told.get(Someone.EVERYONE) or told.get(Someone.SOME)
            if size and not size.is_rough:
                stacks[name] = self.setting.amount(size)
                if name not in told and (Someone.EVERYONE not in told or name in covering):
                    self.effective.add(name)
        for name, at in self.account.unsure_stacks.items():
            player = aliases.get(name, name)
            if name in self.account.late_stacks or self.may_have_figures_for_cards(player):
                self.unsure_stacks[player] = at
        self.covering = {
            name for name in in_play if name in covering or (Someone.HE in covering and name in others)
        }
        return stacks

    def _plays_on(self, name: str) -> bool:
        acts = [deed.act for deed in self.account.deeds if name in deed.who]
        return Act.CALL in acts or Act.WAGER in acts
