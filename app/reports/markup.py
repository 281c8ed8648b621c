"""Names, money, cards, tiles and tables as HTML, for the dashboard and the session page; see markup.css.

Everything here returns Markup and escapes any plain string that it is given, so users' text stays text.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from markupsafe import Markup

from floorcall.model.cards import JOKER, SUIT_SIGNS, UNSEEN, card_text
from floorcall.model.money import Amount, Currency, is_real_money, money_text, to_cent

Row: TypeAlias = Mapping[str, Any]


class Column(NamedTuple):
    heading: str
    cell: Callable[[Any], str]
    tip: str = ""
    kind: str = "number"
    """CSS classes: ``number`` or ``words``, and ``wide`` for a column that a phone leaves out."""


class Tile(NamedTuple):
    label: str
    value: str
    detail: str = ""
    tip: str = ""


def joined(parts: Iterable[str], separator: str = "") -> Markup:
    return Markup.escape(separator).join(part for part in parts if part)


def player(name: str, colour: str) -> Markup:
    return Markup('<span class="player" style="--colour:{}"><bdi>{}</bdi></span>').format(colour, name)


def link(content: str, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, content)


def toned(content: str, tone: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format(tone, content)


def small(text: str) -> Markup:
    return Markup("<small>{}</small>").format(text)


def with_detail(content: str, detail: str) -> Markup:
    """The detail goes on a fainter line below."""
    return Markup('{}<small class="detail">{}</small>').format(content, detail)


def badge(text: str, tone: str = "") -> Markup:
    return toned(text, f"badge {tone}")


def explained(label: str, tip: str) -> Markup:
    if not tip:
        return Markup.escape(label)
    return Markup('<span tabindex="0" data-tip="{}">{}</span>').format(tip, label)


def money(amount: Amount | None, currency: Currency, *, signed: bool = False) -> Markup:
    if amount is None:
        return Markup()
    unit = "" if is_real_money(currency) else Markup(" <small>chips</small>")
    return joined([money_text(to_cent(amount), currency, signed=signed), unit])


def result(amount: Amount | None, currency: Currency) -> Markup:
    """Signed, and green or red."""
    if amount is None:
        return Markup()
    return toned(money(amount, currency, signed=True), "gain" if amount > 0 else "loss" if amount < 0 else "")


def number(value: float | None, pattern: str = "{:,}") -> str:
    return "" if value is None else pattern.format(value)


def cards(held: Iterable[str]) -> Markup:
    return Markup('<span class="cards">{}</span>').format(joined(map(_card, held)))


def _card(card: str) -> Markup:
    if card == UNSEEN:
        return Markup('<span class="card back" role="img" aria-label="unseen card"></span>')
    rank, sign = ("Jk", "★") if card == JOKER else (card[0].replace("T", "10"), SUIT_SIGNS.get(card[1], ""))
    # The selector keeps a phone from drawing the suit as an emoji.
    return Markup('<span class="card {}" role="img" aria-label="{}"><b>{}</b><i>{}</i></span>').format(
        "red" if card[1] in "dh" else "", card_text(card), rank, sign and f"{sign}\N{VARIATION SELECTOR-15}"
    )


def tiles(figures: Iterable[Tile | None]) -> Markup:
    tile = Markup(
        '<div class="tile"><div class="label">{}</div><div class="value">{}</div><small>{}</small></div>'
    )
    drawn = (tile.format(explained(one.label, one.tip), one.value, one.detail) for one in figures if one)
    return Markup('<div class="tiles">{}</div>').format(joined(drawn))


def table(rows: Iterable[Any], columns: Sequence[Column]) -> Markup:
    """A column with nothing in it is left out."""
    lines = [[column.cell(row) for column in columns] for row in rows]
    filled = [(place, column) for place, column in enumerate(columns) if any(line[place] for line in lines)]
    heading, cell = Markup('<th class="{}">{}</th>'), Markup('<td class="{}">{}</td>')
    head = joined(heading.format(column.kind, explained(column.heading, column.tip)) for _, column in filled)
    body = joined(
        Markup("<tr>{}</tr>").format(
            joined(cell.format(column.kind, line[place]) for place, column in filled)
        )
        for line in lines
    )
    frame = Markup('<div class="rows"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>')
    return frame.format(head, body)


def notice(text: str, tone: str = "note") -> Markup:
    """``tone`` is a severity, or ``legal`` for good news."""
    return Markup('<div class="notice {}"><p>{}</p></div>').format(tone, text)


def money_column(heading: str, name: str, tip: str = "", kind: str = "number") -> Column:
    """For a query's rows, which name their currency. Zero is left blank."""
    return Column(heading, lambda row: money(row[name] or None, row["currency"]), tip, kind)


def result_column(heading: str, name: str, tip: str = "", kind: str = "number") -> Column:
    return Column(heading, lambda row: result(row[name], row["currency"]), tip, kind)


def number_column(
    heading: str, name: str, pattern: str = "{:,}", tip: str = "", kind: str = "number"
) -> Column:
    return Column(heading, lambda row: number(row[name] or None, pattern), tip, kind)
