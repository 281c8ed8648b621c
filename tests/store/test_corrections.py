"""A corrected file replaces its earlier self. Another night under the same name never does."""

import zipfile

import pytest
from msgspec.structs import replace

from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import Upload
from floorcall.store.edits import split_session
from floorcall.store.importing.importer import import_files
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files, remove_session
from support.stores import ANA_WINS, BO_WINS, CHECK_RAISE, CY_WINS, night

HEADINGS = pytest.mark.parametrize(
    "heading",
    [{}, {"title": None}, {"date": None}, {"date": None, "title": None}],
    ids=["title and date", "date", "title", "neither"],
)


def sheet(*nights):
    rows = [f"{day},{player},{net}" for day, nets in nights for player, net in nets.items()]
    return "Date,Player,Net\n" + "\n".join(rows)


def undated_sheet(**cash_outs):
    return "Player,Buy-in,Cash-out\n" + "".join(f"{name},20,{out}\n" for name, out in cash_outs.items())


def cashing_out(**cash_outs):
    lines = [f"{name} buys in for $20\n{name} cashes out ${out}\n" for name, out in cash_outs.items()]
    return "Session: Friday\nDate: 2026-03-06\n" + "".join(lines)


FIRST, SECOND, THIRD = (
    ("2026-03-06", {"Ana": 5, "Bo": -5}),
    ("2026-03-13", {"Ana": 7, "Bo": -7}),
    ("2026-03-20", {"Ana": 1, "Bo": -1}),
)


@HEADINGS
def test_a_corrected_hand_replaces_its_earlier_self(desk, heading):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, CY_WINS, ANA_WINS, **heading))
    desk.add("night.txt", night(BO_WINS, BO_WINS, CY_WINS, ANA_WINS, **heading))
    assert desk.nets() == {"Ana": -1, "Bo": 2, "Cy": -1}


@HEADINGS
def test_a_file_typed_during_the_game_grows(desk, heading):
    hands = [ANA_WINS, BO_WINS, CY_WINS]
    for count in (1, 2, 3):
        desk.add("night.txt", night(*hands[:count], **heading))
    assert desk.numbers() == [1, 2, 3]


@HEADINGS
def test_a_mended_line_clears_its_unreadable_place(desk, heading):
    assert desk.add("night.txt", night(ANA_WINS, "Ana juggles", **heading)).unreadable
    desk.add("night.txt", night(ANA_WINS, BO_WINS, **heading))
    assert (desk.numbers(), desk.store.snapshot().unreadable) == ([1, 2], [])


@HEADINGS
def test_a_name_put_right_leaves_no_trace(desk, heading):
    desk.add("night.txt", night(BO_WINS, **heading).replace("Bo", "Bp"))
    desk.add("night.txt", night(BO_WINS, **heading))
    assert desk.nets() == {"Ana": -1, "Bo": 2, "Cy": -1}


def test_a_correction_counts_the_hands_that_changed(desk):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, CY_WINS))
    report = desk.add("night.txt", night(CY_WINS, BO_WINS))
    assert (report.imported, report.duplicates, desk.numbers()) == (1, 1, [1, 2])


@pytest.mark.parametrize("mistake", [{"date": "2025-03-06"}, {"date": None}, {"title": "Firday"}], ids=str)
def test_a_corrected_heading_does_not_double_the_night(desk, mistake):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, **mistake))
    desk.add("night.txt", night(ANA_WINS, BO_WINS))
    if "date" in mistake:
        desk.answer(same=True)
    assert (desk.numbers(), desk.questions()) == ([1, 2], [])


@HEADINGS
def test_another_night_under_the_same_name_is_added(desk, heading):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, **heading))
    report = desk.add("night.txt", night(CY_WINS, ANA_WINS, **{"date": "2026-03-13", **heading}))
    assert desk.numbers() == [1, 1, 2, 2]
    assert len(report.questions) == ("date" in heading)


