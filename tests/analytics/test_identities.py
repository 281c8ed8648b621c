from datetime import timedelta

import pytest

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.merge_suggestions import suggest_merges
from floorcall.model.errors import FloorcallError
from floorcall.store.edits import merge_players, rename_player, split_player
from floorcall.store.rebuilding import rebuild
from support.nights import EVENING, Club, poker_now_ledger, poker_now_log, results_night, seated
from support.stores import ANA_WINS, night, room_hands

NEXT_WEEK = EVENING + timedelta(days=7)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def suggested(club):
    return {(s.keep, s.merge): " ".join(s.evidence) for s in suggest_merges(club.identities())}


def test_one_id_is_one_person_under_its_first_nickname(club):
    club.keep(one=poker_now_log("Ana Bo"), two=poker_now_log("Shark@Ana Bo", start=NEXT_WEEK))
    assert club.people() == ["Ana", "Bo"]
    assert club.identities().find("shark") == "Ana"
    assert club.payments() == ["Ana > Bo 20 chips"]


def test_a_typed_name_is_one_person_in_any_case_and_in_any_format(club):
    club.keep(one=poker_now_log("Ana Bo"), two=results_night("2026-03-13", ANA=90, bo=110))
    assert club.people() == ["Ana", "Bo"]


def test_names_that_differ_only_in_case_stay_apart_if_they_shared_a_hand(club):
    club.keep(room=room_hands([1]).replace("Zoë", "BO"))
    assert club.results() == {"Ana": "3", "Bo": "-1", "BO": "-2"}


def test_two_people_with_one_nickname_in_one_game_stay_apart(club):
    club.keep(log=poker_now_log("Sam@a Bo", "Bo Sam@b", "Sam@a Sam@b"))
    assert club.results() == {"Sam (2)": "20", "Bo": "0", "Sam": "-20"}
    assert suggested(club) == {}
    with pytest.raises(FloorcallError, match="1 hand together"):
        merge_players(club.store, ["Sam", "Sam (2)"])


def test_a_numbered_name_never_takes_a_real_one(club):
    club.keep(ledger=poker_now_ledger(*seated(**{"Sam@a": 500, "Sam@b": 490, "Sam (2)@c": 510})))
    assert club.results() == {"Sam (2)": "10", "Sam": "0", "Sam (3)": "-10"}


def test_an_anonymous_name_is_a_new_person_in_each_file(club):
    hand = """variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2
        starting_stacks = [{0}, {0}]\nactions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]\n"""
    club.keep(monday=hand.format(100), tuesday=hand.format(200))
    assert len(club.people()) == 4
    assert suggested(club) == {}


def test_a_player_called_house_is_not_the_house(club):
    club.keep(night=night(ANA_WINS).replace("Ante", "Rake: $1 per hand\nAnte").replace("Bo", "House"))
    assert club.settle().pools[0].balances.keys() == {"Ana", "Cy", "House (player)", "House"}
    with pytest.raises(FloorcallError, match="rake"):
        rename_player(club.store, "Ana", "house")


def test_a_merge_reaches_all_history_and_outlasts_imports_and_rebuilds(club):
    club.keep(one=poker_now_log("Ana Bo"), two=poker_now_log("Phone Bo", start=NEXT_WEEK))
    assert merge_players(club.store, ["ana", "phone"], "Ana Reyes") == "Ana Reyes"
    club.keep(
        again=poker_now_log("Ana Bo"), three=poker_now_log("New@Phone Bo", start=NEXT_WEEK + timedelta(7))
    )
    rebuild(club.store)
    assert club.payments() == ["Ana Reyes > Bo 30 chips"]
    assert set(Dataset(club.store.snapshot()).players().collect()["player"]) == {"Ana Reyes", "Bo"}

    assert split_player(club.store, "Ana Reyes") == ["Ana", "Phone"]
    assert club.payments() == ["Ana > Bo 10 chips", "Phone > Bo 20 chips"]


