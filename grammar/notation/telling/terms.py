"""The game, stakes and house rules of a telling: as they are heard, and as lines of the plain notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from floorcall.grammar.notation.amounts import Money, in_the_stakes
from floorcall.grammar.notation.clauses import Clause
from floorcall.grammar.notation.games import read_game
from floorcall.grammar.notation.spelling import MisreadError
from floorcall.grammar.notation.telling.deeds import GROUPS, Account, Act, QuestionError, Someone, Terms
from floorcall.grammar.notation.telling.values import (
    SUMS,
    Size,
    amount_in,
    in_the_unit_of,
    number_in,
    size_of,
    sizes_of,
)
from floorcall.model.games import GAMES, Family, Game
from floorcall.model.money import UNIT, Amount, decimal_text
from floorcall.model.stakes import Limit, Stakes
from floorcall.model.tellings import PlainLine

_LIMITS = {"NO_LIMIT": Limit.NONE, "POT_LIMIT": Limit.POT, "FIXED": Limit.FIXED, "SPREAD": Limit.SPREAD}
_LIMIT_IN_NAME = {"nl": "NO_LIMIT", "pl": "POT_LIMIT", "fl": "FIXED", "lh": "FIXED"}
_LIMIT_WORDS = {
    "NO_LIMIT": "no limit",
    "POT_LIMIT": "pot limit",
    "FIXED": "fixed limit",
    "SPREAD": "spread limit",
}
_SUM_WORDS = {"MAX_BET": "the largest bet", "MIN_BET": "the least bet"}
_PHRASES = {
    "NO_CHECK_RAISE": "no check-raise",
    "FOUR_WITH_ACE": "draw 4 with an ace",
    "OPENER_LEADS": "opener leads",
}
_FORCED = {"ANTE": "Ante", "BIG_BLIND_ANTE": "Big-blind ante", "BRING_IN": "Bring-in", "BOMB_POT": "Bomb pot"}


def note(account: Account, phrase: Clause, beside: set[str], *, is_playing: bool) -> set[str]:
    """Takes down a term. Gives the doubts that it raises."""
    terms, word = account.terms, phrase.words[0]
    match phrase.kind:
        case "other_game":
            return {"irregular"} if is_playing else {"other game"}
        case "game":
            is_more_exact = "draw" in terms.game and word.text.startswith(("jack", "low", "2-7"))
            terms.game = word.text if not terms.game or (is_more_exact and not is_playing) else terms.game
            _note_limit(account, _LIMIT_IN_NAME.get(word.text[:2], ""), is_playing=is_playing)
        case "split_game" if not is_playing:
            terms.split += f" {word.text}"
        case "limit":
            _note_limit(account, word.terminal, is_playing=is_playing)
        case "sizes" if not is_playing or not terms.sizes or "BLINDS" in beside:
            _note_sizes(account, phrase, beside)
        case "sizes" if word.terminal == "SIZES":
            terms.late_sizes.append(tuple(money.amount for money in sizes_of(word.text)))
        case "house_rule" if word.terminal == "RAKE_SCHEDULE":
            percent, most = re.findall(r"[$€£]?\.?\d[\d.]*", word.text)[:2]
            schedule = f"{percent}% up to {most}"
            if terms.rake not in ("", schedule):
                account.ask(f"Was the rake {terms.rake}, or {schedule}?")
            terms.rake = schedule
        case "house_rule":
            terms.rules += _house_rule(word.terminal, word.text)
        case "in_big_blinds":
            terms.in_big_blinds = True
    return set()


def _note_limit(account: Account, limit: str, *, is_playing: bool) -> None:
    terms = account.terms
    is_in_passing = is_playing and limit == "FIXED"  # As in "that is over the limit".
    # A spread game is a limit game too.
    if not terms.limit or ((terms.limit, limit) == ("FIXED", "SPREAD") and not is_playing):
        terms.limit = limit
    elif limit not in ("", terms.limit) and (terms.limit, limit) != ("SPREAD", "FIXED") and not is_in_passing:
        account.ask(f"Was it {_LIMIT_WORDS[terms.limit]} or {_LIMIT_WORDS[limit]}?")


def _note_once(account: Account, told: dict[str, Size], key: str, size: Size, what: str) -> None:
    """An exact sum replaces a rough one, but two exact ones must agree."""
    first = told.setdefault(key, size)
    if first.is_rough and not size.is_rough:
        told[key] = size
    elif not size.is_rough and _in_one_unit(account.terms, first) != _in_one_unit(account.terms, size):
        one, other = (decimal_text(each.money.amount) + "bb" * (each.unit != "SUM") for each in (first, size))
        account.ask(f"Was {what} {one} or {other}?")


def _in_one_unit(terms: Terms, size: Size) -> Amount:
    return amount_in(size, terms.sizes[0][0][1] if terms.sizes else UNIT)


def note_bare_mark(account: Account, mark: str, *, is_playing: bool) -> bool:
    if mark == "BIG_BLIND_ANTE" and not is_playing:
        account.terms.sums.setdefault(mark, Size(Money(UNIT, None), "BIG_BLINDS"))
    return mark == "BIG_BLIND_ANTE"


def note_sum(
    account: Account, phrase: Clause, size: Size, mark: str, owners: Sequence[str], beside: set[str]
) -> bool:
    """Takes down a stack or a term. False if nothing says what the sum is."""
    terms = account.terms
    if mark in ("TO", "AND_A_SUM") and len(both := phrase.every(*SUMS)) == 2:
        low = size_of(both[0]).money
        is_spread = mark == "TO" or any("between" in word.text for word in phrase.words)
        kind = "BLINDS" if "BLINDS" in beside else "SPREAD" if is_spread else "FIXED"
        kind = "" if kind == "FIXED" and not beside & {"BETS_ARE", "FIXED"} else kind
        terms.sizes.append(((low.amount, in_the_unit_of(low, size.money).amount), kind))
    elif mark == "WHEN" and re.search("after|post|late", phrase[mark].text):
        low = terms.sums.get("LOW_BET", size).money
        _note_once(account, terms.sums, "HIGH_BET", Size(in_the_unit_of(low, size.money)), "the big bet")
    elif mark in ("WHEN", "BETS_ARE"):
        _note_once(account, terms.sums, "LOW_BET", size, "the small bet")
    elif mark in (*_FORCED, "MAX_BET", "MIN_BET"):
        _note_once(account, terms.sums, mark, size, _SUM_WORDS.get(mark) or f"the {_FORCED[mark].lower()}")
    elif "ANTE" in beside and "ANTE" not in terms.sums:
        terms.sums["ANTE"] = size
    elif "BOMB_POT" in beside:
        terms.sums.setdefault("BOMB_POT", size)
    elif "FIXED" in beside and not owners and not mark:
        _note_once(account, terms.sums, "MAX_BET", size, _SUM_WORDS["MAX_BET"])
    elif mark == "EFFECTIVE" or (not owners and (mark == "STACKS" or size.unit == "BIG_BLINDS")):
        _note_once(account, account.stacks, Someone.SOME, size, "the effective stack")
    elif mark in ("", "EACH", "STACKS", "BEHIND") and (owners or mark == "EACH"):
        for owner in owners or [Someone.EVERYONE]:
            is_table = owner in GROUPS or owner.startswith("<")
            whose = "each stack" if is_table else f"{owner}'s stack"
            _note_once(account, account.stacks, Someone.EVERYONE if is_table else owner, size, whose)
    else:
        return False
    return True


def is_stack_sized(terms: Terms, size: Size) -> bool:
    return bool(terms.sizes) and size.money.amount >= 20 * terms.sizes[0][0][1]


def _note_sizes(account: Account, phrase: Clause, beside: set[str]) -> None:
    terms, text = account.terms, phrase.words[0].text
    if "ONLINE_STAKES" in phrase:
        big = (number_in(text) or 0) * UNIT // 100
        terms.sizes.append(((big * 2 // 5 if big == UNIT // 4 else big // 2, big), "BLINDS"))
        _note_limit(account, "POT_LIMIT" if "pl" in text else "NO_LIMIT", is_playing=False)
        terms.game = terms.game or ("plo" if "plo" in text else "")
        return
    sums = sizes_of(text)
    if sign := re.search("[$€£]", text):
        terms.sign = terms.sign or sign[0]
    amounts = tuple(money.amount for money in sums)
    if amounts[0] <= amounts[1]:
        kinds = [kind for kind in ("BLINDS", "SPREAD", "FIXED") if kind in beside]
        is_first_of_two = kinds == ["BLINDS", "FIXED"] and not terms.sizes
        terms.sizes.append((amounts, kinds[-1 if is_first_of_two else 0] if kinds else ""))


def _house_rule(terminal: str, text: str) -> list[str]:
    number = number_in(text) or 0
    match terminal:
        case "RAISE_CAP":
            return [f"max {number - ('raise' not in text)} raises"]
        case "WILD" | "OPENERS":
            return [text.replace(" were ", " are ")]
        case "DRAW_LIMIT":
            return [f"draw up to {number}"]
        case "JOKER":
            return ["bug" if "bug" in text else "joker"]
    return [_PHRASES[terminal]] if terminal in _PHRASES else []


@dataclass
class Setting:
    """The terms worked out."""

    game: Game
    stakes: Stakes
    sign: str
    in_big_blinds: bool
    assumed: dict[str, str]
    """Why each key was filled in."""
    in_cents: bool = False

    def amount(self, size: Size) -> Amount:
        if self.in_big_blinds and size.unit == "SUM" and size.money.is_bare:
            size = size._replace(unit="BIG_BLINDS")
        is_money = size.unit == "SUM"
        if self.in_cents and is_money and size.money.is_bare and not size.money.amount % UNIT:
            return size.money.amount // 100
        return in_the_stakes(size.money, self.stakes) if is_money else amount_in(size, self.stakes.big_blind)

    def money(self, amount: Amount) -> str:
        return self.sign + decimal_text(amount)

    def lines(self, rules: Sequence[str], *, has_forced_bets: bool) -> Iterator[PlainLine]:
        stakes, money = self.stakes, self.money
        limit = str(stakes.limit or "")
        if stakes.limit in (Limit.FIXED, Limit.SPREAD):
            limit = f"{money(stakes.low_bet)}-{money(stakes.high_bet)}" if stakes.low_bet else ""
            limit = (
                f"spread {limit or f'up to {money(stakes.high_bet)}'}"
                if stakes.limit is Limit.SPREAD
                else limit
            )
        values = {"Game": self.game.title, "Limit": limit, "House rules": ", ".join(dict.fromkeys(rules))}
        if has_forced_bets:
            values["Blinds"] = (
                f"{money(stakes.small_blind)}/{money(stakes.big_blind)}" if stakes.big_blind else ""
            )
            for mark, key in _FORCED.items():
                values[key] = money(amount) if (amount := getattr(stakes, mark.lower())) else ""
        elif stakes.big_blind and not stakes.high_bet:
            values["Least bet"] = money(stakes.big_blind)
        for key, value in values.items():
            if value:
                yield PlainLine(f"{key}: {value}", assumed=self.assumed.get(key, ""))


def work_out(account: Account) -> Setting:
    """Raises QuestionError."""
    terms, assumed = account.terms, {}
    game = _game(account)
    if not terms.game:
        assumed["Game"] = "no game was named"
    sizes = [deed.size for deed in account.deeds if deed.size] + list(terms.sums.values())
    in_cents = any(size.money.in_cents or size.money.currency == "USD" for size in sizes)
    stakes = _stakes(terms, game, assumed)
    setting = Setting(game, stakes, terms.sign or ("$" if in_cents else ""), terms.in_big_blinds, assumed)
    has_blinds = game.family is Family.FLOP and "BOMB_POT" not in terms.sums
    if has_blinds and not stakes.big_blind and any(size.unit == "BIG_BLINDS" for size in sizes):
        setting.stakes = replace(
            stakes, limit=stakes.limit or Limit.NONE, small_blind=UNIT // 2, big_blind=UNIT
        )
        assumed["Blinds"] = "amounts are in big blinds"
    first = next((deed for deed in account.deeds if deed.act is Act.WAGER and deed.size), None)
    if first and first.size and first.size.money.is_bare and not first.marks & {"ALL_IN", "SHOVES"}:
        # Nobody opens for a hundred big blinds.
        setting.in_cents = 0 < 100 * stakes.big_blind <= first.size.money.amount and stakes.big_blind < UNIT
    forced = {mark.lower(): setting.amount(size) for mark, size in terms.sums.items() if mark in _FORCED}
    setting.stakes = replace(setting.stakes, **forced)
    _ask_about_other_stakes(account, setting)
    return setting


def _ask_about_other_stakes(account: Account, setting: Setting) -> None:
    """Whichever was said first may be a date, or another night's game."""
    terms, stakes = account.terms, setting.stakes
    taken = [
        pair
        for pair in ((stakes.small_blind, stakes.big_blind), (stakes.low_bet, stakes.high_bet))
        if pair[1]
    ]
    for amounts in [*(amounts for amounts, _ in terms.sizes), *terms.late_sizes]:
        if taken and amounts[:2] not in taken:
            one, other = ("/".join(map(setting.money, each)) for each in (taken[-1], amounts))
            account.ask(f"Were the stakes {one} or {other}?")
    if most := terms.sums.get("MAX_BET"):
        words = setting.money(most.money.amount)
        if terms.limit in ("NO_LIMIT", "POT_LIMIT"):
            account.ask(f"Was it {_LIMIT_WORDS[terms.limit]}, or was {words} the largest bet?")
        elif most.money.amount != stakes.high_bet:
            account.ask(f"Was the largest bet {setting.money(stakes.high_bet)} or {words}?")


