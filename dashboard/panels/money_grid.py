"""The grid in which a night's buy-ins and cash-outs are entered, with the gap shown as one types."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from floorcall.analytics.tally import Ending, NightMoney, Tally, TallyRow, add_up, counted_chips
from floorcall.dashboard import ui
from floorcall.dashboard.tally_cells import TallyCells
from floorcall.model.text import first_listed
from floorcall.reports import markup
from floorcall.store.chips import amount_text

_MOST_NAMED = 3


def money_grid(cells: TallyCells) -> None:
    tally = cells.typed()
    money, faults = add_up(tally)
    st.segmented_control(
        "At the end I have",
        list(Ending),
        default=tally.ending,
        required=True,
        key=cells.key("ending"),
    )
    if tally.ending is Ending.CHIP_COUNTS:
        ui.aside("What is each chip worth? Leave out the colours that you do not use.")
        with st.container(key="amounts-colours"):
            for colour, worth in tally.colours.items():
                _box(cells, colour, worth, colour, labelled=True)
    with st.container(key="tally", gap=None):
        with st.container(key="tally-top"):
            ui.show(gap_notice(money, faults), _column_headings(tally))
        for place, player in enumerate(tally.players):
            with st.container(key=f"tally-player-{place}", gap="xsmall"):
                _row(cells, tally, player, money, place)
                if tally.ending is Ending.CHIP_COUNTS:
                    _chip_counts(cells, tally, player, place)
                if player in faults and tally.row(player) != TallyRow():
                    ui.show(markup.toned(ui.sentence(faults[player]), "illegal fault"))
    with st.container(key="amounts-house", width=260):
        _box(cells, "The house took, if anything", tally.house, "house", labelled=True)
    if "" in faults:
        ui.show(markup.toned(ui.sentence(faults[""]), "illegal fault"))


def gap_notice(money: NightMoney, faults: dict[str, str]) -> Markup:
    bought_in, gap = (amount_text(amount, money.currency) for amount in (money.bought_in, abs(money.gap)))
    total = f"{bought_in} bought in." if money.bought_in else ""
    if faults:
        whose = first_listed([player or "the house" for player in faults], _MOST_NAMED)
        verdict, detail, tone = "Not added up yet.", f"An amount is missing or unclear for {whose}.", "note"
    elif money.is_in_play:
        waiting = first_listed(money.still_playing, _MOST_NAMED)
        verdict, detail, tone = f"{gap} still on the table.", f"{total} To cash out: {waiting}.", "note"
    elif money.gap:
        fault = "More was won than lost" if money.gap > 0 else "More was lost than won"
        verdict, detail, tone = f"Off by {gap}.", f"{fault}. {total}", "violation"
    else:
        broke = first_listed(money.still_playing, _MOST_NAMED)
        detail = f"{total} That leaves nothing for {broke}." if broke else total
        verdict, tone = "It adds up.", "legal"
    return markup.notice(markup.with_detail(markup.toned(verdict, "strong"), detail), f"{tone} gap")


def _last_column(tally: Tally) -> str:
    return "Won or lost" if tally.ending is Ending.RESULTS else "Cash-out"


def _column_headings(tally: Tally) -> Markup:
    names = ("Player", "Buy-in", "Rebuys", "", _last_column(tally), "Net")
    cells = markup.joined(Markup("<span>{}</span>").format(name) for name in names)
    return Markup('<div class="tally-headings">{}</div>').format(cells)


def _row(cells: TallyCells, tally: Tally, player: str, money: NightMoney, place: int) -> None:
    row, own = tally.row(player), money.players.get(player)
    with st.container(key=f"amounts-row-{place}"):
        ui.show(Markup('<bdi class="strong path">{}</bdi>').format(player))
        _box(cells, "Buy-in", row.buy_in, player, "buy_in")
        _box(cells, "Rebuys", row.rebuys, player, "rebuys")
        st.button(
            "Rebuy",
            icon=":material/add:",
            key=cells.key(player, "rebuy"),
            on_click=cells.change,
            args=(partial(Tally.with_rebuy, player=player),),
        )
        if tally.ending is Ending.RESULTS:
            _box(cells, "Won or lost", row.result, player, "result")
        elif tally.ending is Ending.CHIP_COUNTS and row.counts:
            worth = counted_chips(tally, row) if own else None
            ui.show(markup.toned(markup.money(worth, tally.currency), "counted"))
        else:
            _box(cells, "Cash-out", row.cash_out, player, "cash_out")
        ui.show(markup.toned(markup.result(own.net if own else None, tally.currency), "net strong"))


def _chip_counts(cells: TallyCells, tally: Tally, player: str, place: int) -> None:
    counts = tally.row(player).counts
    with st.container(key=f"amounts-counts-{place}"):
        for colour, worth in tally.colours.items():
            if worth or colour in counts:
                _box(cells, colour, counts.get(colour, ""), player, colour, labelled=True)


def _box(cells: TallyCells, label: str, text: str, *cell: str, labelled: bool = False) -> None:
    st.text_input(
        label,
        text,
        key=cells.key(*cell),
        label_visibility="visible" if labelled else "collapsed",
        autocomplete="off",
        live=True,
    )
