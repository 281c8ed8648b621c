"""The names of games, with any stakes and house rules that people write beside them."""

import re
from typing import NamedTuple

from floorcall.grammar.errors import quoted
from floorcall.grammar.notation.spelling import MisreadError, fold, nearest
from floorcall.model.games import GAMES, Game

_ACE_TO_FIVE = "(?:(?:ace|a) (?:to )?(?:five|5)|california)"
_DEUCE_TO_SEVEN = "(?:(?:deuce|two|2) (?:to )?(?:seven|7)|kansas city)"
_FIVE_CARD = "(?:five|5) ?card"
_NAMES = {
    "jacks-or-better": f"(?:{_FIVE_CARD} )?(?:draw )?(?:jacks(?: or better)?|jack ?pots?)"
    f"(?: to open| jack ?pots| jacks or better|(?: {_FIVE_CARD})? draw)?",
    "five-card-draw": f"(?:{_FIVE_CARD} draw )?anything opens(?: {_FIVE_CARD} draw| draw)?|guts to open"
    f"|(?:{_FIVE_CARD} )?draw(?: poker)?",
    "holdem": "(?:texas )?hold ?em|texas|he?",
    "short-deck": r"(?:short ?deck|six plus|6\+|6 plus)(?: hold ?em)?",
    "omaha": "(?:(?:four|4) card )?omaha|o4?",
    "five-card-omaha": f"{_FIVE_CARD} omaha|omaha 5|o5",
    "six-card-omaha": "(?:six|6) ?card omaha|omaha 6|o6",
    "courchevel": "courchevel",
    "seven-card-stud": "(?:(?:seven|7) ?(?:card )?)?stud",
    "razz": "razz",
    "a-5-triple-draw": f"(?:{_ACE_TO_FIVE} triple draw|triple draw {_ACE_TO_FIVE})(?: lowball)?",
    "2-7-triple-draw": f"(?:{_DEUCE_TO_SEVEN} )?(?:lowball )?triple draw(?: {_DEUCE_TO_SEVEN})?(?: lowball)?",
    "2-7-single-draw": f"(?:single draw |lowball )?{_DEUCE_TO_SEVEN}(?: single)?(?: draw)?(?: lowball)?",
    "lowball": f"(?:{_ACE_TO_FIVE} )?(?:draw )?low ?ball(?: draw| {_ACE_TO_FIVE})?|{_ACE_TO_FIVE}(?: draw)?",
    "badugi": "badugi",
}
_HIGH_LOW = "(?:hi(?:gh)?[ /]?low?|h/l)(?: split)?"
_EIGHT = "(?:eights?|8s?) or better|/?8(?:/?b)?"
_ENDING = f"(?: high| hi|(?P<high_low> {_HIGH_LOW})?(?P<eight> ?(?:{_EIGHT}))?)"
_OTHER_OPENERS = re.compile("(tens|queens|kings|aces) or better")
_DEALERS_CHOICE = re.compile("dealers? choice|mixed(?: games?)?")
_SIZES = r"[$€£]?[\d.,]+[ck]? ?(?:/|-(?!7 )) ?[$€£]?[\d.,]*\d[ck]?"
_LIMIT = r"no[- ]?limit|pot[- ]?limit|fixed[- ]limit|limit|nl|pl|fl"
_STAKES_FIRST = re.compile(rf"(?P<stakes>(?:{_SIZES} )?(?:(?:{_LIMIT}) ?)?(?:{_SIZES} )?)(?P<game>.+)")
_STAKES_LAST = re.compile(rf"(?P<game>.+?),? \(?(?P<stakes>(?:{_SIZES} ?)?(?:{_LIMIT})?(?: {_SIZES})?)\)?")


class NamedGame(NamedTuple):
    game: Game | None
    """None for dealer's choice."""
    stakes: str = ""
    house_rules: str = ""


def read_game(typed: str) -> NamedGame:
    text = fold(typed).rstrip(".")
    if openers := _OTHER_OPENERS.search(text):
        text = f"{text.replace(openers[0], 'jacks or better')}, {openers[0]}"
    parts = text.split(", ")
    for count in (3, 2, 1):
        name, house_rules = ", ".join(parts[:count]), ", ".join(parts[count:])
        readings = [(name, "")]
        for pattern in (_STAKES_FIRST, _STAKES_LAST):
            if match := pattern.fullmatch(name):
                readings.append((match["game"], match["stakes"].strip()))
        for words, stakes in readings:
            bare = " ".join(re.sub("[-,()]", " ", words.replace("'", "")).split())
            if _DEALERS_CHOICE.fullmatch(bare):
                return NamedGame(None, stakes, house_rules)
            if game := _game(bare):
                return NamedGame(game, stakes, house_rules)
    raise MisreadError(_unknown(typed))


def _game(bare: str) -> Game | None:
    if bare == "big o":
        return GAMES["five-card-omaha-eight-or-better"]
    for key, pattern in _NAMES.items():
        if match := re.fullmatch(f"(?:{pattern}){_ENDING}", bare):
            if match["eight"]:
                return GAMES.get(f"{key}-eight-or-better")
            return GAMES.get(f"{key}-high-low" if match["high_low"] else key)
    return None


def _unknown(typed: str) -> str:
    others = ["anything opens", "dealer's choice"]
    suggestion = nearest(typed, [game.title.lower() for game in GAMES.values()] + others, likeness=0.75)
    hint = f" Did you mean “{suggestion}”?" if suggestion else ""
    titles = [game.title.lower() for game in GAMES.values() if game.low_ranking is None]
    return (
        f"{quoted(typed)} is not a game that Floorcall knows.{hint} "
        f"The games are: {', '.join(titles + others)}. "
        "Draw, Omaha and stud may be followed by “high-low” or “eight or better”"
    )
