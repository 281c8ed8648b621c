"""Reads a typed file line by line, deciding which session and hand each clause belongs to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from floorcall.grammar.limits import LINE_LENGTH, LINES_IN_HAND
from floorcall.grammar.notation.actions import PLAYER_ACTIONS, Said
from floorcall.grammar.notation.amounts import Money, last_amount, read_money
from floorcall.grammar.notation.complaints import Complaint, Topic, complain, key_of
from floorcall.grammar.notation.deals import Deal, Fault, Rotation
from floorcall.grammar.notation.night import Night
from floorcall.grammar.notation.players import Listed, read_players
from floorcall.grammar.notation.scanner import Clause, Stuck, scan
from floorcall.grammar.notation.settings import SETTINGS, Settings
from floorcall.grammar.notation.spelling import MisreadError, quoted, without_full_stop, written_name
from floorcall.grammar.notation.table import COMINGS_AND_GOINGS, Table, Transfer
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import CHIPS, CURRENCY_OF_SIGN, Currency
from floorcall.model.records import MovementKind, Record, Unreadable

_FOR_ONE_HAND = {"dealer", "stacks", "carried_in", "corrects"}
_KEYS_FOR_ONE_HAND = {"Dealer", "Stacks", "Carried in", "Corrects"}
_KEYS_THAT_RULE_NOTHING = {"Session", "Date", "Time zone", "Table", "Tournament", "Hero"}
_BEFORE_THE_PLAY = {"holds", "gets", "post", "everyone_antes", "remark", "house_adds"}


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    reader = _Reader(source.file, options)
    for number, line in enumerate(source.text.split("\n"), source.first_line):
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

    def _start_night(self, title: str, settings: Settings) -> None:
        self._night = Night(self._file, title)
        self._settings = settings
        self._table = Table()
        self._rotation = Rotation()
        self._deal: Deal | None = None
        self._next_deal = Deal()
        self._has_new_rules = False

    def end_night(self) -> None:
        self._end_hand()
        night = self._night
        usual = self._options.currency or self._last_currency or ("USD" if night.has_cents else CHIPS)
        self.finished += night.finish(usual, self._night_keys)
        self._last_currency = night.written_currency or self._last_currency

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
        if complaint.topic is not Topic.HAND_LINE:
            self._take_all([clause for clause in scanned.clauses if clause.kind == "hand"])
        else:
            self._start_hand(
                re.search(r"\d{1,30}", line[scanned.words[0].start :] if scanned.words else line)
            )
        self._refuse(complaint)

    def _take_all(self, clauses: Sequence[Clause]) -> None:
        players: list[str] = []
        for clause in clauses:
            try:
                players = self._take(clause, players)
            except MisreadError as error:
                self._refuse(_complaint(clause, str(error)))

    def _take(self, clause: Clause, earlier_players: list[str]) -> list[str]:
        """Gives the players whom a following clause with no name would be about."""
        kind = clause.kind
        if kind == "session":
            self.end_night()
            self._start_night(without_full_stop(clause["TEXT"].typed) if "TEXT" in clause else "", Settings())
        elif kind == "hand":
            self._start_hand(
                re.search(r"\d+", clause["HAND_NUMBER"].text) if "HAND_NUMBER" in clause else None
            )
        elif kind != "noise":
            for word in clause.every("MONEY"):
                self._note(read_money(word.text))
            if not _is_setting(clause):
                return self._take_play(clause, earlier_players)
            self._take_setting(clause)
        return []

    def _note(self, money: Money) -> None:
        self._night.has_cents |= money.in_cents
        if money.currency:
            self._night.note_currency(money.currency)

    # Hands

    @property
    def _in_header(self) -> Deal | None:
        """The hand whose own settings are being given."""
        return self._deal if self._deal and not self._deal.has_begun else None

    def _start_hand(self, number: re.Match[str] | None) -> Deal:
        self._end_hand()
        self._rotation.count(int(number[0]) if number else None)
        deal, self._next_deal = self._next_deal, Deal()
        deal.settings = self._settings.copy()
        deal.line = deal.last_line = self._line
        deal.number = number[0] if number else str(self._rotation.number)
        self._deal = deal
        self._has_new_rules = False
        return deal

    def _end_hand(self) -> None:
        deal, self._deal = self._deal, None
        if deal is None:
            return
        deal.begin(self._table, self._rotation)
        hand = deal.hand(self._file, self._table.roster)
        self._rotation.pass_on(deal.button, was_read=not isinstance(hand, Fault))
        self._night.records += [
            Unreadable(self._file, *hand) if isinstance(hand, Fault) else hand,
            *deal.afterwards,
        ]

    def _take_play(self, clause: Clause, earlier_players: list[str]) -> list[str]:
        named = self._subjects(clause)
        players = named or earlier_players
        if not players and (clause.kind in PLAYER_ACTIONS or clause.kind in COMINGS_AND_GOINGS):
            raise MisreadError(f"expected a player's name before {quoted(clause.words[0].typed)}")
        said = Said(clause, self._line, players, continues=not named)
        if clause.kind in COMINGS_AND_GOINGS:
            self._take_money(said)
        else:
            self._take_action(said)
        if named or clause.kind in PLAYER_ACTIONS or clause.kind in COMINGS_AND_GOINGS:
            return players
        return [word.typed for word in clause.every("NAME")]

    def _subjects(self, clause: Clause) -> list[str]:
        words = takewhile(lambda word: word.terminal in ("NAME", "NEW_NAME", "AND"), clause.words)
        return [
            word.typed if word.terminal == "NAME" else self._table.know(written_name(word.typed))
            for word in words
            if word.terminal != "AND"
        ]

    def _take_action(self, said: Said) -> None:
        kind = said.clause.kind
        if kind == "house_takes" and "RAKE" in said.clause and not (self._deal and self._deal.has_begun):
            raise MisreadError("a rake needs more than an amount, as in “$1 per hand” or “10% up to $4”")
        deal = self._deal or self._start_hand(None)
        deal.last_line = self._night.last_play_line = self._line
        if self._line - deal.line >= LINES_IN_HAND.most:
            deal.fail(self._line, LINES_IN_HAND.refusal)
        if self._next_deal.dealer or self._next_deal.stacks:
            deal.fail(
                self._line, "this seems to be a new hand: put a “Hand” line before its dealer and stacks"
            )
            self._next_deal = Deal()
        if kind in _BEFORE_THE_PLAY and not deal.has_begun:
            deal.waiting.append(said)
        else:
            deal.begin(self._table, self._rotation)
            deal.add(said)

    # Money between hands

    def _take_money(self, said: Said) -> None:
        # Several who sit down after one player go in one by one, so the last of them goes first.
        for player in said.players[:: -1 if "AFTER" in said.clause else 1]:
            transfer = self._table.take(said.clause, player)
            if transfer is None:
                continue
            self._record_transfer(transfer)
            if transfer.kind is MovementKind.BUY_IN:
                (self._deal or self._next_deal).add_chips(said.at, player, transfer.amount)

    def _record_transfer(self, transfer: Transfer) -> None:
        settings = self._in_header.settings if self._in_header else self._settings
        self._record(self._night.movement(transfer, self._line, settings.currency, settings.time))

    def _record(self, record: Record) -> None:
        (self._deal.afterwards if self._deal and self._deal.has_begun else self._night.records).append(record)

    # Settings

    def _take_setting(self, clause: Clause) -> None:
        header = self._in_header
        if header:
            header.last_line = self._line
        settings = header.settings if header else self._settings
        adds_rules = bool(header) or self._has_new_rules
        if clause.kind in _FOR_ONE_HAND:
            self._take_for_one_hand(clause, header or self._next_deal)
        elif clause.kind == "players":
            self._take_players(clause, header)
        else:
            settings.take(clause, adds_rules=adds_rules, day_first=self._options.day_first)
            self._tell_night(clause, settings)
        if clause.kind != "house_rules" or not adds_rules:
            settings.unread.pop(key_of(clause), None)
        self._has_new_rules |= clause.kind == "house_rules" and not header

    def _tell_night(self, clause: Clause, settings: Settings) -> None:
        if clause.kind == "date" and self._is_another_night(settings):
            self.end_night()
            self._start_night(self._night.title, settings)
        night = self._night
        if (clause.kind == "date" and night.date is None) or (
            clause.kind == "time_zone" and not night.last_play_line
        ):
            night.date = settings.time
        if clause.kind == "game" and (sign := re.search("[$€£]", clause["TEXT"].text)):
            night.note_currency(CURRENCY_OF_SIGN[sign[0]])
        night.stated_currency = night.stated_currency or settings.currency
        rake = settings.rules.rake
        night.time_charge = rake.per_half_hour if rake and rake.per_half_hour else night.time_charge

    def _is_another_night(self, settings: Settings) -> bool:
        """A new day after everyone has gone home is a new night, with or without a Session line."""
        first, now = self._night.date, settings.date
        is_new_day = first is not None and now is not None and first.date() != now.date()
        return is_new_day and self._table.has_broken_up and not self._in_header

    def _take_for_one_hand(self, clause: Clause, deal: Deal) -> None:
        match clause.kind:
            case "dealer":
                name = clause.get("NAME") or clause["SEAT"]
                deal.dealer = (
                    self._line,
                    name.typed if "NAME" in clause else written_name(without_full_stop(name.typed)),
                )
            case "carried_in":
                deal.carried_in = last_amount(clause) or 0
            case "corrects":
                deal.corrects = clause["REST"].typed
            case _:
                listed = (
                    [Listed("", read_money(clause["MONEY"].text))]
                    if "MONEY" in clause
                    else self._listed(clause)
                )
                if bare := next((name for name, stack in listed if stack is None), None):
                    raise MisreadError(
                        f"expected a name and a stack, as in “Ana $25”, but found {quoted(bare)}"
                    )
                deal.stacks += [(self._line, player) for player in listed]

    def _listed(self, clause: Clause) -> list[Listed]:
        listed = read_players(clause)
        for _, stack in listed:
            if stack:
                self._note(stack)
        return listed

    def _take_players(self, clause: Clause, header: Deal | None) -> None:
        listed = [Listed(self._table.know(name), stack) for name, stack in self._listed(clause)]
        names = [name for name, _ in listed]
        self._night.first_players = self._night.first_players or names
        if header:
            header.own_players = names
        else:
            self._table.seat(names)
        for transfer in self._table.take_stacks(listed):
            self._record_transfer(transfer)

    # Lines that cannot be read

    def _refuse(self, complaint: Complaint) -> None:
        message, topic, key = complaint
        if key == "Session":
            self.end_night()
            self._start_night("", Settings())
        deal = self._deal
        if key in _KEYS_FOR_ONE_HAND:
            doomed = self._in_header or self._next_deal
            doomed.dealer = (self._line, "") if key == "Dealer" else doomed.dealer
            doomed.fail(self._line, message)
        elif deal and topic is not Topic.MONEY and not (topic is Topic.SETTING and deal.has_begun):
            # Under a setting that could not be read, that is the cause to name.
            if not deal.settings.unread:
                deal.fail(self._line, message)
            elif topic is Topic.SETTING:
                deal.settings.unread[key] = self._line
        else:
            self._record(Unreadable(self._file, self._line, message))
            if topic is Topic.SETTING and key not in _KEYS_THAT_RULE_NOTHING:
                self._settings.unread[key] = self._line
            if topic is Topic.MONEY:
                self._rotation.stacks_are_lost = True


def _is_setting(clause: Clause) -> bool:
    return clause.kind in SETTINGS or clause.kind in _FOR_ONE_HAND or clause.kind == "players"


def _complaint(clause: Clause, message: str) -> Complaint:
    if _is_setting(clause) or "RAKE" in clause:
        return Complaint(message, Topic.SETTING, key_of(clause))
    return Complaint(message, Topic.MONEY if clause.kind in COMINGS_AND_GOINGS else Topic.PLAY)
