"""GGPoker."""

import re

from floorcall.grammar.rooms import headers
from floorcall.grammar.rooms.dealing import board_number
from floorcall.grammar.rooms.draft import Draft
from floorcall.grammar.rooms.lines import Line, blur_cards
from floorcall.grammar.rooms.room import SHARED_HANDLERS, Room
from floorcall.grammar.shapes import Shapes
from floorcall.model.events import SidePayment
from floorcall.model.money import PLAY_MONEY, TOURNAMENT_CHIPS
from floorcall.model.stakes import Limit


def header(hand: Draft, line: Line) -> None:
    hand.number = line.words("HAND_NUMBER")
    hand.id = f"ggpoker:{hand.number}"
    hand.time = line.time()
    game = line.words("GAME_NAME")
    hand.game = headers.game_named(game)
    hand.limit = headers.stated_limit(line) or (Limit.POT if game.startswith("PLO") else Limit.NONE)
    hand.sizes, hand.ante = (line.amount("small"), line.amount("big")), line.amount("ante")
    hand.is_anonymous = "Hero".__ne__
    if line.has("tournament"):
        hand.tournament, hand.currency = line.words("tournament"), TOURNAMENT_CHIPS
    else:
        hand.currency = headers.currency_of(line.words("AMOUNT")) or PLAY_MONEY


def pays_house(hand: Draft, line: Line) -> None:
    hand.events.append(SidePayment(line.span("AMOUNT"), line.player, -line.amount()))


def paid_by_house(hand: Draft, line: Line) -> None:
    hand.events.append(SidePayment(line.span("AMOUNT"), line.player, line.amount()))


def board_heading(hand: Draft, line: Line) -> None:
    hand.summary_board = board_number(line)


ROOM = Room(
    name="ggpoker",
    header=re.compile(r"(?<!Once )\bPoker Hand #[A-Z]*\d"),
    shapes=Shapes("rooms/ggpoker.lark", blur=blur_cards),
    handlers={
        **SHARED_HANDLERS,
        "header": header,
        "pays_house": pays_house,
        "paid_by_house": paid_by_house,
        "board_heading": board_heading,
    },
)
