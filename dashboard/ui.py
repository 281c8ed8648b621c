"""What every page is built from.

Streamlit reads its labels and messages as Markdown, so users' text never goes into one. It goes through
``show``, which escapes it, or into a select box or a code block, which leave it alone.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Any, Literal

import polars as pl
import streamlit as st
from markupsafe import Markup

from floorcall.analytics.settling.text import session_heading
from floorcall.analytics.stats.intervals import FEWEST_HANDS
from floorcall.dashboard import url
from floorcall.dashboard.state import View
from floorcall.model.errors import FloorcallError
from floorcall.model.games import GAMES
from floorcall.model.money import Amount, to_amount, to_decimal
from floorcall.model.text import printable
from floorcall.reports import markup
from floorcall.reports.markup import Column, Row

PAGE_SIZE = 15
_NEWS = "news"


def show(*parts: str) -> None:
    """Markup is drawn, and a plain string appears exactly as written."""
    if drawn := markup.joined(parts):
        st.html(printable(f'<div class="drawn">{drawn}</div>'))


def title(text: str, detail: str = "") -> None:
    show(Markup('<h1>{}</h1><p class="faint">{}</p>').format(text, detail))


def heading(text: str, tip: str = "") -> None:
    show(Markup("<h2>{}</h2>").format(markup.explained(text, tip)))


def aside(text: str) -> None:
    if text:
        show(Markup('<p class="aside">{}</p>').format(text))


def notice(text: str, tone: str = "note") -> None:
    show(markup.notice(text, tone))


def sentence(text: str) -> str:
    """An error's message, which is written to follow "error:"."""
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except FloorcallError as error:
        notice(sentence(str(error)), "violation")


@contextmanager
def card(
    name: str, tip: str = "", *, titled: bool = True, height: Literal["stretch", "content"] = "stretch"
) -> Iterator[None]:
    with st.container(border=True, height=height, key=f"card-{name}"):
        if titled:
            heading(name, tip)
        yield


def redraw_with(*news: str) -> None:
    """After a change to the store: draws the page afresh, with this at the top."""
    st.session_state[_NEWS] = news
    st.rerun()


def show_news() -> None:
    with st.container(key="news"):
        show(*st.session_state.pop(_NEWS, ()))


def download(label: str, make: Callable[[], str], file_name: str, tip: str | None = None) -> None:
    """The file is made only once it is asked for."""
    st.download_button(label, make, file_name, help=tip, icon=":material/download:", on_click="ignore")


def amount_input(label: str, name: str, placeholder: str) -> Amount | None:
    """To the cent, and kept in the address as ``name``."""
    amount = url.parsed(name, lambda text: abs(to_amount(f"{float(text):.2f}")))
    shown = None if amount is None else float(to_decimal(amount))
    st.number_input(label, 0.0, value=None, step=0.25, placeholder=placeholder, **url.bound(name, shown))
    return amount


def page_offset(name: str, total: int, size: int = PAGE_SIZE) -> int:
    """``name`` is the page number's name in the address, and ends in ``page``."""
    return (min(max(url.parsed(name, int) or 1, 1), max(ceil(total / size), 1)) - 1) * size


def pager(name: str, total: int, size: int = PAGE_SIZE) -> None:
    if total > size:
        offset = page_offset(name, total, size)
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
            st.caption(f"{offset + 1:,}–{min(offset + size, total):,} of {total:,}", width="content")
            st.pagination(ceil(total / size), max_visible_pages=5, **url.bound(name, offset // size + 1))


def paged_table(
    name: str, rows: pl.DataFrame | Sequence[Any], columns: Sequence[Column], size: int = PAGE_SIZE
) -> None:
    offset = page_offset(name, len(rows), size)
    shown = rows[offset : offset + size]
    show(markup.table(shown.to_dicts() if isinstance(shown, pl.DataFrame) else shown, columns))
    pager(name, len(rows), size)


def namer(view: View) -> Callable[[str], Markup]:
    """Draws a name in its colour, as a link to the player's page."""

    def named(name: str) -> Markup:
        drawn = markup.player(name, view.colour(name))
        return (
            markup.link(drawn, url.address("player", name=name))
            if name in view.dataset.identities.people
            else drawn
        )

    return named


def player_column(view: View, heading: str = "Player", name: str = "player") -> Column:
    named = namer(view)
    return Column(heading, lambda row: named(row[name]), kind="words")


def win_rate(row: Row) -> str:
    """Blank where so few hands would make it absurd."""
    return markup.number(row["bb_per_100"], "{:+,.1f}") if row["hands"] >= FEWEST_HANDS else ""


def session_title(view: View, name: str) -> str:
    return session_heading(view.sessions.by_name[name])


def session_labels(view: View, names: Sequence[str]) -> dict[str, str]:
    """For a select box, in which no two may read alike."""
    titles = {name: session_title(view, name) for name in names}
    uses = Counter(titles.values())
    return {name: f"{text} ({name})" if uses[text] > 1 else text for name, text in titles.items()}


def game_title(key: str) -> str:
    return GAMES[key].title if key in GAMES else key
