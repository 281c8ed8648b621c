"""What a host should know before paying out a night: where its money does not add up, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from pathlib import PureWindowsPath

import polars as pl
from msgspec import Struct

from floorcall.analytics.sessions.catalog import Sessions
from floorcall.analytics.sessions.chips import amount_text, smallest_coin, worth_of
from floorcall.analytics.sessions.parts import hand_number
from floorcall.analytics.settling.hand_totals import hand_by_hand
from floorcall.analytics.settling.results import Night
from floorcall.analytics.store import Snapshot
from floorcall.model.findings import Rule
from floorcall.model.money import CHIPS, Amount, money_text
from floorcall.model.text import counted, listed

_CLOCK_SLACK = timedelta(minutes=5)
_MOST_NAMED = 6
_LEVELS_OF_A_TOURNAMENT = 3


class Remark(Struct, frozen=True):
    session: str
    message: str
    rule: Rule | None = None
    """``ledger-mismatch`` for a warning; None for a note."""


def remarks(sessions: Sessions, night: Night) -> list[Remark]:
    """The night's warnings, then its notes."""
    name = night.session.name
    warnings = filter(None, (_gap(night), _disagreement(sessions, night)))
    return [
        *(Remark(name, message, Rule.LEDGER_MISMATCH) for message in warnings),
        *(
            Remark(name, message)
            for message in (*_wrong_merges(night), *_unread(sessions, night), *_notes(night))
        ),
    ]


def differences(night: Night) -> dict[str, Amount]:
    """How much more the books give each player than the hands do, before any chip value."""
    if not night.play.sittings:
        return {}
    by_books = {player: account.net for player, account in night.books.accounts.items()}
    by_hands = {player: sitting.net for player, sitting in night.play.sittings.items()}
    compared = (result.player for result in night.results if result.from_books)
    gaps = {player: by_books.get(player, 0) - by_hands.get(player, 0) for player in compared}
    if night.session.time_charge and all(
        gap <= 0 and gap % night.session.time_charge == 0 for gap in gaps.values()
    ):
        return {}  # Time charges taken from the stacks show in no hand.
    value = night.session.chip_value
    # Results written in money were rounded to the coin.
    least = smallest_coin(value.currency) / worth_of(value) if value and not night.books.is_ledger else 1
    return {player: gap for player, gap in gaps.items() if abs(gap) >= least}


def _gap(night: Night) -> str | None:
    if not night.gap:
        return None
    size = amount_text(abs(night.gap), night.currency)
    fault = f"{size} more was won than lost" if night.gap > 0 else f"{size} more was lost than won"
    message = f"The money does not add up: {fault}."
    if night.gap < 0 and (broke := _taken_as_broke(night)):
        return f"{message} No cash-out is recorded for {_some(broke)}."
    if night.gap < 0 and night.books.still_seated:
        return f"{message} A ledger taken during a hand leaves out the pot: download it again."
    unfixed = [dispute for dispute in night.play.disputes if not dispute.accepted]
    mispaid = [f"#{d.number}" for d in unfixed if d.mispaid]
    if mispaid and not night.books.has_results:
        return f"{message} The payout differs from the pot in hand {_some(mispaid)}."
    if night.books.has_results:
        unwritten = "a buy-in" if night.gap > 0 else "a cash-out or rake"
        return f"{message} Look for a miscounted stack, or {unwritten} that was not written down."
    return message


def _disagreement(sessions: Sessions, night: Night) -> str | None:
    gaps = differences(night)
    if not gaps:
        return None
    books = "ledger" if night.books.is_ledger else "cash-outs"
    largest_first = sorted(gaps, key=lambda player: -abs(gaps[player]))
    amounts = [f"{player} {_chips_text(night, gaps[player], signed=True)}" for player in largest_first]
    hands = hand_by_hand(sessions, night.session.name, in_money=False)
    cause = (
        _taken_early(night, hands) or _missing_hands(night, hands) or "Nothing in the records explains it."
    )
    return (
        f"Results follow the {books}, which the hands do not bear out: a difference of {_some(amounts)}. "
        f"{cause}"
    )


def _taken_early(night: Night, hands: pl.DataFrame) -> str | None:
    """Winds the hands back, looking for the moment at which a ledger was right."""
    if not night.books.still_seated:
        return None
    gaps = Counter(differences(night))
    for later, hand in enumerate(reversed(hands.partition_by("hand"))):
        if max(gaps.values()) <= 0:
            when = "during the hand after" if any(gaps.values()) else "after hand"
            rest = (
                f", and the log goes on for {counted(later, 'more hand')}: import a newer ledger"
                if later
                else ""
            )
            return f"The ledger was taken {when} #{hand['number'][0]}{rest}."
        for player, net in hand.select("player", "net").iter_rows():
            gaps[player] += net
    return None


