"""Real Poker Now ledgers against their logs. The expected nets are summed here, straight from the files."""

import csv
from collections import Counter

import pytest

from floorcall.analytics.settling.reconciling import nights
from floorcall.analytics.settling.remarks import remarks
from floorcall.analytics.settling.settlement import settle
from floorcall.model.money import CENT, UNIT
from floorcall.store import Store
from floorcall.store.importing.importer import import_files
from floorcall.store.sessions import Sessions
from support.needs import shared

# What 1 in the ledger is in the log, and words from each warning.
GAMES = {
    "2022-08_whole-chips": (UNIT, []),
    "2024-11_cash-antes_seven-deuce": (CENT, ["11.95 chips more was lost", "during the hand after #127"]),
    "2024-11_double-board_seven-deuce": (CENT, ["the ledger goes on after the last hand, #276"]),
    "2025-01_cents_run-it-twice": (CENT, []),
    "2026-02_bomb-pots_seven-deuce": (UNIT, []),
    "2026-02_config-blocks_id-change-mid-hand": (UNIT, []),
    "2025-01_ledger-only": (UNIT, []),
    "2026-01_ledger-only_emoji": (UNIT, []),
    "2026-02_ledger-only_many-rebuys": (UNIT, []),
}


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    store, folder = Store(tmp_path_factory.mktemp("store")), shared("corpus", "pokernow")
    assert {path.name.removesuffix(".ledger.csv") for path in folder.glob("*.ledger.csv")} == GAMES.keys()
    assert import_files(store, [path for game in GAMES for path in folder.glob(f"{game}.*")]).unreadable == []
    return Sessions(store.snapshot())


def test_the_house_is_a_party_to_cash_outs_in_a_room(tmp_path):
    store = Store(tmp_path)
    import_files(store, shared("corpus", "pokerstars").glob("*Cash.Out*"))
    sessions = Sessions(store.snapshot())
    assert {night.gap for night in nights(sessions, sessions.by_name)} == {0}


def test_each_game_is_one_session(sessions):
    assert len(sessions.by_name) == len(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_a_ledger_agrees_with_its_log_or_the_gap_is_explained(sessions, game):
    unit, expected = GAMES[game]
    [name] = [s.name for s in sessions.by_name.values() if all(game in file for file in s.files)]
    [night] = nights(sessions, [name])
    assert bool(night.session.hands) == ("ledger-only" not in game)

    warnings = [remark.message for remark in remarks(sessions, night) if remark.rule]
    assert all(words in warning for words, warning in zip(expected, warnings, strict=True))

    nets = Counter()
    with shared("corpus", "pokernow", f"{game}.ledger.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            nets[sessions.identities.find(row["player_id"])] += int(row["net"]) * unit
    [pool] = settle(sessions, [name]).pools
    received = Counter(pool.unsettled)
    for payment in pool.payments:
        received.update({payment.payee: payment.amount, payment.payer: -payment.amount})
    assert received == nets
