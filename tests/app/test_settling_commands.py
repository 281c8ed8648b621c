import json

import pytest
from typer.testing import CliRunner

from floorcall.cli import app
from floorcall.model.errors import FloorcallError
from support.nights import Club, poker_now_ledger, poker_now_log, results_night, seated
from support.stores import night

MISPAID = """\
Ana bets $5, Bo calls, Cy folds
Ana checks, Bo checks
Ana shows A A 9 5 2
Bo shows K K K 4 3
Ana wins"""


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def run(club, *arguments):
    arguments = [*arguments, "--store", str(club.store.path)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def report(club, *arguments):
    return json.loads(run(club, *arguments, "--json"))


def test_settle_prints_the_latest_night_for_a_chat(club):
    club.keep(
        old=results_night("2026-02-27", Ana=50, Bo=150), new="Session: Lake\n" + results_night(Ana=130, Bo=70)
    )
    assert run(club, "settle") == (
        "Lake, Fri 6 Mar 2026\n\nResults\nAna +$30\nBo -$30\n\nPayments\nBo pays Ana $30\n"
    )


@pytest.mark.parametrize(
    ("choice", "payer", "amount"),
    [
        (["2026-02-27"], "Ana", "50"),
        (["--until", "2026-03-05"], "Ana", "50"),
        (["--since", "2026-02-27"], "Ana", "20"),
        (["2026-02-27", "latest", "2026-03-06"], "Ana", "20"),
        (["--all"], "Ana", "20"),
    ],
)
def test_settle_takes_names_or_a_range(club, choice, payer, amount):
    club.keep(old=results_night("2026-02-27", Ana=50, Bo=150), new=results_night(Ana=130, Bo=70))
    payment = {"from": payer, "to": "Bo", "amount": amount, "currency": "USD"}
    assert report(club, "settle", *choice)["payments"] == [payment]


def test_a_gap_shows_in_text_and_in_json(club):
    club.keep(night=results_night(Ana=135, Bo=70))
    assert "Ana is left $5 short" in run(club, "settle")
    settled = report(club, "settle")
    assert (settled["currencies"][0]["gap"], settled["findings"][0]["rule"]) == ("5", "ledger-mismatch")
    assert report(club, "settle", "--spread")["currencies"][0]["unsettled"] == {}


def test_sessions_shows_each_players_money_once_chips_have_a_value(club):
    club.keep(log=poker_now_log("Ana Bo", "Ana Bo"), ledger=poker_now_ledger(*seated(Ana=480, Bo=520)))
    assert "Bo won $1" in run(club, "chips", "5c")
    [session] = report(club, "sessions")["sessions"]
    assert (session["date"], session["minutes"], session["hands"]) == ("2026-03-06", 10, 2)
    assert [(p["player"], p["buy_in"], p["cash_out"], p["net"]) for p in session["players"]] == [
        ("Bo", "25", "26", "1"),
        ("Ana", "25", "24", "-1"),
    ]
    assert session["session"] in run(club, "sessions")
    assert "the hands confirm" in run(club, "sessions", "latest")


def test_players_are_merged_renamed_and_split(club):
    club.keep(log=poker_now_log("Dan Bo", "Daniel Bo"))
    assert report(club, "players", "suggest")["suggestions"][0]["players"] == ["Dan", "Daniel"]
    run(club, "players", "merge", "Dan", "Daniel")
    run(club, "players", "rename", "Daniel", "[bold]Danny")
    assert {p["player"]: p["nicknames"] for p in report(club, "players")["players"]} == {
        "Bo": ["Bo"],
        "[bold]Danny": ["Dan", "Daniel"],
    }
    assert "[bold]Danny pays Bo 20 chips" in run(club, "settle")
    assert "Dan and Daniel" in run(club, "players", "split", "Dan")


def test_a_store_named_before_a_subcommand_is_not_ignored(club):
    with pytest.raises(FloorcallError, match="--store after “rename”"):
        run(club, "players", "--store", "elsewhere", "rename", "Ana", "Anita")


def test_a_ruling_is_accepted_with_a_note_and_reopened(club):
    club.keep(night=night(MISPAID))
    run(club, "disputes", "accept", "1", "--note", "Bo had trips")
    [dispute] = report(club, "disputes")["disputes"]
    assert (dispute["status"], dispute["note"]) == ("accepted", "Bo had trips")
    assert dispute["owed"] == {"Ana": "-13", "Bo": "13"}
    assert "Ana pays Bo $6" in run(club, "settle")
    run(club, "disputes", "reopen", dispute["id"])
    assert "Bo pays Ana $6" in run(club, "settle")


def test_an_empty_store_says_what_to_do(club):
    assert report(club, "sessions") == {"sessions": []}
    refused = club.run("settle")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "floorcall import" in refused.stderr