def _game(account: Account) -> Game:
    terms = account.terms
    name = terms.game.replace("5cd", "draw").replace("td", " triple draw").replace("sd", " single draw")
    name = {"lh": "holdem", "lhe": "holdem", "job": "jacks or better"}.get(name, name)
    if not name and any(deed.act in (Act.DRAW, Act.BRING_IN) for deed in account.deeds):
        raise QuestionError("Which game was it?")
    if not name:
        return GAMES["holdem"]
    try:
        game = read_game(name).game
        if (
            game
            and game.key == "five-card-draw"
            and any(rule.endswith(("open", "better")) for rule in terms.rules)
        ):
            game = GAMES["jacks-or-better"]
        if game and terms.split and not game.low_ranking:
            # Omaha is split with a qualifier unless a table says otherwise.
            has_qualifier = "better" in terms.split or game.family is Family.FLOP
            game = read_game(f"{game.title} {'eight or better' if has_qualifier else 'high-low'}").game
    except MisreadError:
        game = None
    if game is None:
        raise QuestionError("Which game was it?")
    return game


def _stakes(terms: Terms, game: Game, assumed: dict[str, str]) -> Stakes:
    limit = _LIMITS.get(terms.limit)
    by_kind = {kind: amounts for amounts, kind in terms.sizes[::-1]}
    sums = {mark: size.money.amount for mark, size in terms.sums.items()}
    blinds, bets, bare = by_kind.get("BLINDS"), by_kind.get("FIXED") or by_kind.get("SPREAD"), by_kind.get("")
    if "SPREAD" in by_kind and limit in (None, Limit.FIXED):
        limit = Limit.SPREAD
    if limit in (Limit.NONE, Limit.POT):
        blinds, bets = blinds or bare or bets, None
    elif (
        limit is None
        and game.family is Family.FLOP
        and not blinds
        and not sums.keys() & {"MAX_BET", "LOW_BET"}
    ):
        blinds = bare
    elif bets:
        blinds = blinds or bare
    elif limit or game.family is not Family.FLOP:
        bets = bare
    if not bets and "LOW_BET" in sums:
        bets = (sums["LOW_BET"], sums.get("HIGH_BET", sums["LOW_BET"]))
    if not bets and "MAX_BET" in sums and limit not in (Limit.NONE, Limit.POT):
        bets, limit = (sums.get("MIN_BET", 0), sums["MAX_BET"]), Limit.SPREAD
    if bets:
        limit = limit or Limit.FIXED
    elif limit in (Limit.FIXED, Limit.SPREAD):
        raise QuestionError("What were the limits?")
    if bets and not blinds and game.family is Family.FLOP and limit is Limit.FIXED:
        blinds, assumed["Blinds"] = (bets[0] // 2, bets[0]), "the usual blinds for these limits"
    if limit is None and blinds and game.key == "holdem":
        limit, assumed["Limit"] = Limit.NONE, "no other limit was named"
    small, big = (blinds or (0, 0))[:2]
    low, high = (bets or (0, 0))[:2]
    return Stakes(limit=limit, low_bet=low, high_bet=high, small_blind=small, big_blind=big)
