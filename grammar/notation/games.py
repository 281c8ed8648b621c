"""The names of games, with any stakes and house rules that people write beside them."""

import re
from functools import lru_cache
from typing import NamedTuple

from lark import Token, Transformer, UnexpectedInput

from floorcall.grammar.errors import quoted
from floorcall.grammar.notation.lexer import parser
from floorcall.grammar.notation.spelling import MisreadError, fold, nearest
from floorcall.model.games import GAMES, Game

# "PLO" and "NLHE" are two words each.
_RUN_TOGETHER = re.compile(r"\b(nl|pl|fl)(?=(h|he|o|holdem)(\d|\b))")


class NamedGame(NamedTuple):
    game: Game | None
    """None for dealer's choice."""
    stakes: str = ""
    house_rules: str = ""


class _NamedGames(Transformer[Token, NamedGame | None]):
    def named_game(self, tokens: list[Token]) -> NamedGame | None:
        """None for an ending that the game does not take."""
        words = {token.type: token.value for token in tokens}
        stakes = " ".join(token for token in tokens if token.type in ("SIZES", "LIMIT"))
        rules = words.get("RULES", "")
        if "DEALERS_CHOICE" in words:
            return NamedGame(None, stakes, rules)
        if "BIG_O" in words:
            return NamedGame(GAMES["five-card-omaha-eight-or-better"], stakes, rules)
        name = next(terminal for terminal in words if terminal.startswith("GAME_"))
        if openers := re.search("(tens|queens|kings|aces) or better", words[name]):
            rules = f"{rules}, {openers[0]}"
        ending = "-eight-or-better" if "EIGHT" in words else "-high-low" if "HIGH_LOW" in words else ""
        game = GAMES.get(name.removeprefix("GAME_").lower().replace("_", "-") + ending)
        return NamedGame(game, stakes, rules) if game else None


@lru_cache(maxsize=256)
def read_game(typed: str) -> NamedGame:
    text = _RUN_TOGETHER.sub(r"\1 ", fold(typed).rstrip("."))
    try:
        named = _NamedGames().transform(parser("games", "named_game").parse(text))
    except UnexpectedInput:
        named = None
    if named is None:
        raise MisreadError(_unknown(typed))
    return named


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
