"""What users enter. It is kept apart from the tables, so it survives a re-import and a rebuild."""

from msgspec import Struct, field

from floorcall.model.money import Amount, Currency

LEDGER_PREFIX = "ledger of "
"""Before a session's key, for its ledger's own chip value: a ledger may count in another unit."""


class ChipValue(Struct, frozen=True):
    """So many ``chips`` are worth ``amount``. A ratio keeps 1,500 chips for $20 exact."""

    amount: Amount
    currency: Currency
    chips: int = 1


class Decision(Struct, frozen=True):
    """What the table made of a ruling. Only an accepted ruling moves money."""

    accepted: bool
    note: str = ""


class UserData(Struct, frozen=True, kw_only=True):
    people: dict[str, str] = field(default_factory=dict)
    """The person behind an account or alias key. Merges, renames and splits are all entries here."""
    chip_values: dict[str, ChipValue] = field(default_factory=dict)
    """By the key of a session's part."""
    decisions: dict[str, Decision] = field(default_factory=dict)
    """By hand id."""
