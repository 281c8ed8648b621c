"""The filters in the address, and the controls that change them."""

from datetime import date

import streamlit as st

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import Filters
from floorcall.analytics.navigation import sessions_under
from floorcall.dashboard import ui, url
from floorcall.dashboard.labels import game_title
from floorcall.dashboard.state import View
from floorcall.model.text import counted, listed
from floorcall.reports import markup

_MOST_NAMED = 4
_LISTS = {"player": "Players", "game": "Games", "stakes": "Stakes", "source": "Sources"}


def header(view: View, title: str, *, one_currency: bool = True, about: str | None = None) -> Filters:
    """Draws the page's title beside the filters. Figures never mix currencies, so most pages take one.

    On a page ``about`` one player, it defaults to one in which they played.
    """
    currencies = view.dataset.currencies
    filters = Filters(
        players=tuple(_chosen(view, "player")),
        since=url.parsed("since", date.fromisoformat),
        until=url.parsed("until", date.fromisoformat),
        games=tuple(_chosen(view, "game")),
        stakes=tuple(_chosen(view, "stakes")),
        sources=tuple(_chosen(view, "source")),
        currency=url.one("currency", currencies),
        flagged="skip_flagged" not in st.query_params,
    )
    if one_currency and not filters.currency:
        subject = filters.but(players=(about,)) if about else filters
        filters = filters.but(currency=view.ask(_first_currency, subject))
    in_force = _in_words(filters)
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        ui.title(title, markup.joined((markup.badge(words, "note") for words in in_force), " "))
        if len(currencies) > 1:
            st.selectbox(
                "Currency",
                currencies,
                index=0 if one_currency else None,
                placeholder="Any currency",
                label_visibility="collapsed",
                width=170,
                **url.bound("currency", filters.currency, key=f"currency-{one_currency}"),
            )
        with st.popover("Filters", icon=":material/filter_list:", key="filters"):
            _controls(view, filters)
        if in_force:
            st.button("Clear", type="tertiary", on_click=url.clear_filters)
    return filters


def _chosen(view: View, name: str) -> list[str]:
    return url.several(name, view.ask(_options, name))


def chooser(view: View, name: str, key: str | None = None) -> None:
    """A box for one of the filters that take several values."""
    st.multiselect(
        _LISTS[name],
        view.ask(_options, name),
        format_func=game_title if name == "game" else str,
        placeholder="All",
        select_all=False,
        **url.bound(name, _chosen(view, name), key),
    )


def stop_if_nothing(is_nothing: bool) -> None:
    if is_nothing:
        ui.notice("Nothing fits these filters. Widen them, or choose another currency.")
        st.stop()


def _controls(view: View, filters: Filters) -> None:
    for name in _LISTS:
        chooser(view, name)
    with st.container(horizontal=True):
        for label, name, day in (("From", "since", filters.since), ("To", "until", filters.until)):
            st.date_input(label, None, date.min, date.max, format="YYYY-MM-DD", **url.bound(name, day))
    st.toggle("Leave out hands that broke a rule", **url.bound("skip_flagged", not filters.flagged))


def _options(dataset: Dataset, name: str) -> list[str]:
    if name == "player":
        return list(dataset.identities.people)
    return dataset.choices("format" if name == "source" else name)


def _first_currency(dataset: Dataset, filters: Filters) -> str:
    """The first in which the other filters leave anything."""
    usual = dataset.currencies[0]
    if len(dataset.currencies) == 1 or filters == Filters():
        return usual
    played = {dataset.sessions.by_name[name].currency for name in sessions_under(dataset, filters)}
    return next((currency for currency in dataset.currencies if currency in played), usual)


def _in_words(filters: Filters) -> list[str]:
    players = filters.players
    words = [
        listed(players) if len(players) <= _MOST_NAMED else counted(len(players), "player"),
        *map(game_title, filters.games),
        *filters.stakes,
        *filters.sources,
        f"from {filters.since}" if filters.since else "",
        f"to {filters.until}" if filters.until else "",
        "" if filters.flagged else "without hands that broke a rule",
    ]
    return list(filter(None, words))
