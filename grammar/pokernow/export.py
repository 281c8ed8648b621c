"""Reads Poker Now's JSON export of hands. It has no buy-ins, and its amounts count the smallest chip."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.pokernow.clock import from_milliseconds
from floorcall.grammar.pokernow.hero import named_hero
from floorcall.grammar.pokernow.json_text import JsonText, checked
from floorcall.grammar.pokernow.table import RULES, Wagers, hand_id, seats_from, session_from, without_payout
from floorcall.grammar.shapes import LineError, quoted
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.cards import DECK, Cards
from floorcall.model.events import (
    Award,
    Call,
    Check,
    Event,
    Fold,
    Forced,
    Half,
    Holds,
    Measure,
    Post,
    Refund,
    Show,
    SidePayment,
    Span,
    Street,
)
from floorcall.model.games import GAMES, Game
from floorcall.model.money import CENT, CHIPS, MAX_DIGITS, TOURNAMENT_CHIPS, UNIT, Amount
from floorcall.model.records import Conventions, Hand, Record, Session, Unreadable
from floorcall.model.stakes import Limit, Stakes

NAME = "pokernow-json"

_Chips = Annotated[int, Meta(ge=0, lt=10**MAX_DIGITS)]
_Small = Annotated[int, Meta(ge=0, lt=10**9)]
_PAYLOAD = re.compile(r'"payload"\s*:')
_DOWNLOADER = re.compile(r'"playerId"\s*:\s*"([\w-]+)"')
_TOURNAMENT = re.compile(r'"tournamentSlug"\s*:\s*"([\w-]+)"')
_RECOGNISED = re.compile(r'"(dealerSeat|handVersion)"\s*:|"hands"\s*:\s*\[\s*\]')
_DECK = frozenset(DECK)
_OMAHAS = {4: "omaha", 5: "five-card-omaha", 6: "six-card-omaha"}


class _Type(IntEnum):
    CHECK = 0
    ANTE = 1
    BIG_BLIND = 2
    SMALL_BLIND = 3
    MISSED_BIG_BLIND = 4
    MISSING_SMALL_BLIND = 5
    STRADDLE = 6
    CALL = 7
    WAGER = 8
    BOARD = 9
    AWARD = 10
    FOLD = 11
    SHOW = 12
    RUN_IT_TWICE = 14
    PLAY_OVER = 15
    UNCALLED = 16
    BOUNTY = 18


_POSTS: dict[int, tuple[Forced, Measure]] = {
    _Type.ANTE: (Forced.ANTE, Measure.ADDED),
    _Type.BIG_BLIND: (Forced.BIG_BLIND, Measure.ADDED),
    _Type.SMALL_BLIND: (Forced.SMALL_BLIND, Measure.ADDED),
    _Type.MISSED_BIG_BLIND: (Forced.EXTRA_BLIND, Measure.TOTAL),
    _Type.MISSING_SMALL_BLIND: (Forced.DEAD_BLIND, Measure.ADDED),
    _Type.STRADDLE: (Forced.STRADDLE, Measure.TOTAL),
}


class _Payload(Struct, rename="camel"):
    type: int
    seat: int | None = None
    value: _Chips | None = None
    all_in: bool | None = None
    turn: Annotated[int, Meta(ge=1, le=3)] | None = None
    run: Annotated[int, Meta(ge=1, le=2)] = 1
    cards: list[str | None] | None = None
    hi_lo: str | None = None
    received_bounties: list[tuple[int, _Chips]] = []
    paid_bounties: list[tuple[int, _Chips]] = []


class _Event(Struct):
    payload: _Payload


class _Player(Struct):
    id: str
    seat: _Small
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    stack: _Chips
    hand: list[str | None] | None = None


class _Hand(Struct, rename="camel"):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    number: _Small
    game_type: str
    small_blind: _Chips
    big_blind: _Chips
    players: list[_Player]
    events: list[_Event]
    cents: bool | None = None
    ante: _Chips | None = None
    dealer_seat: _Small | None = None
    started_at: int | None = None
    bomb_pot: bool | None = None


def is_export(head: str) -> bool:
    return bool(_RECOGNISED.search(head)) and ('"gameId"' in head or '"payload"' in head)


def read_export(source: Source, options: ReadOptions) -> Iterator[Record]:
    export = _Export(source, options)
    try:
        for value, start, end in export.json.items("hands"):
            try:
                yield export.hand(checked(value, _Hand), start, end)
            except LineError as error:
                yield Unreadable(source.file, export.json.line, str(error))
    except LineError as error:
        yield Unreadable(source.file, export.json.line, str(error))


class _Export:
    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.json = JsonText(source)
        self._file = source.file
        self._options = options
        self._downloader = (found := _DOWNLOADER.search(source.text)) and found[1]
        self._tournament = (found := _TOURNAMENT.search(source.text)) and found[1]
        self._session: Session | None = None
        self._next_number = 1

    def hand(self, written: _Hand, start: int, end: int) -> Hand:
        if len(written.events) > LINES_IN_HAND.most:
            raise LineError(LINES_IN_HAND.refusal)
        line = self.json.line
        play = _Play(written, Span(line))
        places = _PAYLOAD.finditer(self.json.text, start, end)
        for event in written.events:
            place = next(places, None)
            play.add(event.payload, Span(self.json.line_at(place.start() if place else start)))

        time = from_milliseconds(written.started_at or 0)
        self._session = self._session or session_from(time, hand_id(written.id))
        heroes = (
            named_hero(play.seats, self._options.hero or "") if self._options.hero else {self._downloader}
        )
        after_gap, self._next_number = written.number != self._next_number, written.number + 1
        game = _game_of(written)
        return Hand(
            id=hand_id(written.id),
            number=str(written.number),
            file=self._file,
            line=line,
            last_line=self.json.line_at(end),
            format=NAME,
            game=game,
            stakes=play.stakes(Limit.NONE if game.key == "holdem" else Limit.POT),
            currency=TOURNAMENT_CHIPS if self._tournament else self._options.currency or CHIPS,
            rules=RULES,
            conventions=Conventions(),
            seats=play.seats,
            button=written.dealer_seat,
            events=tuple(play.events) if play.is_over else without_payout(play.events),
            time=time,
            tournament=self._tournament,
            session=self._session,
            hero=next((seat.player for seat in play.seats if seat.player_id in heroes), None),
            after_gap=after_gap,
        )


class _Play:
    """The events of one hand."""

    def __init__(self, written: _Hand, at: Span) -> None:
        self._written = written
        self._chip = CENT if written.cents else UNIT
        self.seats = seats_from([(p.seat, p.name, p.id, p.stack * self._chip) for p in written.players])
        self._names: dict[int | None, str] = {seat.number: seat.player for seat in self.seats}
        self._wagers = Wagers()
        self._before_flop = True
        self.is_over = False
        self.events: list[Event] = [
            Holds(at, self._names[player.seat], _cards(player.hand))
            for player in written.players
            if player.hand and all(player.hand)
        ]

    def stakes(self, limit: Limit) -> Stakes:
        posts = [event for event in self.events if isinstance(event, Post)]
        return Stakes(
            limit=limit,
            ante=(self._written.ante or 0) * self._chip,
            small_blind=self._written.small_blind * self._chip,
            big_blind=self._written.big_blind * self._chip,
            bomb_pot=max((post.amount or 0 for post in posts if post.kind is Forced.BOMB_POT), default=0),
            chip=self._chip,
        )

    def add(self, payload: _Payload, at: Span) -> None:
        match payload.type:
            case _Type.BOARD if payload.turn:
                self._before_flop, self._wagers.highest = False, 0
                self.events.append(Street(at, payload.turn, _cards(payload.cards), payload.run - 1))
            case _Type.BOUNTY:
                for sign, payments in ((-1, payload.paid_bounties), (1, payload.received_bounties)):
                    self.events += (
                        SidePayment(at, self._name(seat), sign * n * self._chip) for seat, n in payments
                    )
                if sum(n for _, n in payload.paid_bounties) != sum(n for _, n in payload.received_bounties):
                    raise LineError("the bounties received differ from those paid")
            case _Type.PLAY_OVER:
                self.is_over = True
            case _Type.RUN_IT_TWICE:
                pass
            case _Type.CHECK:
                self.events.append(Check(at, self._name(payload.seat)))
            case _Type.FOLD:
                self.events.append(Fold(at, self._name(payload.seat)))
            case _Type.SHOW:
                self._show(payload, at)
            case _ if payload.value is not None:
                self.events.append(self._with_chips(payload, at, payload.value * self._chip))
            case _:
                raise LineError(f"found an event of type {payload.type} that is unknown or lacks its value")

    def _with_chips(self, payload: _Payload, at: Span, amount: Amount) -> Event:
        player, all_in = self._name(payload.seat), bool(payload.all_in)
        if payload.type == _Type.UNCALLED:
            return Refund(at, player, amount)
        if payload.type == _Type.AWARD:
            self._show(payload, at)
            return Award(at, player, amount, half=Half.LOW if payload.hi_lo == "l" else None)
        if self._is_bomb_pot_bet(payload):
            return Post(at, player, Forced.BOMB_POT, amount, all_in=all_in)
        # The export writes a bet of the minimum as a call.
        least_bet = not self._wagers.highest and amount <= self._written.big_blind * self._chip
        if payload.type == _Type.WAGER or (payload.type == _Type.CALL and least_bet):
            wager = self._wagers.raise_to if self._wagers.highest else self._wagers.bet
            return wager(at, player, amount, all_in)
        self._wagers.note(0 if payload.type == _Type.ANTE else amount, all_in)
        if payload.type == _Type.CALL:
            return Call(at, player, amount, Measure.TOTAL, all_in)
        if payload.type not in _POSTS:
            raise LineError(f"found an event of type {payload.type}, which Poker Now is not known to write")
        kind, measure = _POSTS[payload.type]
        return Post(at, player, kind, amount, measure, all_in)

    def _is_bomb_pot_bet(self, payload: _Payload) -> bool:
        """Nobody has a choice before the flop of a bomb pot, so all but the ante is the forced bet."""
        is_ante = payload.type == _Type.ANTE and (payload.value or 0) <= (self._written.ante or 0)
        return bool(self._written.bomb_pot) and self._before_flop and not is_ante

    def _show(self, payload: _Payload, at: Span) -> None:
        if cards := _cards(payload.cards):
            self.events.append(Show(at, self._name(payload.seat), cards))

    def _name(self, seat: int | None) -> str:
        if seat not in self._names:
            raise LineError(f"an event names seat {seat}, where nobody is dealt in")
        return self._names[seat]


def _cards(written: list[str | None] | None) -> Cards:
    """Without those kept hidden."""
    cards = tuple(card for card in written or () if card)
    if not _DECK.issuperset(cards):
        raise LineError(f"{quoted(min(set(cards) - _DECK))} is not a card")
    return cards


def _game_of(written: _Hand) -> Game:
    """The names of the Omaha games are not documented, so the cards and awards settle which one it is."""
    name = written.game_type.lower()
    if name == "th":
        return GAMES["holdem"]
    if not name.startswith(("omaha", "plo")):
        raise LineError(f"found the game {quoted(written.game_type)}, expected hold'em (“th”) or Omaha")
    held = max((len(player.hand or ()) for player in written.players), default=0)
    key = _OMAHAS.get(held) or _OMAHAS[5 if "5" in name else 6 if "6" in name else 4]
    split = re.search("8|hl|hi.?lo", name) or any(event.payload.hi_lo == "l" for event in written.events)
    return GAMES[f"{key}-eight-or-better" if split else key]
