"""What each player won or lost in a session, and whether its money adds up.

A result comes from buy-ins and cash-outs where they are recorded, and otherwise from the hands. Where both
exist they are compared, never added.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from floorcall.analytics.people.identities import folded
from floorcall.analytics.sessions.catalog import Session, Sessions
from floorcall.analytics.sessions.chips import round_together, smallest_coin, worth_of
from floorcall.analytics.settling.accounts import Account, Books, read_books
from floorcall.analytics.settling.hand_totals import Play, Sitting, read_play
from floorcall.model.money import CENT, SIGNS, Amount, Currency

_HALF_HOUR = timedelta(minutes=30)


class Result(Struct, frozen=True, kw_only=True):
    """One player's night."""

    player: str
    hands: int
    buy_in: Amount | None
    cash_out: Amount | None
    """Chips still on the table included. Where the result is from the hands, it is what they leave."""
    net: Amount
    """As paid at the table."""
    from_books: bool
    """From buy-ins and cash-outs, or a written result, rather than from the hands."""
    time_charge: Amount = 0
    owed: Amount = 0
    """What accepted rulings move."""
    to_pay_house: Amount = 0
    """The time charge, unless it has already come out of the stack."""

    @property
    def balance(self) -> Amount:
        """What the player should receive, or if negative pay."""
        return self.net + self.owed - self.to_pay_house


class Night(Struct, frozen=True, kw_only=True):
    """A session's money, in its currency and after any chip value."""

    session: Session
    results: tuple[Result, ...]
    """The biggest winner first."""
    house: Amount
    """The rake and time charges that the house should receive."""
    carried: Amount
    """A pot that nobody had won by the end."""
    time_charged: bool = False
    """Whether the session's time charge could be worked out, and is in ``house``."""
    play: Play
    """With ``books``, the evidence: both count chips, whatever a chip is worth."""
    books: Books

    @property
    def currency(self) -> Currency:
        return self.session.currency

    @property
    def gap(self) -> Amount:
        """Positive where more was won than lost, negative where money is missing."""
        return sum(result.balance for result in self.results) + self.house + self.carried

    def time_spent(self, player: str) -> timedelta | None:
        """From the player's first record to the last. None where the night has no times of day."""
        seen = [self.play.sittings.get(player), self.books.accounts.get(player)]
        times: list[datetime] = [time for one in seen if one for time in (one.first, one.last) if time]
        return max(times) - min(times) if times and self.session.length else None


def nights(sessions: Sessions, names: Iterable[str]) -> list[Night]:
    """The money of these sessions, in the order given."""
    names = list(names)
    play, books = read_play(sessions, names), read_books(sessions, names)
    return [_in_money(_night(sessions.by_name[name], play[name], books[name])) for name in names]


def _night(session: Session, play: Play, books: Books) -> Night:
    books = books.without_unopened(play.sittings)
    house = play.house if books.rake is None else books.rake
    shortfall = -sum(account.net for account in books.accounts.values()) - house
    complete = _books_are_complete(play, books, shortfall)
    results = [
        _result(player, play.sittings.get(player), books.accounts.get(player), complete)
        for player in {*play.sittings, *books.accounts}
    ]
    results = [replace(result, owed=play.owed.get(result.player, 0)) for result in results]
    night = Night(
        session=session,
        results=tuple(
            sorted(results, key=lambda result: (-result.net, folded(result.player), result.player))
        ),
        house=house + play.owed_to_house,
        carried=max(0, play.rides + (0 if complete and not shortfall else play.carried)),
        play=play,
        books=books,
    )
    return _with_time_charges(night)


def _books_are_complete(play: Play, books: Books, shortfall: Amount) -> bool:
    """Whether a player with no cash-out went broke, rather than played on. Few hosts write down a zero."""
    if not books.has_results:
        return False
    if books.stand_alone or not play.sittings:
        return True
    if not play.sittings.keys() <= books.accounts.keys():
        return False
    unclosed = {player: account for player, account in books.accounts.items() if not account.closed}
    left_by_hands = sum(
        (play.sittings[player].net if player in play.sittings else 0) - account.net
        for player, account in unclosed.items()
    )
    adds_up_better = abs(shortfall) < abs(shortfall - play.carried - left_by_hands)
    return adds_up_better and (shortfall in (0, play.carried) or 2 * len(unclosed) < len(books.accounts))


def _result(player: str, sitting: Sitting | None, account: Account | None, complete: bool) -> Result:
    hands, hands_net = (sitting.hands, sitting.net) if sitting else (0, 0)
    if account is None:
        net = 0 if complete else hands_net
        return Result(player=player, hands=hands, buy_in=None, cash_out=None, net=net, from_books=complete)
    from_books = complete or account.closed
    net = account.net if from_books else hands_net
    buy_in = account.buy_in
    cash_out = buy_in + net if buy_in is not None and (from_books or sitting) and buy_in + net >= 0 else None
    return Result(
        player=player, hands=hands, buy_in=buy_in, cash_out=cash_out, net=net, from_books=from_books
    )


def _with_time_charges(night: Night) -> Night:
    rate = night.session.time_charge
    if not rate:
        return night
    charges = [rate * _half_hours(night, result.player) for result in night.results]
    missing = -night.gap
    from_stacks = missing > 0 and missing % rate == 0 and all(result.from_books for result in night.results)
    if from_stacks and missing != sum(charges):
        # The cash-outs prove the total, but not who paid it.
        return replace(night, house=night.house + missing, time_charged=True)
    results = tuple(
        replace(result, time_charge=charge, to_pay_house=0 if from_stacks else charge)
        for result, charge in zip(night.results, charges, strict=True)
    )
    return replace(night, results=results, house=night.house + sum(charges), time_charged=any(charges))


def _half_hours(night: Night, player: str) -> int:
    """Each half hour begun counts."""
    spent = night.time_spent(player)
    return 0 if spent is None else max(1, ceil(spent / _HALF_HOUR))


def _in_money(night: Night) -> Night:
    """Applies the chip value, and rounds to coins that exist without making or losing one."""
    value = night.session.chip_value
    if not value and night.currency not in SIGNS:
        return night
    worth, coin = (worth_of(value), smallest_coin(value.currency)) if value else (Fraction(1), CENT)

    def alone(amount: Amount) -> Amount:
        return round(amount * worth / coin) * coin

    at_table = [result.net for result in night.results]
    owed = [result.owed for result in night.results]
    charged = [result.to_pay_house for result in night.results]
    rides = min(night.play.rides, night.carried)
    rake = night.house + sum(owed) + rides - sum(charged)
    as_paid = (*at_table, rake, night.carried - rides)
    *at_table, rake, carried = round_together([amount * worth for amount in as_paid], coin)
    *owed, rides = round_together([amount * worth for amount in (*owed, rides)], coin)
    charged = list(map(alone, charged))
    results = []
    for result, net, moved, charge in zip(night.results, at_table, owed, charged, strict=True):
        buy_in = None if result.buy_in is None else alone(result.buy_in)
        cash_out = None if buy_in is None or result.cash_out is None else max(0, buy_in + net)
        results.append(
            replace(
                result,
                buy_in=buy_in,
                cash_out=cash_out,
                net=net,
                owed=moved,
                time_charge=alone(result.time_charge),
                to_pay_house=charge,
            )
        )
    house = rake - sum(owed) - rides + sum(charged)
    return replace(night, results=tuple(results), house=house, carried=carried + rides)
