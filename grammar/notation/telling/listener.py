"""Goes through a telling's clauses in order, and parts what was done from what is only talk."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lark.exceptions import VisitError

from floorcall.grammar.notation.clauses import Clause
from floorcall.grammar.notation.spelling import MisreadError
from floorcall.grammar.notation.telling.deeds import Account, Act, Deed, HeardSum
from floorcall.grammar.notation.telling.heard_actions import ActionPhrases
from floorcall.grammar.notation.telling.heard_people import PeoplePhrases
from floorcall.grammar.notation.telling.heard_sums import SumPhrases
from floorcall.grammar.notation.telling.hearing import ACTIONS, HeardClause
from floorcall.grammar.notation.telling.messages import Message, names_in, phrases_of
from floorcall.grammar.notation.telling.people import People
from floorcall.grammar.notation.telling.values import (
    SUMS,
    Size,
    size_of,
    sizes_of,
)

_TERMS = {"game", "other_game", "split_game", "limit", "sizes", "house_rule", "in_big_blinds"}
_OF_THE_POT = re.compile(
    r"\b(pot|chips|money|pile|half|gave|giv\w+|paid|push\w*|award\w*|won|winn\w+|took|takes|kept"
    r"|rule[ds]|declared|decided|favou?r|tied?)\b"
)


def listen(account: Account, messages: Sequence[Message]) -> None:
    names = names_in(messages)
    speakers = dict.fromkeys(each.speaker for each in messages if each.speaker in names)
    listener = _Listener(account, People(account, names, [name for name in speakers if name]))
    for message in messages:
        listener.hear(message, phrases_of(message, tuple(names)))


class _Rules(PeoplePhrases, ActionPhrases, SumPhrases):
    pass


class _Listener:
    def __init__(self, account: Account, people: People) -> None:
        self._account, self._people = account, people
        self._rules = _Rules(account, people)
        self._was_habit = False
        """The last clause told how someone plays, rather than what they did."""
        self._is_talk = False
        """The rest of the sentence asks, argues or wishes."""

    def hear(self, message: Message, phrases: Sequence[Clause]) -> None:
        self._people.speaker = message.speaker
        clause: list[Clause] = []
        joiner = ""
        for phrase in (*phrases, None):
            if phrase is not None and "COMMA" in phrase and _is_in_brackets(message, phrase):
                continue
            if phrase is not None and phrase.kind != "breaks":
                clause.append(phrase)
                continue
            if clause:
                self._hear_clause(HeardClause(clause, message.line, len(self._account.deeds), joiner), clause)
            word = phrase.words[0].terminal if phrase else "STOP"
            joiner = word if clause or word != "COMMA" else joiner
            clause = []
            self._people.end_clause(joiner)
            self._cross(word)

    def _cross(self, word: str) -> None:
        rules = self._rules
        if word == "WHO":
            self._people.who()
        if word not in ("AND", "COMMA") or (
            word == "COMMA" and rules.object_of and rules.object_of.act is Act.WIN
        ):
            rules.object_of = None
        if word == "STOP":
            self._people.stop_gathering(is_before_play=not rules.is_playing)
            self._people.end_sentence()
            rules.sentence += 1
            self._is_talk = False

    def _hear_clause(self, clause: HeardClause, phrases: Sequence[Clause]) -> None:
        rules = self._rules
        rules.clause = clause
        if (
            rules.object_of
            and rules.object_of.who
            and any(p.kind not in ("person", "position") for p in clause.phrases)
        ):
            rules.object_of = None
        is_habit = any("HABIT" in phrase for phrase in phrases) or (
            self._was_habit and clause.joiner == "AND"
        )
        self._was_habit = is_habit and not rules.is_playing
        is_hedged = self._is_talk or self._was_habit
        is_hedged &= not any(phrase.kind == "straddle" for phrase in phrases)
        for phrase in clause.phrases:
            if phrase.kind == "mood":
                is_hedged |= self._hear_mood(phrase, clause)
            elif is_hedged and not self._stands_when_hedged(phrase):
                is_missed = any("MISSES" in each for each in phrases)
                clause.doubts |= set() if is_missed else _what_talk_holds(phrase)
            else:
                self._hear_phrase(phrase, clause)
        self._close(clause, is_hedged=is_hedged)

    def _hear_phrase(self, phrase: Clause, clause: HeardClause) -> None:
        try:
            self._rules.transform(phrase)
        except VisitError as error:
            if not isinstance(error.orig_exc, MisreadError):
                raise
            clause.doubts.add("sum")

    def _stands_when_hedged(self, phrase: Clause) -> bool:
        """The rules of a game are often told with "always" or "can", and its people in passing."""
        is_setting = phrase.kind in _TERMS | {"marked", "handed", "no_ace", "person", "position", "deals"}
        is_marked_sum = phrase.kind == "sums" and len(phrase.words) > 1
        return phrase.kind == "no_ace" or (not self._rules.is_playing and (is_setting or is_marked_sum))

    def _hear_mood(self, phrase: Clause, clause: HeardClause) -> bool:
        """Whether what follows in the clause is only talk."""
        following = clause.around(phrase, 1)
        match phrase.words[0].terminal:
            case "ASKS":
                self._is_talk = True
            case "SAYS":
                # A player who says "all in" is all in.
                if following is not None and following.kind in ACTIONS:
                    return False
                clause.doubts |= {"claim"} if following is not None and following.kind == "hand" else set()
            case "OUT_OF_TURN":
                self._account.tells_of_a_wrong_turn = clause.at
                clause.is_used = True
                return False
            case "IRREGULAR" | "RULE_WORD" as terminal:
                is_explained = self._rules.in_clause(Act.ADDS_CHIPS) is not None
                is_explained |= phrase.words[0].text.startswith("rule") and bool(self._account.terms.rules)
                clause.doubts |= set() if is_explained else {terminal.lower()}
                return False
            case "A_NOUN" | "A_COUNT":
                return False
        return True

    def _close(self, clause: HeardClause, *, is_hedged: bool) -> None:
        self._account.clauses.append(clause.at)
        self._account.sums += [HeardSum(clause.at, self._rules.sentence, size) for size in _sums_in(clause)]
        is_only_people = all(phrase.kind in ("person", "position", "group") for phrase in clause.phrases)
        has_unknown_words = any(word.terminal == "WORD" for word in clause.words)
        if has_unknown_words and not clause.is_used:
            self._people.stop_gathering(is_before_play=not self._rules.is_playing)
        if not is_hedged and not self._rules.in_clause(Act.WIN):
            clause.doubts |= (
                {"payout"} if _OF_THE_POT.search(" ".join(w.text for w in clause.words)) else set()
            )
        is_aside = not clause.is_used and (has_unknown_words or not is_only_people or is_hedged)
        if is_aside or clause.doubts:
            who = tuple(self._people.subjects) if is_aside and not is_hedged else ()
            marks = clause.doubts | ({"hedged"} if is_hedged else set()) | ({"aside"} if is_aside else set())
            self._account.deeds.append(Deed(Act.UNREAD, clause.at, self._rules.sentence, who, marks=marks))


def _sums_in(clause: HeardClause) -> Iterator[Size]:
    for word in clause.words:
        # What cannot be read as a sum is a doubt already.
        with suppress(MisreadError):
            if word.terminal == "SIZES":
                yield from map(Size, sizes_of(word.text))
            elif word.terminal in SUMS and word not in clause.figures_as_cards:
                size = size_of(word)
                if word.terminal != "SPOKEN_SUM" or not size.money.is_bare:
                    yield size


def _is_in_brackets(message: Message, phrase: Clause) -> bool:
    """A short aside such as "(CO, $200)" belongs to the name before it."""
    column = phrase.words[0].start - message.column
    return bool(
        re.search(r"\([^()]{1,14}$", message.typed[:column])
        and re.match(r"[^()]{1,20}\)", message.typed[column:])
    )


def _what_talk_holds(phrase: Clause) -> set[str]:
    if phrase.kind in ("wager", "all_in", "call") and phrase.has_any(*SUMS):
        return {"wager"}
    return {"hand"} if phrase.kind == "hand" or phrase.has_any("CARD", "SURE_CARDS") else set()
