import json

import pytest

from floorcall.model.money import CENT, UNIT
from floorcall.model.records import Hand, Movement, Unreadable
from floorcall.referee import rule_on
from support.pokernow import BEGAN, log, read

LEDGER = """\
player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Bo",bo________,2026-03-06T21:10:00.000Z,,500,100,900,500
"Bo",bo________,2026-03-06T20:00:00.012Z,2026-03-06T21:00:00.000Z,500,0,0,-500
"Ana",ana_______,,2026-03-06T19:55:00.000Z,300,300,0,0
"""


def hand(number, *payloads, **fields):
    return {
        "id": f"hand{number}",
        "handVersion": 2,
        "number": str(number),
        "gameType": "th",
        "cents": True,
        "smallBlind": 10,
        "bigBlind": 20,
        "ante": None,
        "dealerSeat": 1,
        "startedAt": int(BEGAN.timestamp()) * 1000,
        "players": [
            {"id": "ana_______", "seat": 1, "name": "Ana", "stack": 500, "hand": ["7c", "2d"]},
            {"id": "bo________", "seat": 4, "name": "Bo", "stack": 500},
        ],
        "events": [{"at": 0, "payload": payload} for payload in payloads],
    } | fields


def export(*hands):
    return json.dumps({"playerId": "ana_______", "gameId": "pgl1", "hands": hands}, indent=1)


def event(kind, seat=None, value=None, **fields):
    return {"type": kind, "seat": seat, "value": value, **fields}


FLOP = event(9, turn=1, run=1, cards=["Ah", "Kd", "9s"])
BLINDS = (event(3, 1, 10), event(2, 4, 20))
STEAL = (*BLINDS, event(8, 1, 60), event(11, 4), event(16, 1, 40), event(15), event(10, 1, 40))


def cents_won(text):
    [ruling] = map(rule_on, read(text))
    assert ruling.findings == ()
    return ruling.net["Ana"] // CENT


def test_a_bounty_counts_in_the_net():
    bounty = event(18, receivedBounties=[[1, 50]], paidBounties=[[4, 50]])
    assert cents_won(export(hand(1, *STEAL, event(12, 1, cards=["7c", None]), bounty))) == 70


def test_a_call_with_nothing_to_call_is_the_least_bet():
    limped = (*BLINDS, event(7, 1, 20), event(0, 4), FLOP)
    ending = (event(7, 4, 20), event(11, 1), event(16, 4, 20), event(15), event(10, 4, 40))
    assert cents_won(export(hand(1, *limped, *ending))) == -20


def test_a_bomb_pot_with_antes():
    forced = (event(1, 1, 5), event(1, 4, 5), event(8, 4, 40), event(7, 1, 40))
    ending = (FLOP, event(11, 4), event(15), event(10, 1, 90))
    assert cents_won(export(hand(1, *forced, *ending, ante=5, bombPot=True))) == 45


def test_a_hand_has_the_id_and_the_night_that_it_has_in_the_log():
    [exported] = read(export(hand(1, *STEAL)))
    [logged] = read(
        log("""-- starting hand #1 (id: hand1)  No Limit Texas Hold'em (dealer: <Ana>) --
        Player stacks: #1 <Ana> (5.00) | #4 <Bo> (5.00)""")
    )
    assert (exported.id, exported.session, exported.seats) == (logged.id, logged.session, logged.seats)
    assert exported.session == read(LEDGER)[0].session
    assert exported.hero == "Ana"


def test_the_cards_tell_which_omaha_it_is():
    omaha = hand(1, gameType="omaha")
    omaha["players"][0]["hand"] = ["2c", "3c", "4c", "5c", "6c"]
    assert read(export(omaha))[0].game.key == "five-card-omaha"


def test_an_event_has_its_own_line():
    text = export(hand(1, *STEAL))
    fold = read(text)[0].events[4]
    assert '"type": 11' in text.split("\n")[fold.at.line]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (hand(1, event(17)), "type 17"),
        (hand(1, event(7, 9, 20)), "seat 9"),
        (hand(1, event(8, 1, -5)), "value"),
        (hand(1, event(12, 1, cards=["Zz"])), "Zz"),
        (hand(1, gameType="stud"), "stud"),
        (hand(1, players=[]), "no players"),
        ("hand", "not as Poker Now writes it"),
    ],
)
def test_a_bad_hand_is_lost_alone(bad, cause):
    place, good = read(export(bad, hand(2, *STEAL)))
    assert cause in place.message
    assert good.number == "2"


def test_a_cut_off_export_keeps_its_whole_hands():
    first, place = read(export(hand(1, *STEAL), hand(2, *STEAL))[:-200])
    assert isinstance(first, Hand)
    assert "cut off" in place.message


def test_deep_nesting_is_refused():
    [place] = read('{"gameId": "x", "handVersion": 2, "hands": [' + "[" * 100_000)
    assert "nested" in place.message


def moved(text):
    return [(m.player, m.kind, m.amount // UNIT) for m in read(text) if isinstance(m, Movement)]


def test_a_ledger_gives_each_stay():
    assert moved(LEDGER) == [
        ("Bo", "buy-in", 500),
        ("Bo", "cash-out", 0),
        ("Bo", "buy-in", 500),
        ("Bo", "cash-out", 100),
        ("Bo", "still on table", 900),
        ("Ana", "buy-in", 300),
        ("Ana", "cash-out", 300),
    ]


def test_a_ledger_saved_again_has_the_same_ids_and_a_later_one_has_others():
    header, *rows = LEDGER.replace(",", ";").splitlines()
    again = "\n".join(["Friday", header.replace("_", " ").title(), *rows[::-1], "Total;;;;1300;400;900;0"])
    ids = [movement.id for movement in read(LEDGER)]
    assert [movement.id for movement in read(again)] == ids
    assert not {movement.id for movement in read(LEDGER.replace("900,500", "800,400"))} & set(ids)


def test_escrow_counts_with_the_stack():
    text = "player_nickname,player_id,buy_in,buy_out,stack,nit_escrow,net\nAna,a,100,,90,20,10\n"
    assert moved(text) == [("Ana", "buy-in", 100), ("Ana", "still on table", 110)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LEDGER.replace("900,500", "900,501"), 2, "come to 500"),
        (LEDGER.replace("300,300", "lots,300"), 4, "lots"),
        (LEDGER[:-9], 4, "cut off"),
        (LEDGER.replace("stack", "chips"), 1, "no column stack"),
    ],
)
def test_a_bad_ledger_row_is_reported(text, line, cause):
    [place] = [record for record in read(text) if isinstance(record, Unreadable)]
    assert place.line == line
    assert cause in place.message


def test_totals_go_by_the_latest_nickname():
    ana = {"names": ["A", "Ana"], "id": "a", "buyInSum": 300, "buyOutSum": 50, "inGame": 200, "net": -50}
    assert moved(json.dumps({"buyInTotal": 300, "playersInfos": {"a": ana}})) == [
        ("Ana", "buy-in", 300),
        ("Ana", "cash-out", 50),
        ("Ana", "still on table", 200),
    ]
