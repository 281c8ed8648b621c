"""What a table plays for: the limit, the forced bets and the house's cut."""

from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from floorcall.model.money import CENT, Amount, Currency, money_text


class Limit(StrEnum):
    FIXED = "fixed limit"
    SPREAD = "spread limit"
    POT = "pot limit"
    NONE = "no limit"
    POT_THEN_NONE = "pot limit, then no limit"


class Stakes(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Zero stands for a forced bet that the game does not have, or whose size is not stated."""

    limit: Limit | None
    """None where the record does not say; bet sizes then go unchecked."""
    low_bet: Amount = 0
    """The lower tier, the bottom of the spread, or a least bet other than the big blind."""
    high_bet: Amount = 0
    """The upper tier, or the top of the spread."""
    ante: Amount = 0
    big_blind_ante: Amount = 0
    """One ante that the big blind pays for the whole table."""
    small_blind: Amount = 0
    big_blind: Amount = 0
    button_blind: Amount = 0
    bring_in: Amount = 0
    bomb_pot: Amount = 0
    """What everyone puts in where the hand has no blinds and no first betting round."""
    cap: Amount = 0
    """The most that one player can put into a hand."""
    chip: Amount = CENT
    """The smallest chip, for rake and odd chips."""

    def text(self, currency: Currency) -> str:
        """``$5-$10 fixed limit`` or ``$1/$2 no limit``."""
        if self.high_bet:
            sizes = "-".join(money_text(bet, currency) for bet in (self.low_bet or self.chip, self.high_bet))
        elif blinds := [blind for blind in (self.small_blind, self.big_blind, self.button_blind) if blind]:
            sizes = "/".join(money_text(blind, currency) for blind in blinds)
        else:
            sizes = f"{money_text(self.ante, currency)} ante" if self.ante else ""
        return f"{sizes} {self.limit or ''}".strip() or "unstated stakes"


class RakeSchedule(Struct, frozen=True, kw_only=True):
    """The default is a game stated to be free of rake."""

    percent: Decimal = Decimal(0)
    cap: Amount | None = None
    caps_by_players: tuple[tuple[int, Amount], ...] = ()
    """(Fewest players dealt in, cap), ascending. The last pair that a hand reaches replaces ``cap``."""
    per_hand: Amount = 0
    no_flop_no_drop: bool = False
    per_half_hour: Amount = 0
    """Each player's time charge. It belongs to the session and never comes out of a pot."""

    def rake_on(self, pot: Amount, *, players: int, past_first_round: bool, chip: Amount) -> Amount:
        if self.no_flop_no_drop and not past_first_round:
            return 0
        rake = int(pot * self.percent / 100) // chip * chip
        cap = next((cap for fewest, cap in reversed(self.caps_by_players) if players >= fewest), self.cap)
        return min(pot, self.per_hand + (rake if cap is None else min(rake, cap)))

    def text(self, currency: Currency) -> str:
        parts = []
        if self.percent:
            cap = "" if self.cap is None else f" up to {money_text(self.cap, currency)}"
            parts.append(f"{self.percent.normalize():f}%{cap}")
        parts += [
            f"{money_text(cap, currency)} with {fewest}+ players" for fewest, cap in self.caps_by_players
        ]
        if self.per_hand:
            parts.append(f"{money_text(self.per_hand, currency)} per hand")
        if self.per_half_hour:
            parts.append(f"{money_text(self.per_half_hour, currency)} per half hour")
        if parts and self.no_flop_no_drop:
            parts.append("no flop no drop")
        return ", ".join(parts) or "none"