def test_a_merge_is_refused_through_an_earlier_merge(club):
    club.keep(log=poker_now_log("Ana Bo", "Cy Dee"))
    merge_players(club.store, ["Cy", "Ana"])
    with pytest.raises(FloorcallError, match="together"):
        merge_players(club.store, ["Bo", "Cy"])


def test_a_merge_that_later_hands_disprove_is_pointed_out(club):
    merge_players(club.keep(one=poker_now_log("Ana Bo", "Cy Bo")).store, ["Ana", "Cy"])
    [remark, _] = club.keep(two=poker_now_log("Ana Cy", start=NEXT_WEEK)).settle().remarks
    assert "Ana had two seats" in remark.message


def test_two_people_on_one_device_can_be_split_and_joined_again(club):
    club.keep(log=poker_now_log("Ana Bo", "Bo Cy@Ana"))
    with pytest.raises(FloorcallError, match="Ana, Cy"):
        split_player(club.store, "Ana")
    assert split_player(club.store, "Ana", ["cy"]) == ["Ana", "Cy"]
    assert club.results() == {"Cy": "10", "Bo": "0", "Ana": "-10"}
    merge_players(club.store, ["Ana", "Cy"])
    assert club.results() == {"Ana": "0", "Bo": "0"}


def test_an_id_can_be_split_from_a_typed_namesake(club):
    club.keep(typed=results_night("2026-02-01", Ana=90, Cy=110), log=poker_now_log("Ana Bo"))
    assert split_player(club.store, "Ana", ["Ana_______"], "Other Ana") == ["Ana", "Other Ana"]
    assert club.payments() == ["Ana > Cy 10 USD", "Other Ana > Bo 10 chips"]


def test_a_rename_never_merges_by_accident(club):
    club.keep(log=poker_now_log("Ana Bo"))
    with pytest.raises(FloorcallError, match="already a player called Bo"):
        rename_player(club.store, "Ana", "bo")
    rename_player(club.store, "Ana", "Anita")
    club.keep(typed=results_night("2026-03-13", Anita=90, Bo=110))
    assert club.people() == ["Anita", "Bo"]


def test_an_unknown_name_gets_the_nearest(club):
    with pytest.raises(FloorcallError, match="Did you mean Ana"):
        club.keep(log=poker_now_log("Ana Bo")).identities().find("Anna")


@pytest.mark.parametrize(
    ("other", "name", "evidence"),
    [
        ("Daniel@x", "Daniel (2)", "both have played as “Daniel”"),
        ("daniél_2@x", "daniél_2", "nearly the same"),
        ("Dan", "Dan", "“Daniel” begins with “Dan”"),
        ("Danel", "Danel", "one letter"),
    ],
)
def test_like_names_are_suggested_with_the_evidence(club, other, name, evidence):
    club.keep(log=poker_now_log("Daniel Bo", "Bo Daniel", f"{other} Bo"))
    assert evidence in suggested(club)["Daniel", name]


def test_a_stack_that_comes_straight_back_is_evidence(club):
    club.keep(
        ledger=poker_now_ledger(("Ana", 500, 613, 0, 30), ("Phone", 613, 600, 31, None), *seated(Bo=400))
    )
    assert list(suggested(club)) == [("Ana", "Phone")]


def test_two_who_played_at_once_without_hands_are_not_suggested(club):
    club.keep(typed=results_night(Dan=90, Daniel=110), ledger=poker_now_ledger(*seated(Sam=490, Samira=510)))
    assert suggested(club) == {}


def test_like_names_registered_with_a_room_are_not_suggested(club):
    club.keep(room=room_hands([1]) + room_hands([2]).replace("Ana", "Ana77"))
    assert suggested(club) == {}


def test_an_apostrophe_that_a_phone_curled_makes_no_second_player(club):
    sheet = "Date,Player,Net\n2026-03-06,O'Neil,$5\n2026-03-06,Bo,-$5\n"
    club.keep(one=sheet, two=sheet.replace("'", "’").replace("03-06", "03-13"))
    assert club.payments() == ["Bo > O'Neil 10 USD"]