def test_an_untitled_night_can_be_corrected_and_dated_at_once(desk):
    money = "Players: Ana $20, Bo $20, Cy $20\nAna cashes out ${}\nBo cashes out $10\nCy cashes out $15"
    desk.add("night.txt", money.format(53))
    desk.add("night.txt", "Date: 2026-03-06\n" + money.format(35))
    desk.answer(same=True)
    assert desk.money() == {"Ana": 15, "Bo": -10, "Cy": -5}


def test_a_much_alike_night_of_another_date_is_added(desk):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, CY_WINS, ANA_WINS))
    desk.add("night.txt", night(ANA_WINS, BO_WINS, CY_WINS, BO_WINS, date="2026-03-13"))
    assert len(desk.numbers()) == 8


@pytest.mark.parametrize(
    "heading", [{"date": "2026-03-07"}, {"date": "2026-03-07", "title": "Saturday"}], ids=str
)
def test_a_heading_and_a_hand_can_be_corrected_at_once(desk, heading):
    desk.add("night.txt", night(ANA_WINS, *[CY_WINS] * 5))
    desk.add("night.txt", night(BO_WINS, *[CY_WINS] * 5, **heading))
    assert desk.nets() == {"Ana": -6, "Bo": -3, "Cy": 9}


@pytest.mark.parametrize(
    ("changes", "ana"),
    [
        pytest.param({"Ana": 36, "Bo": 4}, 16, id="two results put right"),
        pytest.param({"Ana": 36, "Bo": 5, "Cy": 11}, 27, id="three differ: another night"),
    ],
)
def test_a_date_and_results_can_be_corrected_at_once(desk, changes, ana):
    results = {"Ana": 31, "Bo": 9, "Cy": 12, "Dee": 25, "Eve": 23}
    desk.add("night.txt", cashing_out(**results))
    desk.add("night.txt", cashing_out(**results | changes).replace("03-06", "03-07"))
    assert desk.money()["Ana"] == ana


def test_a_new_night_under_last_weeks_date_is_pointed_out(desk):
    desk.add("night.txt", cashing_out(Ana=31, Bo=9, Cy=20))
    report = desk.add("night.txt", cashing_out(Ana=5, Bo=40, Cy=15))
    assert "sessions split" in report.notices[-1].message
    split_session(desk.store, "latest")
    assert desk.totals()["Ana"] == -4


def test_a_night_struck_out_of_a_sheet_is_named(desk):
    desk.add("season.csv", sheet(FIRST, SECOND))
    assert desk.add("season.csv", sheet(FIRST)).dropped == ["the night of 13 Mar 2026"]


def test_correcting_this_week_leaves_last_week_alone(desk):
    desk.add("night.txt", night(ANA_WINS))
    desk.add("night.txt", night(BO_WINS, date="2026-03-13"))
    desk.add("night.txt", night(CY_WINS, date="2026-03-13"))
    assert desk.nets() == {"Ana": 1, "Bo": -2, "Cy": 1}


def test_a_file_saved_with_nothing_readable_erases_nothing(desk):
    desk.add("night.txt", night(ANA_WINS))
    for broken in ("", night("Ana juggles")):
        assert desk.add("night.txt", broken).unreadable
        assert desk.numbers() == [1]


@HEADINGS
def test_an_upload_corrects_the_file_of_its_name_for_good(desk, heading):
    desk.add("night.txt", night(ANA_WINS, CY_WINS, CY_WINS, CY_WINS, **heading))
    corrected = night(BO_WINS, CY_WINS, CY_WINS, CY_WINS, **heading)
    import_files(desk.store, [Upload("night.txt", corrected.encode())])
    import_files(desk.store, [desk.folder])
    assert desk.nets() == {"Ana": -4, "Bo": -1, "Cy": 5}


def test_a_file_that_moved_is_still_corrected(desk):
    desk.add("night.txt", night(ANA_WINS, BO_WINS, CY_WINS))
    (desk.folder / "night.txt").unlink()
    desk.add("march/night.txt", night(ANA_WINS, BO_WINS))
    assert desk.numbers() == [1, 2]


