"""Reads a typed file line by line, deciding which session and hand each clause belongs to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.notation.actions import PLAYER_ACTIONS, Said
from floorcall.grammar.notation.amounts import last_amount
from floorcall.grammar.notation.complaints import Complaint, Topic, complain, key_of
from floorcall.grammar.notation.deals import FOR_ONE_HAND, Deal
from floorcall.grammar.notation.lists import with_lists_joined
from floorcall.grammar.notation.night import Night
from floorcall.grammar.notation.players import Listed, read_players
from floorcall.grammar.notation.rotation import Rotation
from floorcall.grammar.notation.scanner import Clause, Stuck, scan
from floorcall.grammar.notation.settings import SETTINGS, Settings
from floorcall.grammar.notation.spelling import MisreadError, quoted, without_full_stop
from floorcall.grammar.notation.table import COMINGS_AND_GOINGS, Table, Transfer
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import Currency
from floorcall.model.records import MovementKind, Record, Unreadable

_EVERY_SETTING = SETTINGS | FOR_ONE_HAND | {"players"}
_KEYS_FOR_ONE_HAND = {"Dealer", "Stacks", "Carried in", "Corrects", "Source"}
_KEYS_THAT_RULE_NOTHING = {"Session", "Date", "Time zone", "Table", "Tournament", "Hero"}


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    reader = _Reader(source.file, options)
    for number, line in with_lists_joined(source.text.split("\n"), source.first_line):
        reader.read_line(number, line)
        yield from reader.finished
        reader.finished.clear()
    reader.end_night()
    yield from reader.finished


class _Reader:
    def __init__(self, file: str, options: ReadOptions) -> None:
        self.finished: list[Record] = []
        self._file = file
        self._options = options
        self._night_keys: Counter[str] = Counter()
        self._last_currency: Currency | None = None
        self._line = 0
        self._start_night("", Settings())

    def read_line(self, number: int, line: str) -> None:
        self._line = number
        if len(line) > LINE_LENGTH.most:
            self._refuse(Complaint(LINE_LENGTH.refusal))
            return
        scanned = scan(line, self._table.roster)
        if not isinstance(scanned, Stuck):
            self._take_all(scanned)
            return
        complaint = complain(scanned, line, self._table.roster)
        if complaint.hand_number is not None:
            self._start_hand(complaint.hand_number)
        self._refuse(complaint)

    def _take_all(self, clauses: Sequence[Clause]) -> None:
        players: list[str] = []
        for clause in clauses:
            try:
                players = self._take(clause, players)
            except MisreadError as error:
                self._refuse(_complaint(clause, str(error)))
                players = []

    def _take(self, clause: Clause, earlier_players: list[str]) -> list[str]:
        """Gives the players whom a following clause with no name would be about."""
        if clause.kind == "session":
            self.end_night()
            self._start_night(without_full_stop(clause["TEXT"].typed) if "TEXT" in clause else "", Settings())
        elif clause.kind == "hand":
            self._start_hand(re.sub(r"\D", "", clause.words[-1].text))
        elif clause.kind != "noise":
            self._night.note_amounts(clause)
            if clause.kind not in _EVERY_SETTING:
                return self._take_play(clause, earlier_players)
            self._take_setting(clause)
        return []

    # Sessions and hands

    def _start_night(self, title: str, settings: Settings) -> None:
        self._night = Night(self._file, title)
        self._settings = settings
        self._table = Table()
        self._rotation = Rotation()
        self._deal: Deal | None = None
        self._next_deal = Deal()
        self._stray_action: Unreadable | None = None
        self._has_new_rules = False

    def end_night(self) -> None:
        self._end_hand()
        if self._next_deal.fault:
            self._record(Unreadable(self._file, *self._next_deal.fault))
        self.finished += self._night.finish(self._options.currency or self._last_currency, self._night_keys)
        self._last_currency = self._night.written_currency or self._last_currency

    def _start_hand(self, number: str) -> Deal:
        self._end_hand()
        self._rotation.count(int(number) if number else None)
        deal, self._next_deal = self._next_deal, Deal()
        deal.settings = self._settings.copy()
        deal.line = deal.last_line = self._line
        deal.number = number or str(self._rotation.number)
        self._deal = deal
        self._has_new_rules = False
        return deal

    def _start_unannounced_hand(self) -> Deal:
        """With no Hand line, an earlier action that could not be read turns out to be part of it."""
        deal = self._start_hand("")
        if stray := self._stray_action:
            self._night.records.remove(stray)
            deal.fail(stray.line, stray.message)
        return deal

    def _end_hand(self) -> None:
        if deal := self._deal:
            self._night.records += deal.finish(self._file, self._table, self._rotation)
        self._deal = None

    @property
    def _in_header(self) -> Deal | None:
        """The hand whose own settings are being given."""
        return self._deal if self._deal and not self._deal.has_begun else None

    def _record(self, record: Record) -> None:
        (self._deal.afterwards if self._deal and self._deal.has_begun else self._night.records).append(record)

    # Actions, and money between hands

    def _take_play(self, clause: Clause, earlier_players: list[str]) -> list[str]:
        sums_up = self._sums_up_the_night(clause)
        if sums_up and clause.kind == "house_takes":
            self._record_transfer(Transfer(MovementKind.RAKE, "House", last_amount(clause) or 0))
            return []
        if clause.kind == "loses" and "MONEY" in clause and not sums_up:
            raise MisreadError("a hand names only its winners; for the night's result write “Bo is down $40”")
        is_money = sums_up or clause.kind in COMINGS_AND_GOINGS
        if not is_money and clause.kind not in PLAYER_ACTIONS:
            self._take_action(Said(clause, self._line, (), continues=False))
            return [word.typed for word in clause.every("NAME")]
        named = self._table.subjects(clause)
        if not named and not earlier_players:
            raise MisreadError(f"expected a player's name before {quoted(clause.words[0].typed)}")
        said = Said(clause, self._line, named or earlier_players, continues=not named)
        (self._take_money if is_money else self._take_action)(said)
        return named or earlier_players

    def _sums_up_the_night(self, clause: Clause) -> bool:
        """Where no hand is being told, "Ana won $35" and "House takes $5" are about the whole night."""
        if self._deal or self._stray_action or "MONEY" not in clause:
            return False
        if "RAKE" in clause:
            return self._night.has_results
        return clause.kind in ("house_takes", "loses") or (clause.kind == "award" and len(clause.words) == 3)

    def _take_action(self, said: Said) -> None:
        if "RAKE" in said.clause and not (self._deal and self._deal.has_begun):
            raise MisreadError("a rake needs more than an amount, as in “$1 per hand” or “10% up to $4”")
        deal = self._deal or self._start_unannounced_hand()
        self._night.last_play_line = self._line
        if self._next_deal.dealer or self._next_deal.stacks:
            deal.fail(self._line, "this seems to be a new hand: put a “Hand” line before its settings")
            self._next_deal = Deal()
        deal.take_action(said, self._table, self._rotation)

    def _take_money(self, said: Said) -> None:
        # Several who sit down after one player go in one by one, so the last of them goes first.
        for player in said.players[:: -1 if "AFTER" in said.clause else 1]:
            # A rebuy comes on top of something, so it does not tell the stack.
            self._rotation.stacks_are_lost |= said.clause.kind == "rebuys" and self._table.is_unstaked(player)
            if transfer := self._table.take(said.clause, player):
                self._record_transfer(transfer)
                if transfer.kind is MovementKind.BUY_IN:
                    (self._deal or self._next_deal).add_chips(said.at, player, transfer.amount)

    def _record_transfer(self, transfer: Transfer) -> None:
        settings = self._in_header.settings if self._in_header else self._settings
        self._record(self._night.movement(transfer, self._line, settings.currency, settings.time))

    # Settings

    def _take_setting(self, clause: Clause) -> None:
        header = self._in_header
        if header:
            header.last_line = self._line
        settings = header.settings if header else self._settings
        adds_rules = bool(header) or self._has_new_rules
        listed = read_players(clause) if clause.kind in ("players", "stacks") else []
        for stack in filter(None, (stack for _, stack in listed)):
            self._night.note(stack)
        if clause.kind in FOR_ONE_HAND:
            (header or self._next_deal).take_setting(clause, self._line, listed)
        elif clause.kind == "players":
            self._take_players([Listed(self._table.know(name), stack) for name, stack in listed])
        else:
            settings.take(clause, adds_rules=adds_rules, day_first=self._options.day_first)
            if not header:
                self._follow_date(settings)
            self._night.note_settings(settings)
        if clause.kind != "house_rules" or not adds_rules:
            settings.unread.pop(key_of(clause), None)
        self._has_new_rules |= clause.kind == "house_rules" and not header

    def _follow_date(self, settings: Settings) -> None:
        """A game can run past midnight. Any other new date is a new night, even with no Session line."""
        if self._night.days_from(settings.date) > (0 if self._table.has_broken_up else 1):
            seated = self._table.present
            self.end_night()
            self._start_night(self._night.title, settings)
            if seated:
                self._table.seat([self._table.know(name) for name in seated])

    def _take_players(self, listed: list[Listed]) -> None:
        names = [name for name, _ in listed]
        self._night.first_players = self._night.first_players or names
        if self._in_header:
            self._in_header.own_players = names
        else:
            self._table.seat(names)
        for transfer in self._table.take_stacks(listed):
            self._record_transfer(transfer)

    # Lines that cannot be read

    def _refuse(self, complaint: Complaint) -> None:
        message, topic, key, _ = complaint
        if key == "Session":
            self.end_night()
            self._start_night("", Settings())
        deal = self._deal
        if key in _KEYS_FOR_ONE_HAND:
            doomed = self._in_header or self._next_deal
            doomed.dealer = (self._line, "") if key == "Dealer" else doomed.dealer
            doomed.fail(self._line, message)
        elif deal and topic is not Topic.MONEY and not (topic is Topic.SETTING and deal.has_begun):
            deal.fail(self._line, message)
            if topic is Topic.ACTION:
                deal.begin(self._table, self._rotation)
        else:
            self._refuse_outside_hand(complaint)

    def _refuse_outside_hand(self, complaint: Complaint) -> None:
        unreadable = Unreadable(self._file, self._line, complaint.message)
        self._record(unreadable)
        if complaint.topic is Topic.SETTING and complaint.key not in _KEYS_THAT_RULE_NOTHING:
            self._settings.unread[complaint.key] = self._line
        elif complaint.topic is Topic.MONEY:
            self._rotation.stacks_are_lost = True
        elif complaint.topic is Topic.ACTION:
            self._stray_action = self._stray_action or unreadable


def _complaint(clause: Clause, message: str) -> Complaint:
    if clause.kind in _EVERY_SETTING or "RAKE" in clause:
        return Complaint(message, Topic.SETTING, key_of(clause))
    return Complaint(message, Topic.MONEY if clause.kind in COMINGS_AND_GOINGS else Topic.ACTION)
