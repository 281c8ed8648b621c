"""A short, legal, invented file in every format. Ana and Bo play in each."""

import json

from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import Upload
from floorcall.model.records import Notice
from floorcall.pipeline import RefereedPart, referee_files
from support import pokernow, rooms, standards

_TYPED = """\
Session: Kitchen
Date: 2026-03-06 8pm
Game: hold'em
Limit: no limit
Blinds: $1/$2
Players: Ana $100, Bo $100, Cy $50

Hand 1
Dealer: Cy
Cy raises to $6, Ana calls $5, Bo folds
Flop: Ks 7d 2c
Ana bets $10, Cy folds
Ana wins $14

Ana cashes out $108
Bo cashes out $98
Cy cashes out $44
"""
_LOG = """
The admin approved the player <Ana> participation with a stack of 500.
The admin approved the player <Bo> participation with a stack of 500.
-- starting hand #1 (id: aaaaaaaaaaaa)  (No Limit Texas Hold'em) (dealer: <Ana>) --
Player stacks: #1 <Ana> (500) | #4 <Bo> (500)
Your hand is 7♣, 2♦
<Ana> posts a small blind of 10
<Bo> posts a big blind of 20
<Ana> raises to 60
<Bo> calls 60
Flop:  [A♥, K♦, 9♠]
<Bo> checks
<Ana> bets 80
<Bo> folds
Uncalled bet of 80 returned to <Ana>
<Ana> collected 120 from pot
-- ending hand #1 --
"""
_LEDGER = """\
player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ana",ana_______,2026-03-06T20:00:00.000Z,,500,100,900,500
"Bo",bo________,2026-03-06T20:00:00.012Z,2026-03-06T21:00:00.000Z,500,0,0,-500
"""
_SHEET = """\
Date,Player,Buy-in,Cash-out,Net
2026-03-06,Ana,$60,$75,$15
2026-03-06,Bo,$40,$25,-$15
"""
_GRID = """\
Poker,Ana,Bo,Cy
2026-03-06,15,-10,-5
2026-03-13,-20,12,8
"""


def _export():
    moves = [(3, 1, 10), (2, 4, 20), (8, 1, 60), (11, 4, None), (16, 1, 40), (15, None, None), (10, 1, 40)]
    hand = {
        "id": "bbbbbbbbbbbb",
        "number": "1",
        "gameType": "th",
        "cents": True,
        "smallBlind": 10,
        "bigBlind": 20,
        "dealerSeat": 1,
        "startedAt": 1773432000000,
        "players": [
            {"id": "ana_______", "seat": 1, "name": "Ana", "stack": 500, "hand": ["7c", "2d"]},
            {"id": "bo________", "seat": 4, "name": "Bo", "stack": 500},
        ],
        "events": [{"payload": {"type": kind, "seat": seat, "value": value}} for kind, seat, value in moves],
        "handVersion": 2,
    }
    return json.dumps({"playerId": "ana_______", "gameId": "pgl1", "hands": [hand]}) + "\n"


def _totals():
    players = {
        key: {"names": [name], "id": key, "buyInSum": 500, "buyOutSum": out, "inGame": 0, "net": out - 500}
        for key, name, out in (("ana_______", "Ana", 700), ("bo________", "Bo", 300))
    }
    totals = {"buyInTotal": 1000, "inGameTotal": 0, "buyOutTotal": 1000, "playersInfos": players}
    return json.dumps(totals) + "\n"


def _ohh():
    before = [(0, "Post SB", 1), (1, "Post BB", 2), (2, "Raise", 6), (0, "Fold"), (1, "Call", 4)]
    after = [(1, "Bet", 10), (2, "Call", 10)]
    rounds = [
        ("Preflop", "", before),
        ("Flop", "2c 7h 9d", after),
        ("Turn", "3s", [(1, "Bet", 20), (2, "Fold")]),
    ]
    return standards.ohh(rounds, {1: 32}, rake=1)


def _phh():
    deal = "d dh p1 ????, d dh p2 AsKs, d dh p3 ????"
    play = "p3 cbr 6, p1 f, p2 cc, d db 2c7h9d, p2 cbr 10, p3 cc, d db 3s, p2 cbr 20, p3 f"
    return standards.phh(
        f"{deal}, {play}",
        hand=17,
        year=2026,
        month=3,
        day=6,
        finishing_stacks="[99, 117, 84]",
        winnings="[0, 33, 0]",
    )


SAMPLES = {
    **{room: rooms.sample(room) for room in rooms.ROOMS},
    "phh": _phh(),
    "ohh": _ohh(),
    "typed": _TYPED,
    "poker-now-log": pokernow.log(_LOG),
    "poker-now-export": _export(),
    "poker-now-ledger": _LEDGER,
    "poker-now-totals": _totals(),
    "sheet": _SHEET,
    "grid": _GRID,
}


def audited(text):
    """Rulings, movements and unreadable places, by the path that the commands take."""
    results = []
    for item in referee_files([Upload("night.txt", text.encode())], ReadOptions(), {}):
        if not isinstance(item, Notice):
            results += item.results if isinstance(item, RefereedPart) else [item]
    return results
