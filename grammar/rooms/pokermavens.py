"""Poker Mavens, the software of self-hosted servers and of Seals With Clubs until 2015."""

import re

from floorcall.grammar.rooms import headers, results
from floorcall.grammar.rooms.draft import Draft
from floorcall.grammar.rooms.lines import Line, room_shapes
from floorcall.grammar.rooms.room import SHARED_HANDLERS, Room
from floorcall.grammar.shapes import LineError, quoted
from floorcall.model.events import HouseTakes
from floorcall.model.money import TOURNAMENT_CHIPS
from floorcall.model.records import Conventions
from floorcall.model.stakes import Limit

_RAKE_UNSTATED = Conventions(rake_implied=True)


def header(hand: Draft, line: Line) -> None:
    hand.number = line.words("HAND_NUMBER")
    hand.time = line.time()
    # Every server counts its hands from 1, so the number alone would collide.
    hand.id = f"pokermavens:{hand.number}:{hand.time:%Y%m%d%H%M%S}"


def game(hand: Draft, line: Line) -> None:
    headers.require_header(hand)
    hand.game = headers.game_named(line.words("GAME_NAME"))
    hand.limit = headers.stated_limit(line)
    small, big = line.amount("small"), line.amount("big")
    blinds_stated_for_bets = hand.limit is Limit.FIXED and not line.has("bets_stated")
    hand.sizes = (big, 2 * big) if blinds_stated_for_bets else (small, big)
    hand.ante = line.amount("ante")
    if line.has("buy_in_and_fee"):
        hand.currency = TOURNAMENT_CHIPS


def table(hand: Draft, line: Line) -> None:
    headers.require_header(hand)
    hand.table = line.words("TEXT").strip()
    if hand.currency == TOURNAMENT_CHIPS:
        hand.tournament = re.sub(r" - Table \d+$", "", hand.table)


def has_button(hand: Draft, line: Line) -> None:
    if line.player not in hand.seats:
        raise LineError(f"found {quoted(line.player)} on the button, expected a seated player")
    hand.button = hand.seats[line.player].number


def wins(hand: Draft, line: Line) -> None:
    """Side pots are paid first, each followed by its own rake."""
    results.collects(hand, line)
    sharer_to_come = line.has("splits") and not hand.splitting
    hand.main_pot_paid = not line.has("side_pot") and not sharer_to_come
    hand.splitting = line.has("splits") and not line.has("side_pot")
    hand.paid = False


def rake(hand: Draft, line: Line) -> None:
    hand.events.append(HouseTakes(line.span("AMOUNT"), line.amount()))
    hand.paid = hand.main_pot_paid or hand.splitting


def _finish(hand: Draft) -> None:
    """Some copies have no rake lines, and end with the main pot's winners."""
    raked = any(isinstance(event, HouseTakes) for event in hand.events)
    if hand.main_pot_paid and not raked and not hand.cut_short:
        hand.paid, hand.conventions = True, _RAKE_UNSTATED


ROOM = Room(
    name="pokermavens",
    header=re.compile(r"Hand #\d+-\d+ [-–] \d{4}-"),
    shapes=room_shapes("pokermavens"),
    handlers={
        **SHARED_HANDLERS,
        "header": header,
        "game": game,
        "site": SHARED_HANDLERS["noise"],
        "table": table,
        "has_button": has_button,
        "wins": wins,
        "rake": rake,
    },
    finish=_finish,
)