@pytest.mark.parametrize(
    ("name", "first_hand"),
    [
        ("march/night.txt", BO_WINS),
        ("march/night.txt", CY_WINS),
        ("Friday.txt", BO_WINS),
        ("night (1).txt", CY_WINS),
    ],
    ids=["moved", "moved and corrected", "renamed", "a corrected copy"],
)
def test_options_and_house_rules_follow_a_file(desk, name, first_hand):
    def in_chips(*hands):
        return night(*hands).replace("$", "")

    desk.add("night.txt", in_chips(BO_WINS, CHECK_RAISE), ReadOptions(currency="EUR"), {"check_raise": False})
    (desk.folder / "night.txt").unlink()
    if desk.add(name, in_chips(first_hand, CHECK_RAISE)).questions:
        desk.answer(same=True)
    assert desk.column("hands", "currency") == ["EUR", "EUR"]
    assert desk.column("hands", "verdict") == ["illegal", "legal"]


def test_a_sheet_renamed_to_give_it_a_date_counts_once(desk):
    desk.add("results.csv", undated_sheet(Ana=30, Bo=10))
    renamed = (desk.folder / "results.csv").rename(desk.folder / "2026-03-06.csv")
    import_files(desk.store, [renamed])
    assert (desk.money()["Ana"], desk.column("movements", "time")[0].day) == (10, 6)


def test_moving_an_old_file_does_not_undo_its_correction(desk):
    desk.add("night.txt", cashing_out(Ana=30, Bo=10))
    desk.add("from Bo.txt", cashing_out(Ana=35, Bo=5))
    desk.answer(same=True)
    (desk.folder / "night.txt").unlink()
    desk.add("old/night.txt", cashing_out(Ana=30, Bo=10))
    assert desk.money() == {"Ana": 15, "Bo": -15}


@HEADINGS
def test_removing_a_corrected_night_does_not_bring_back_its_mistakes(desk, heading):
    desk.add("night.txt", night(ANA_WINS, CY_WINS, CY_WINS, CY_WINS, **heading))
    desk.add("night fixed.txt", night(BO_WINS, CY_WINS, CY_WINS, CY_WINS, **heading))
    remove_session(desk.store, "latest")
    assert desk.numbers() == []


def test_a_store_copied_from_windows_goes_on_correcting_its_nights(desk):
    desk.add("night.txt", night(ANA_WINS, CY_WINS))
    with desk.store.changing() as change:
        path = r"C:\Users\Ana\Poker\night.txt"
        change.entries.files[1] = replace(change.entries.files[1], name=path, origin=path)
        change.commit("Moved")
    desk.add("night.txt", night(BO_WINS))
    assert desk.nets() == {"Ana": -1, "Bo": 2, "Cy": -1}


def test_an_old_copy_in_a_zip_does_not_undo_a_correction(desk):
    with zipfile.ZipFile(desk.folder / "backup.zip", "w") as backup:
        backup.write(desk.save("night.txt", night(ANA_WINS, CY_WINS)), "night.txt")
    import_files(desk.store, [desk.folder])
    desk.save("night.txt", night(BO_WINS, CY_WINS))
    for _ in range(2):
        import_files(desk.store, [desk.folder])
        assert desk.nets() == {"Ana": -2, "Bo": 1, "Cy": 1}


@pytest.mark.parametrize(("name", "date"), [("from Bo.txt", "2026-03-06"), ("night (1).txt", None)])
def test_a_corrected_copy_under_another_name_counts_while_it_is_there(desk, name, date):
    first = night(ANA_WINS, CY_WINS, CY_WINS, CY_WINS, date=date)
    desk.add("night.txt", first)
    report = desk.add(name, night(BO_WINS, CY_WINS, CY_WINS, CY_WINS, date=date))
    assert "in place of" in report.notices[0].message
    assert desk.nets() == {"Ana": -4, "Bo": -1, "Cy": 5}
    desk.add("night.txt", first)
    rebuild(desk.store)
    assert desk.nets() == {"Ana": -4, "Bo": -1, "Cy": 5}
    remove_files(desk.store, [2])
    assert desk.nets() == {"Ana": -1, "Bo": -4, "Cy": 5}


