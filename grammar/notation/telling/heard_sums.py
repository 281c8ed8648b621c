"""Phrases that give a sum or a term of the game. What a bare sum is depends on the words around it."""

import re

from lark import v_args

from floorcall.grammar.notation.clauses import Clause
from floorcall.grammar.notation.telling import terms
from floorcall.grammar.notation.telling.deeds import BETTING, Act
from floorcall.grammar.notation.telling.heard_cards import CardPhrases
from floorcall.grammar.notation.telling.hearing import ACTIONS, with_the_phrase
from floorcall.grammar.notation.telling.values import (
    SUMS,
    Size,
    figures_as_cards,
    may_be_a_pair,
    may_be_cards,
    size_of,
)
from floorcall.model.cards import Cards
from floorcall.model.money import UNIT

_OWNERS = ("person", "position", "cards")


@v_args(wrapper=with_the_phrase)
class SumPhrases(CardPhrases):
    def sums(self, phrase: Clause) -> None:
        size, before = self.size(phrase), self.clause.around(phrase, -1)
        marks = [word.terminal for word in phrase.words if word.terminal not in (*SUMS, "ABOUT")]
        mark = marks[-1] if marks else ""
        if size is None and phrase.words[0].text == "pot" and before is not None and before.kind in _OWNERS:
            self.add(Act.WAGER, phrase).marks.add("POTS")
        elif size and self._is_a_pot_sized_wager(phrase, before):
            self.add(Act.WAGER, phrase, size=size).marks.add("POTS")
        elif size is None or mark == "BUY_IN":
            self.clause.is_used |= terms.note_bare_mark(self.account, mark, is_playing=self.is_playing)
        elif not mark and (cards := self._figures_as_cards(phrase, before)):
            self.note_cards(phrase, cards, ())
            self.clause.figures_as_cards.append(phrase.words[0])
        elif self._is_a_count(phrase, before):
            self.add(Act.WAGER, phrase, size=size).marks |= {"TO", "no verb"}
        elif not self._note_sum(phrase, size, mark, before):
            # "One" and "two" count many things besides money.
            self.clause.doubts |= set() if size.money.is_bare and "SPOKEN_SUM" in phrase else {"sum"}

    marked = sums

    def term(self, phrase: Clause) -> None:
        told = self.account.terms
        if (phrase.kind == "sizes" and not told.sizes) or (phrase.kind == "game" and not told.game):
            self.forget_false_start()
        near = [self.clause.around(phrase, step) for step in (-1, 1)]
        beyond = near[1] and self.clause.around(near[1], 1)
        if near[1] and beyond and beyond.kind == "sizes" and self.clause.word_before(near[1]) != "SIZES":
            near.pop()  # In "a 4/8 game (blinds 2/4)", the word belongs to the second pair.
        is_only_one = sum(each.kind == "sizes" for each in self.clause.phrases) == 1
        context = self.clause.phrases if is_only_one else [each for each in near if each]
        words = {word.terminal for each in context for word in each.words}
        self.clause.doubts |= terms.note(self.account, phrase, words, is_playing=self.is_playing)
        # A rake schedule is read back only if a rake was taken, so its words are always listed.
        self.clause.is_used |= not self.is_playing and "RAKE_SCHEDULE" not in phrase

    game = other_game = split_game = limit = sizes = house_rule = in_big_blinds = term

    def _is_a_pot_sized_wager(self, phrase: Clause, before: Clause | None) -> bool:
        """As in "BTN pot 9"."""
        is_bare = len(phrase.words) == 2 and phrase.words[0].text == "pot" and not self.in_clause(*BETTING)
        is_beside = self.clause.word_before(phrase) in ("POSITION", "NAME", "VILLAIN")
        is_a_player = before is not None and before.kind in _OWNERS
        return is_bare and is_beside and is_a_player and self.account.terms.limit == "POT_LIMIT"

    def _is_a_count(self, phrase: Clause, before: Clause | None) -> bool:
        """As in "Ana drew two, Bo one"."""
        is_last = phrase.words[-1] == self.clause.words[-1] and "SPOKEN_SUM" in phrase
        return is_last and before is not None and before.kind == "person" and self.last(Act.DRAW) is not None

    def _figures_as_cards(self, phrase: Clause, before: Clause | None) -> Cards:
        cards = figures_as_cards(phrase.words[0])
        if self.clause.word_before(phrase) == "PREPOSITION":
            return ()
        is_pair = len(cards) == 2 and cards[0] == cards[1]
        if before is None or before.has_any("CARD") or "SUM" not in phrase:
            return cards if before is None and len(cards) == 3 and self.is_playing else ()
        if len(cards) == 1:
            return (
                cards if before.kind == "person" and re.search("stud|razz", self.account.terms.game) else ()
            )
        if before.kind in ("street", "show"):
            return cards if len(cards) > (2 if before.kind == "street" else 1) else ()
        is_early = not any(deed.act is Act.STREET and deed.cards for deed in self.deeds)
        if before.kind == "holding" and is_early and len(cards) == 2 and self.in_clause(*BETTING):
            return cards if may_be_cards(size_of(phrase.words[0])) else ()
        if self.stacks_told_in == self.sentence and before.kind in ("person", "position"):
            return ()  # As the 22 of "UTG 300, CO 22", which goes on with a list of stacks.
        may_hold = before.kind in ("has", "holding", "person", "position") or before.has_any(*SUMS)
        return cards if is_pair and may_hold else ()

    def _note_sum(self, phrase: Clause, size: Size, mark: str, before: Clause | None) -> bool:
        """False if nothing says what the sum is."""
        clause = self.clause
        if self._sizes_an_action(phrase, size, mark):
            return True
        if (
            not mark
            and not self.is_playing
            and before is not None
            and before.kind in ("sizes", "limit", "game")
        ):
            mark = "EFFECTIVE" if terms.is_stack_sized(self.account.terms, size) else ""
        if (
            not mark
            and size.money.is_bare
            and ("SPOKEN_SUM" in phrase or clause.word_before(phrase) == "WORD")
        ):
            return "POT_SO_FAR" in phrase
        if before is not None and before.kind in _OWNERS and not mark and self._is_a_bare_wager(phrase, size):
            self.add(Act.WAGER, phrase, size=size).marks |= {"TO", "no verb"}
            return True
        owners = self._owners(phrase, before)
        if mark == "POT" or ("POT_SO_FAR" in phrase and not owners):
            if clause.word_before(phrase) != "SPOKEN_SUM":
                self.add(Act.POT, phrase, (), size=size)
        elif self.is_playing and (mark == "RAKE" or (mark == "BEHIND" and self.people.subjects)):
            # In "action is on me with 180 behind", the chips may not be the subject's.
            if mark == "RAKE" or self.people.last_mentioned in self.people.subjects:
                self.add(Act[mark], phrase, size=size)
        elif self.is_playing and not self._may_be_told_late(phrase, mark, owners, before):
            return False
        elif terms.note_sum(
            self.account, phrase, size, mark, owners, {word.terminal for word in clause.words}
        ):
            clause.is_used = True
            self._note_how_told(phrase, size, mark, owners)
            self.people.stop_gathering(is_before_play=not self.is_playing)
        else:
            return False
        return True

    def _note_how_told(self, phrase: Clause, size: Size, mark: str, owners: list[str]) -> None:
        """A stack with no word to mark it may be cards, or the pot."""
        before = self.clause.around(phrase, -1)
        if owners and not self.is_playing and before is not None and before.kind in ("person", "position"):
            self.stacks_told_in = self.sentence
        is_late = self.is_playing and "POT_SO_FAR" in phrase
        if not mark and (is_late or ("SUM" in phrase and may_be_cards(size))):
            self.account.unsure_stacks |= dict.fromkeys(owners, self.clause.at)
            self.account.late_stacks |= set(owners if is_late else ())

    def _sizes_an_action(self, phrase: Clause, size: Size, mark: str) -> bool:
        """As in "opens ace-king from the cutoff to 12"."""
        clause = self.clause
        following = clause.around(phrase, 1)
        if following is not None and following.kind == "position":
            following = clause.around(following, 1) if clause.word_before(following) == "SUM" else None
            # In "a $5 UTG straddle" the sum is the straddle's, but in "CO 200 UTG straddles" it is not.
            following = following if following and following.words[0].text == "straddle" else None
        if following is not None and following.kind == "straddle":
            if straddle := self.in_clause(Act.STRADDLE):
                straddle.size = size
            return True
        deed = self.last(Act.WAGER, Act.CALL, Act.BRING_IN, Act.ADDS_CHIPS, Act.WIN, Act.STRADDLE)
        if (
            deed is None
            or mark not in ("", "TO")
            or (self.people.is_named_in_clause and deed.at != clause.at)
        ):
            return False
        is_plainly_its_size = clause.word_before(phrase) == "PREPOSITION" and "TO" not in deed.marks
        if (
            deed.size is not None
            and deed.size.unit == "SUM"
            and not (is_plainly_its_size and may_be_a_pair(deed.size))
        ):
            return False
        deed.size, clause.is_used = size, True
        deed.marks |= {"TO"} if clause.word_before(phrase) == "PREPOSITION" else set()
        return True

    def _owners(self, phrase: Clause, before: Clause | None) -> list[str]:
        """Whose stack the sum would be."""
        people, owners = self.people, []
        if "POT_SO_FAR" in phrase and self.is_playing and not people.is_named_in_clause:
            return []  # As in "Kd8c3h (34)", which is a board and its pot.
        if before is not None and before.kind in _OWNERS and people.last_mentioned:
            owners = people.subjects[-1:] if people.is_named_in_clause else [people.last_mentioned]
        elif "POT_SO_FAR" in phrase:
            return []
        elif people.is_named_in_clause and before is not None and before.kind != "street":
            owners = list(people.actors("have"))
        elif not self.is_playing and len(self.clause.phrases) == 1 == len(people.subjects):
            owners = people.subjects
        return [people.settled(name) for name in owners]

    def _may_be_told_late(self, phrase: Clause, mark: str, owners: list[str], before: Clause | None) -> bool:
        """Once play has begun, a sum is a stack or a term only where the words say so."""
        verb = before.words[0].text if before is not None and before.kind == "has" else ""
        if mark not in ("", "BEHIND", "TO", "AND_A_SUM"):
            return mark != "EACH" or bool(verb)
        acted = {name for deed in self.deeds if deed.act in BETTING for name in deed.who}
        is_new = bool(owners) and not owners[0].startswith("<") and owners[0] not in acted
        is_new &= before is not None and before.kind in (*_OWNERS, "has", "holding")
        is_new &= self.clause.word_before(phrase) != "WORD"
        return is_new or "POT_SO_FAR" in phrase or verb.startswith(("start", "beg"))

    def _is_a_bare_wager(self, phrase: Clause, size: Size) -> bool:
        """In notes, "CO 20" is a stack or a wager, by where it stands and how large it is."""
        words = self.clause.words
        if "POT_SO_FAR" in phrase or any(word.terminal == "WORD" or word.text == "(" for word in words):
            return False
        if phrase.words[-1] != words[-1] and not self.clause.around(phrase, 1):
            return False
        blinds = next((sizes for sizes, _ in self.account.terms.sizes), (0, 0))
        is_small = size.money.amount <= (5 * UNIT if size.unit == "BIG_BLINDS" else 5 * blinds[1])
        has_begun = any(deed.act in (*BETTING, Act.STREET) for deed in self.deeds)
        following = self.clause.around(phrase, 1)
        is_whole = following is None or following.kind not in ACTIONS
        return is_whole and (has_begun or size.unit == "TIMES" or is_small)
