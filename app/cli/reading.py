"""Options for the commands that read files, and what those commands say about the files."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from floorcall.cli.output import messages, plain
from floorcall.grammar.decoding import decode, known_encoding
from floorcall.grammar.limits import RULES_FILE
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.model.money import CHIPS, CURRENCY_OF_SIGN, PLAY_MONEY, TOURNAMENT_CHIPS
from floorcall.model.text import counted, listed, printable

if TYPE_CHECKING:
    from floorcall.grammar.source import ReadOptions
    from floorcall.importing.files import Notice

_PANEL = "How to read the files"
_MOST_NOTICES_SHOWN = 20

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="TEXT",
        help='House rules, such as "no check-raise, max 3 raises", or a .toml file of them.',
        rich_help_panel=_PANEL,
    ),
]
HeroOption = Annotated[
    str | None,
    typer.Option(
        "--hero", metavar="NAME", help="Whose hole cards a Poker Now log shows.", rich_help_panel=_PANEL
    ),
]
CurrencyOption = Annotated[
    str | None,
    typer.Option(
        "--currency",
        metavar="CODE",
        help="The currency of files that name none, such as USD.",
        rich_help_panel=_PANEL,
    ),
]
DateOption = Annotated[
    str | None,
    typer.Option(
        "--date", metavar="YYYY-MM-DD", help="The date of a sheet that has none.", rich_help_panel=_PANEL
    ),
]
DayFirstOption = Annotated[
    bool | None,
    typer.Option(
        "--day-first/--month-first",
        help="Whether 3/4/2026 is in April or in March.",
        show_default=False,
        rich_help_panel=_PANEL,
    ),
]
DecimalCommaOption = Annotated[
    bool | None,
    typer.Option(
        "--decimal-comma/--decimal-point",
        help="Which mark stands before a sheet's cents.",
        show_default=False,
        rich_help_panel=_PANEL,
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The character set, such as cp1251, if names come out wrong.",
        rich_help_panel=_PANEL,
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", min=1, max=64, help="The most processes to use. Default: one per core."
    ),
]


def read_options(
    *,
    hero: str | None = None,
    currency: str | None = None,
    date: str | None = None,
    day_first: bool | None = None,
    decimal_comma: bool | None = None,
    encoding: str | None = None,
) -> "ReadOptions":
    from floorcall.grammar.source import ReadOptions

    return ReadOptions(
        hero=printable(hero) if hero else None,
        currency=_currency(currency) if currency else None,
        date=_iso_date(date) if date else None,
        day_first=day_first,
        decimal_comma=decimal_comma,
        encoding=known_encoding(encoding) if encoding else None,
    )


def rule_changes(given: str | None) -> RuleChanges:
    """From phrases, or from the TOML file that ``given`` names."""
    if not given or not given.strip():
        return {}
    from floorcall.grammar.notation import parse_house_rules, parse_rules_toml

    if not given.lower().endswith(".toml"):
        return parse_house_rules(given)
    try:
        with Path(given).open("rb") as stream:
            data = stream.read(RULES_FILE.most + 1)
        if len(data) > RULES_FILE.most:
            raise FloorcallError(RULES_FILE.refusal)
        return parse_rules_toml(decode(data).text)
    except OSError as error:
        raise FloorcallError(f"cannot read the house rules in {given}: {error.strerror}") from None
    except FloorcallError as error:
        raise FloorcallError(f"{given}: {error}") from None


def print_notices(notices: Iterable["Notice"]) -> None:
    strays = 0
    for notice in notices:
        strays += notice.passed_over
        if not notice.passed_over or strays <= _MOST_NOTICES_SHOWN:
            label = plain("passed over", "dim") if notice.passed_over else plain("note", "bold yellow")
            messages.print(label + plain(f": {notice.file}: {notice.message}"), soft_wrap=True)
    if strays > _MOST_NOTICES_SHOWN:
        messages.print(plain(f"passed over {strays - _MOST_NOTICES_SHOWN:,} more files", "dim"))


def contents(hands: int, movements: int) -> str:
    """``40 hands and 12 money lines``, or nothing."""
    return listed(
        counted(count, noun) for count, noun in ((hands, "hand"), (movements, "money line")) if count
    )


def _currency(given: str) -> str:
    name = given.strip()
    if name.lower() in (CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS):
        return name.lower()
    code = CURRENCY_OF_SIGN.get(name, name.upper())
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise FloorcallError(f"--currency takes a three-letter code such as USD or EUR, not “{given}”")
    return code


def _iso_date(given: str) -> str:
    try:
        return datetime.date.fromisoformat(given.strip()).isoformat()
    except ValueError:
        raise FloorcallError(f"--date takes year, month and day, as in 2026-03-06, not “{given}”") from None