def test_in_one_folder_the_copy_corrects_the_original(desk):
    desk.save("night.txt", night(ANA_WINS, CY_WINS))
    desk.save("night (1).txt", night(BO_WINS, CY_WINS))
    import_files(desk.store, [desk.folder])
    desk.answer(same=True)
    assert desk.nets() == {"Ana": -2, "Bo": 1, "Cy": 1}


def test_hands_of_one_night_in_separate_files_all_count(desk):
    desk.add("first.txt", night(BO_WINS))
    desk.add("second.txt", night(BO_WINS.replace("Ana folds", "Ana calls\nAna wins")))
    assert desk.numbers() == [1, 1]


@pytest.mark.parametrize("name", ["night.txt", "night fixed.txt"])
def test_corrected_cash_outs_are_not_added_to_the_wrong_ones(desk, name):
    desk.add("night.txt", cashing_out(Ana=30, Bo=10))
    desk.add(name, cashing_out(Ana=35, Bo=5))
    if name != "night.txt":
        desk.answer(same=True)
    assert desk.money() == {"Ana": 15, "Bo": -15}


def test_buy_ins_and_cash_outs_in_two_files_both_count(desk):
    heading = "Session: Friday\nDate: 2026-03-06\n"
    desk.add("in.txt", heading + "Ana buys in for $20\nBo buys in for $20")
    desk.add("out.txt", heading + "Players: Ana, Bo\nAna cashes out $30\nBo cashes out $10")
    assert desk.money() == {"Ana": 10, "Bo": -10}


@pytest.mark.parametrize(
    ("nights", "ana"),
    [
        pytest.param([FIRST, SECOND, THIRD], 13, id="a night added"),
        pytest.param([FIRST, ("2026-03-13", {"Ana": 9, "Bo": -9})], 14, id="amounts put right"),
        pytest.param([FIRST, ("2026-03-14", {"Ana": 9, "Bo": -9})], 14, id="date and amounts put right"),
        pytest.param([FIRST], 5, id="a night struck out"),
        pytest.param([SECOND, THIRD], 8, id="old nights cleared away, which is a question"),
        pytest.param([THIRD], 13, id="started afresh"),
    ],
)
def test_a_season_sheet_saved_again(desk, nights, ana):
    desk.add("season.csv", sheet(FIRST, SECOND))
    desk.add("season.csv", sheet(*nights))
    assert desk.money()["Ana"] == ana
    rebuild(desk.store)
    assert desk.money()["Ana"] == ana


@pytest.mark.parametrize(
    ("cash_outs", "ana"),
    [
        pytest.param({"Ana": 45, "Bo": 20, "Cy": 12, "Dee": 3}, 25, id="corrected"),
        pytest.param({"Ana": 21, "Bo": 9, "Cy": 47, "Dee": 3}, 21, id="another night"),
    ],
)
def test_an_undated_sheet_goes_by_its_results(desk, cash_outs, ana):
    desk.add("results.csv", undated_sheet(Ana=40, Bo=25, Cy=12, Dee=3))
    desk.add("results.csv", undated_sheet(**cash_outs))
    desk.answer(same=ana == 25)
    assert desk.money()["Ana"] == ana


def test_a_date_given_for_one_sheet_is_not_handed_to_the_next(desk):
    desk.add("results.csv", undated_sheet(Ana=30, Bo=10), ReadOptions(date="2026-03-06"))
    desk.add("results.csv", undated_sheet(Ana=25, Bo=15))
    assert desk.money()["Ana"] == 15


@pytest.mark.parametrize("cut", [2, 12, 30, 75])
@pytest.mark.parametrize("name", ["night (1).txt", "from the chat.txt"])
def test_a_cut_off_copy_does_not_correct_the_whole(desk, name, cut):
    whole = night(ANA_WINS, BO_WINS, CY_WINS, ANA_WINS) + "\nAna cashes out $102\nBo cashes out $99\n"
    desk.add("night.txt", whole)
    before = desk.nets(), desk.money()
    report = desk.add(name, whole[:-cut])
    assert (desk.nets(), desk.money()) == before
    assert "only the start of" in report.notices[0].message
