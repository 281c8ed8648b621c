"""Real Poker Now files, which are kept beside the project."""

import json
from collections import Counter
from datetime import timedelta

import pytest

from floorcall.grammar.decoding import decode
from floorcall.model.money import UNIT, to_amount
from floorcall.model.records import MovementKind, Unreadable
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all
from support.needs import shared
from support.pokernow import read

PROVED_FAULTS = {
    ("2020-07_no-header_old-wording.log.csv", "63"): "one player's fold is logged twice",
    ("2020-07_no-header_old-wording.log.csv", "65"): "the big blind faces a raise, never acts, and leaves",
}
AGREEING_LEDGERS = [
    "2022-08_whole-chips",
    "2025-01_cents_run-it-twice",
    "2026-02_bomb-pots_seven-deuce",
    "2026-02_config-blocks_id-change-mid-hand",
]


@pytest.fixture(scope="module")
def corpus():
    paths = shared("corpus", "pokernow").glob("*.*.*")
    return {path.name: list(rule_on_all(read(decode(path.read_bytes()).text))) for path in paths}


def rulings(records):
    return [record for record in records if isinstance(record, Ruling)]


def test_everything_is_read(corpus):
    assert all(corpus.values())
    assert [record for records in corpus.values() for record in records if type(record) is Unreadable] == []


def test_every_hand_and_every_proven_net(corpus):
    for line in shared("corpus", "pokernow", "expected.jsonl").read_text(encoding="utf-8").splitlines():
        expected = json.loads(line)
        decided = {
            ruling.hand.number: ruling for ruling in rulings(corpus[expected["file"]]) if ruling.decided
        }
        assert len(decided) == expected["hands"], expected["file"]
        for number, nets in expected["proven"].items():
            proven = {name: to_amount(net) for name, net in nets.items() if to_amount(net)}
            assert {name: net for name, net in decided[number].net.items() if net} == proven


def test_nothing_is_flagged_but_what_the_text_proves(corpus):
    flagged = {
        (name, r.hand.number) for name, records in corpus.items() for r in rulings(records) if r.findings
    }
    assert flagged == PROVED_FAULTS.keys()


def test_no_two_records_share_an_id(corpus):
    records = [r.hand if isinstance(r, Ruling) else r for records in corpus.values() for r in records]
    assert len({record.id for record in records}) == len(records)


def compared(corpus, game):
    """The log's hands, its ledger, and by how many chips each player's net is higher in the ledger."""
    hands, ledger = rulings(corpus[f"{game}.log.csv"]), corpus[f"{game}.ledger.csv"]
    assert {movement.session for movement in ledger} == {ruling.hand.session for ruling in hands}
    gaps = Counter()
    for movement in ledger:
        sign = -1 if movement.kind is MovementKind.BUY_IN else 1
        gaps[movement.player_id] += sign * movement.amount // UNIT
    for ruling in hands:
        for seat in ruling.hand.seats:
            gaps[seat.player_id] -= ruling.net.get(seat.player, 0) // ruling.hand.stakes.chip
    return hands, ledger, {player: gap for player, gap in gaps.items() if gap}


@pytest.mark.parametrize("game", AGREEING_LEDGERS)
def test_a_ledger_agrees_with_its_log(corpus, game):
    assert compared(corpus, game)[2] == {}


def test_a_ledger_taken_during_a_hand_lacks_what_was_in_the_pot(corpus):
    hands, _, gaps = compared(corpus, "2024-11_cash-antes_seven-deuce")
    last = hands[-1]
    ids = {seat.player: seat.player_id for seat in last.hand.seats}
    put_in = Counter()
    for action in last.actions:
        if action.street < 2:
            put_in[ids[action.player]] -= action.added // last.hand.stakes.chip
    assert gaps == put_in


def test_a_ledger_taken_after_more_hands_differs_but_adds_up(corpus):
    hands, ledger, gaps = compared(corpus, "2024-11_double-board_seven-deuce")
    assert max(movement.time for movement in ledger) - hands[-1].hand.time > timedelta(minutes=30)
    assert gaps
    assert sum(gaps.values()) == 0
