"""Invented nights, and a store to settle them in."""

import csv
import io
from datetime import datetime, timedelta

from floorcall.analytics.settling.reconciling import nights
from floorcall.analytics.settling.remarks import remarks
from floorcall.analytics.settling.settlement import settle
from floorcall.model.money import decimal_text
from floorcall.store.people.identities import Identities
from floorcall.store.sessions import Sessions
from support.stores import Desk

EVENING = datetime(2026, 3, 6, 20)


class Club(Desk):
    def keep(self, **files):
        for name, text in files.items():
            assert self.add(f"{name}.txt", text).unreadable == []
        return self

    def sessions(self):
        return Sessions(self.store.snapshot())

    def identities(self):
        return Identities(self.store.snapshot())

    def people(self):
        return list(self.identities().people)

    def night(self):
        sessions = self.sessions()
        [night] = nights(sessions, sessions.by_name)
        return night

    def results(self):
        return {result.player: decimal_text(result.net) for result in self.night().results}

    def remarks(self):
        return remarks(self.sessions(), self.night())

    def warnings(self):
        return [remark.message for remark in self.remarks() if remark.rule == "ledger-mismatch"]

    def settle(self, **options):
        sessions = self.sessions()
        return settle(sessions, sessions.by_name, **options)

    def payments(self, **options):
        return [
            f"{paid.payer} > {paid.payee} {decimal_text(paid.amount)} {pool.currency}"
            for pool in self.settle(**options).pools
            for paid in pool.payments
        ]


def results_night(date="2026-03-06", sign="$", **cash_outs):
    """Everyone buys in for 100. None is a player with no cash-out line."""
    lines = [f"{name} buys in for {sign}100" for name in cash_outs]
    lines += [f"{name} cashes out {sign}{amount}" for name, amount in cash_outs.items() if amount is not None]
    return "\n".join([f"Date: {date}", *lines, ""])


def player(text):
    """``Ana`` has the id ``Ana_______``, and ``Ana@x`` the id ``x_________``."""
    nickname, _, room_id = text.partition("@")
    return nickname, (room_id or nickname).ljust(10, "_")


def poker_now_log(*hands, start=EVENING, first=1, cents=False):
    """Each hand is ``"Ana Bo"``: Ana folds a small blind of 10 to Bo. They are ten minutes apart.

    ``cents`` may be the number of the hand from which the game is shown in cents.
    """
    stacks, rows = {}, []
    for number, hand in enumerate(hands, first):
        loser, winner = ('"{} @ {}"'.format(*player(text)) for text in hand.split())
        small, big, *held = (
            f"{chips / 100:.2f}" if cents and number >= cents else str(chips)
            for chips in (10, 20, stacks.setdefault(loser, 500), stacks.setdefault(winner, 500))
        )
        entries = [
            f"-- starting hand #{number} (id: {start:%y%m%d%H}{number:04})  "
            f"(No Limit Texas Hold'em) (dealer: {loser}) --",
            f"Player stacks: #1 {loser} ({held[0]}) | #2 {winner} ({held[1]})",
            f"{loser} posts a small blind of {small}",
            f"{winner} posts a big blind of {big}",
            f"{loser} folds",
            f"Uncalled bet of {small} returned to {winner}",
            f"{winner} collected {big} from pot",
            f"-- ending hand #{number} --",
        ]
        stacks[loser] -= 10
        stacks[winner] += 10
        time = start + timedelta(minutes=10 * (number - 1))
        order = int((time - datetime(1970, 1, 1)).total_seconds()) * 100_000
        rows += [(entry, _stamp(time), order + index) for index, entry in enumerate(entries)]
    return _csv([("entry", "at", "order"), *reversed(rows)])


def poker_now_ledger(*stays, start=EVENING):
    """Each stay is (player, buy-in, chips at the end, minute of sitting down, minute of leaving or None)."""
    rows = [
        [
            "player_nickname",
            "player_id",
            "session_start_at",
            "session_end_at",
            "buy_in",
            "buy_out",
            "stack",
            "net",
        ]
    ]
    for text, buy_in, chips, sat, left in stays:
        since, until = (None if at is None else _stamp(start + timedelta(minutes=at)) for at in (sat, left))
        ending = ("", chips) if left is None else (chips, 0)
        rows.append((*player(text), since, until, buy_in, *ending, chips - buy_in))
    return _csv(rows)


def seated(**stacks):
    """Stays of those who bought in for 500 at the start and are still there."""
    return [(name, 500, chips, 0, None) for name, chips in stacks.items()]


def _stamp(time):
    return f"{time.isoformat(timespec='milliseconds')}Z"


def _csv(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