def _missing_hands(night: Night, hands: pl.DataFrame) -> str | None:
    books, causes = night.books, []
    last = hands.row(-1, named=True)
    numbers = hands.select(hand_number().unique(maintain_order=True)).to_series()
    if night.session.begins_at:
        causes.append(f"the hands begin at #{night.session.begins_at}")
    if night.play.breaks or (night.session.parts[0].marked_out and (numbers.diff() > 1).any()):
        causes.append("hands are missing or unreadable in between")
    if books.is_ledger and books.end and last["time"] and books.end > last["time"] + _CLOCK_SLACK:
        causes.append(f"the ledger goes on after the last hand, #{last['number']}")
    elif night.play.undecided:
        causes.append(f"{counted(night.play.undecided, 'hand')} broke off unfinished")
    if causes:
        return f"Not every hand is recorded: {'; '.join(causes)}."
    if books.still_seated:
        return f"Play may have gone on after the last hand, #{last['number']}."
    if _as_remedied(night, differences(night)):
        return "The cash-outs already include the rulings' remedies, so do not accept those as well."
    return None if books.is_ledger else "A hand or a rebuy may not have been written down."


def _as_remedied(night: Night, gaps: Mapping[str, Amount]) -> bool:
    owed: Counter[str] = Counter()
    for dispute in night.play.disputes:
        owed.update(dispute.owed)
    return gaps == {player: amount for player, amount in owed.items() if amount}


def _wrong_merges(night: Night) -> Iterator[str]:
    """A merge that was allowed can be disproved by hands that arrive later."""
    for player in sorted(player for player, sitting in night.play.sittings.items() if sitting.sat_twice):
        yield f"{player} had two seats in one hand, and so is two people: see `floorcall players split`."


def _unread(sessions: Sessions, night: Night) -> Iterator[str]:
    """A file may hold many nights. An unreadable place counts against those on either side of it."""
    stored = sessions.tables.unreadable if isinstance(sessions.tables, Snapshot) else []
    places = []
    for file in night.session.files:
        if lines := [place.line for place in stored if place.file == file]:
            in_file = (sessions.tables.table(name).filter(file=file) for name in ("hands", "movements"))
            records = (
                pl.concat(sessions.labelled(rows).select("line", "session") for rows in in_file)
                .sort("line")
                .collect()
            )
            for line, after in zip(lines, records["line"].search_sorted(pl.Series(lines)), strict=True):
                if night.session.name in records["session"][max(0, after - 1) : after + 1]:
                    places.append(f"line {line} of {PureWindowsPath(file).name}")
    if places:
        yield f"The results leave out what could not be read: {_some(places)}."


def _notes(night: Night) -> Iterator[str]:
    session, books = night.session, night.books
    if night.carried:
        yield f"A pot of {amount_text(night.carried, night.currency)} was still carried at the end."
    if undecided := [dispute for dispute in night.play.disputes if dispute.accepted is None]:
        hands = _some([f"#{dispute.number}" for dispute in undecided])
        yield f"{counted(len(undecided), 'ruling')} would move money if accepted: hand {hands}."
    if night.gap >= 0 and (broke := _taken_as_broke(night)):
        yield f"With no cash-out recorded, {_some(broke)} left with nothing."
    if books.unopened:
        yield f"No buy-in is recorded for {_some(list(books.unopened))}, so their hands count instead."
    if books.accounts and not books.has_results and not session.hands:
        yield "There are only buy-ins so far, so nobody has a result."
    if not all(result.from_books for result in night.results):
        yield from _left_out(night)
    if session.time_charge and not night.time_charged:
        yield (
            "The time charge is left out, since the night's length is unknown: "
            "give “Date:” with a time at its start, and again before the last hand or the cash-outs."
        )
    if books.is_ledger and not session.hands and not session.chip_value:
        yield "A ledger counts cents in a game played in cents, and alone it does not say which this was."
    if night.play.blind_levels >= _LEVELS_OF_A_TOURNAMENT and session.currency == CHIPS:
        yield (
            "The blinds kept rising. If this was a tournament, its chips are not money: "
            "settle the buy-ins and prizes instead."
        )
    if books.added_up:
        files = _some([PureWindowsPath(file).name for file in books.added_up])
        yield f"The results in {files} are added up. If one corrects another, remove the other."
    if books.superseded:
        yield f"Results are from {books.file}, rather than {_some(list(books.superseded))}."


def _left_out(night: Night) -> Iterator[str]:
    if first := night.session.begins_at:
        yield f"The hands begin at #{first}, and the results leave out those before it."
    if night.play.breaks:
        yield "The results leave out hands that are missing in between."
    if night.play.undecided:
        yield f"The results leave out {counted(night.play.undecided, 'unfinished hand')}."


def _taken_as_broke(night: Night) -> list[str]:
    accounts = night.books.accounts
    return [
        r.player
        for r in night.results
        if r.from_books and r.player in accounts and not accounts[r.player].closed
    ]


def _chips_text(night: Night, chips: Amount, *, signed: bool) -> str:
    if value := night.session.chip_value:
        coin = smallest_coin(value.currency)
        chips = round(chips * worth_of(value) / coin) * coin
    return money_text(chips, night.currency, signed=signed)


def _some(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"])
