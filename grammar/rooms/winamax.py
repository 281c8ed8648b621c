"""Reads Winamax's header, its posts of both blinds and its total, which is after rake."""

import re
from datetime import UTC

from floorcall.grammar.rooms import betting, headers, results
from floorcall.grammar.rooms.draft import Draft
from floorcall.grammar.rooms.grammars import room_shapes
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.room import SHARED_HANDLERS, Room
from floorcall.model.events import Contradiction
from floorcall.model.games import Family
from floorcall.model.money import PLAY_MONEY, TOURNAMENT_CHIPS, money_text
from floorcall.model.records import Conventions

_CONVENTIONS = Conventions(awards_may_include_uncalled=True)
_TOURNAMENT_IN_TABLE_NAME = re.compile(r"\((\d+)\)#\d+$")


def header(hand: Draft, line: Line) -> None:
    hand.number = line.words("HAND_NUMBER")
    hand.id = f"winamax:{hand.number}"
    hand.time = line.time(UTC if line.words("ZONE") == "UTC" else None)
    hand.game = headers.game_named(line.words("GAME"))
    hand.limit = headers.stated_limit(line)
    hand.conventions = _CONVENTIONS
    *antes, low, high = line.amounts("size")
    hand.sizes, hand.ante = (low, high), sum(antes)
    if line.has("TOURNAMENT"):
        hand.tournament, hand.currency = hand.number.partition("-")[0], TOURNAMENT_CHIPS
    else:
        hand.currency = headers.currency_of(line.words("size")) or PLAY_MONEY


def table(hand: Draft, line: Line) -> None:
    headers.table(hand, line)
    if hand.tournament and (number := _TOURNAMENT_IN_TABLE_NAME.search(hand.table or "")):
        hand.tournament = number[1]


def deal(hand: Draft, line: Line) -> None:
    hand.blinds_over = True


def raises(hand: Draft, line: Line) -> None:
    """Among the blinds, a "raise" is a returning player's post of both."""
    if hand.blinds_over or hand.game.family is Family.STUD:
        betting.raises(hand, line)
    else:
        betting.posts_both_blinds(hand, line, "total")


def total_pot(hand: Draft, line: Line) -> None:
    """The total here is that of the awards: after rake, and with any uncalled bet."""
    results.take_rake(hand, line)
    awarded = results.awarded(hand)
    if not line.has("ROUNDED") and line.amount() != awarded:
        paid, stated = money_text(awarded, hand.currency), money_text(line.amount(), hand.currency)
        message = f"The awards add up to {paid}, but the summary says {stated}."
        hand.events.append(Contradiction(line.span("AMOUNT"), message))


def _doubt_every_seat(hand: Draft) -> None:
    """Nothing marks a player who is sitting out."""
    hand.maybe_absent.update(hand.seats)


ROOM = Room(
    name="winamax",
    header=re.compile(r"Winamax Poker [-–] (?!Tournament summary)"),
    header_mark="Winamax",
    shapes=room_shapes("winamax"),
    handlers={
        **SHARED_HANDLERS,
        "header": header,
        "table": table,
        "deal": deal,
        "raises": raises,
        "total_pot": total_pot,
    },
    finish=_doubt_every_seat,
)
