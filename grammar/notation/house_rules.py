"""House rules as phrases, in both directions."""

import re
from collections.abc import Iterator
from functools import cache

from floorcall.grammar.errors import quoted
from floorcall.grammar.notation.amounts import NUMBER_WORDS
from floorcall.grammar.notation.phrases import OTHER_WORDINGS, PHRASES, PRESETS, Phrase
from floorcall.grammar.notation.rake import read_rake
from floorcall.grammar.notation.spelling import MisreadError, fold, nearest
from floorcall.model.cards import ACE, RANK_VALUE, rank_name
from floorcall.model.house_rules import HouseRules
from floorcall.model.money import CHIPS, Currency

# Plurals only: "eight or better" names a game, not the openers.
_RANKS = {
    **{rank_name(value, plural=True): value for value in range(2, ACE + 1)},
    **{f"{rank.lower()}s": value for rank, value in RANK_VALUE.items()},
    "twos": 2,
    "treys": 3,
    "10s": 10,
}
_RANK = "|".join(_RANKS)
_SLOTS = {
    "{n}": rf"(?P<slot>\d\d?|{'|'.join(word for word in NUMBER_WORDS if len(word) > 2)})",
    "{ranks}": f"(?P<slot>(?:{_RANK})(?: and (?:{_RANK}))*)",
}
_BETWEEN_PHRASES = re.compile(r"[;\n]|(?<!\d),|,(?!\d)|\((?=no cap)")
_PART_OF_A_RAKE = re.compile(r"\brake\b|%|\bper (hand|half|hour)|\bno (flop|drop)\b|\d\+ players")


def _bare(text: str) -> str:
    words = re.sub("[-()]", " ", re.sub("['\"]", "", fold(text))).replace("&", "and").split()
    return " ".join(word for word in words if word not in ("a", "an", "the")).strip(".").removeprefix("and ")


@cache
def _patterns() -> list[tuple[re.Pattern[str], Phrase]]:
    patterns = []
    for phrase in PHRASES:
        for pattern in (_bare(phrase.text), *OTHER_WORDINGS.get(phrase.text, ())):
            for slot, group in _SLOTS.items():
                pattern = pattern.replace(slot, group)
            patterns.append((re.compile(pattern), phrase))
    return patterns


def _meaning(text: str) -> dict[str, object] | None:
    if text in ("", "none", "standard"):
        return {}
    for name, preset in PRESETS.items():
        if re.fullmatch("|".join(OTHER_WORDINGS[name]), text):
            return dict(preset)
    for pattern, phrase in _patterns():
        if match := pattern.fullmatch(text):
            return {phrase.field: _slot_value(phrase, match["slot"]) if "{" in phrase.text else phrase.value}
    return None


def _slot_value(phrase: Phrase, text: str) -> object:
    if "{n}" in phrase.text:
        return int(text) if text.isdigit() else NUMBER_WORDS[text]
    ranks = frozenset(_RANKS[rank] for rank in text.split(" and "))
    return ranks if phrase.field == "wild_ranks" else min(ranks)


def _meanings(typed: str) -> Iterator[dict[str, object]]:
    text = _bare(typed)
    if (whole := _meaning(text)) is not None:
        yield whole
        return
    for part in re.split(r" and |\. | but ", text):
        if (meaning := _meaning(part)) is None:
            raise MisreadError(_unknown(typed))
        yield meaning


def add_changes(changes: dict[str, object], more: dict[str, object]) -> None:
    """Later rules win, except that wild ranks add up."""
    earlier, later = changes.get("wild_ranks"), more.get("wild_ranks")
    changes.update(more)
    if isinstance(earlier, frozenset) and isinstance(later, frozenset) and later:
        changes["wild_ranks"] = earlier | later


def read_house_rules(text: str) -> dict[str, object]:
    """The fields of HouseRules that a list of phrases sets. A preset yields to the other phrases."""
    meanings: list[dict[str, object]] = []
    rake = []
    for typed in _BETWEEN_PHRASES.split(text):
        if _PART_OF_A_RAKE.search(fold(typed).replace("-", " ")) and _meaning(_bare(typed)) is None:
            rake.append(typed.strip())
        else:
            meanings += _meanings(typed)
    changes: dict[str, object] = {}
    # A phrase sets one field and a preset several, so this puts presets first.
    for meaning in sorted(meanings, key=lambda meaning: len(meaning) == 1):
        add_changes(changes, meaning)
    if rake:
        changes["rake"] = read_rake(", ".join(rake))
    return changes


def _unknown(typed: str) -> str:
    known = [phrase.text.format(n=3, ranks="queens") for phrase in PHRASES] + list(PRESETS)
    suggestion = nearest(typed, known, likeness=0.7)
    hint = f" Did you mean “{suggestion}”?" if suggestion else ""
    defaults = {phrase.text for phrase in PHRASES if getattr(HouseRules(), phrase.field) == phrase.value}
    listing = ", ".join(text for text in known if text not in defaults)
    return f"{quoted(typed)} is not a house rule.{hint} The known ones are: {listing}"


def house_rule_phrases(rules: HouseRules, currency: Currency = CHIPS) -> list[str]:
    """The phrases that turn the default rules into these."""
    defaults = HouseRules()
    texts = []
    for phrase in PHRASES:
        value = getattr(rules, phrase.field)
        if value == getattr(defaults, phrase.field):
            continue
        if "{n}" in phrase.text:
            texts.append(phrase.text.format(n=value).replace(" 1 raises", " 1 raise"))
        elif "{ranks}" in phrase.text:
            ranks = sorted(value) if isinstance(value, frozenset) else [value]
            texts += [phrase.text.format(ranks=rank_name(rank, plural=True)) for rank in ranks]
        elif value == phrase.value:
            texts.append(phrase.text)
    if rules.rake is not None:
        texts.append(f"rake {rules.rake.text(currency)}")
    return texts
