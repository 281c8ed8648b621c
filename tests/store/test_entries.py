"""Chip values, decisions and removals stay with their hands through corrections and better readers."""

import shutil
from contextlib import contextmanager

import pytest
from msgspec.structs import astuple, replace

from floorcall import pipeline
from floorcall.model.records import Unreadable
from floorcall.store.book.entries import ChipValue, Decision
from floorcall.store.edits import decide, value_chips
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files, remove_session
from floorcall.store.sessions import Sessions
from support import pokernow
from support.stores import ANA_WINS, BO_WINS, CY_WINS, night

QUARTER = ChipValue(2_500, "USD")
ACCEPTED = Decision(accepted=True, note="Agreed")
OPEN_AGAIN = Decision(accepted=None, note="Agreed")
MISPAID = (
    "Ana bets $5, Bo calls, Cy folds\nDraw\nEveryone checks\nAna shows A A 9 8 2\nBo shows K K 9 8 3\nBo wins"
)
REST = [ANA_WINS, BO_WINS, CY_WINS, CY_WINS]
DATES = pytest.mark.parametrize("date", ["2026-03-06", None], ids=["dated", "undated"])


def in_chips(*hands, **heading):
    return night(*hands, **heading).replace("$", "")


def flagged_ids(desk):
    return list(desk.store.snapshot().table("hands").filter("flagged").collect()["id"])


def enter(desk):
    value_chips(desk.store, desk.names(), QUARTER)
    for hand in flagged_ids(desk):
        decide(desk.store, hand, *astuple(ACCEPTED))


def entered(desk):
    """Each session's chip value, and each flagged hand's decision."""
    snapshot = desk.store.snapshot()
    chip_values = [session.chip_value for session in Sessions(snapshot).by_name.values()]
    return chip_values, [snapshot.arrangement.decisions.get(hand) for hand in flagged_ids(desk)]


def told(report):
    return " ".join(notice.message for notice in report.notices)


@DATES
@pytest.mark.parametrize("name", ["night.txt", "night (1).txt"])
@pytest.mark.parametrize(
    "edit",
    [
        pytest.param(
            lambda text: text + "\nHand 6\nDealer: Cy\nAna bets 5, Bo folds, Cy folds", id="a hand added"
        ),
        pytest.param(lambda text: text.replace("K K 9 8 3", "K K 9 8 4"), id="a card put right"),
        pytest.param(lambda text: text.replace("Cy", "Cyrus"), id="a name put right"),
        pytest.param(lambda text: text.replace("Friday", "Lake house"), id="another title"),
        pytest.param(
            lambda text: text.replace("Date: 2026-03-06\n", "").replace("Game:", "Date: 2026-03-07\nGame:"),
            id="another date",
        ),
    ],
)
def test_entries_outlast_an_edit_that_leaves_the_ruling_alone(desk, date, name, edit):
    text = in_chips(MISPAID, *REST, date=date)
    desk.add("night.txt", text)
    enter(desk)
    report = desk.add(name, edit(text))
    assert entered(desk) == ([QUARTER], [ACCEPTED])
    assert "ruling" not in told(report)


def test_a_decision_follows_its_hand_to_a_new_number(desk):
    desk.add("night.txt", in_chips(MISPAID, *REST))
    enter(desk)
    report = desk.add("night.txt", in_chips(BO_WINS, MISPAID, *REST))
    assert (entered(desk), told(report)) == (([QUARTER], [ACCEPTED]), "replaces the copy imported before")


@pytest.mark.parametrize(
    ("old", "new", "decisions", "said"),
    [
        ("Bo calls, Cy folds", "Bo calls, Cy calls", [OPEN_AGAIN], "open again"),
        ("Ante: 1", "Ante: 2", [OPEN_AGAIN], "open again"),
        ("Ana", "Dee", [OPEN_AGAIN], "open again"),
        ("Bo wins", "Ana wins", [], "now breaks no rule"),
    ],
)
def test_the_user_hears_when_an_accepted_ruling_changes(desk, old, new, decisions, said):
    text = in_chips(MISPAID, *REST)
    desk.add("night.txt", text)
    enter(desk)
    assert said in told(desk.add("night.txt", text.replace(old, new)))
    assert entered(desk) == ([QUARTER], decisions)


def test_a_hand_that_has_only_become_unreadable_stays_with_its_decision(desk):
    text = in_chips(MISPAID, *REST)
    desk.add("night.txt", text)
    enter(desk)
    report = desk.add("night.txt", text.replace("Bo wins", "Bo bets $$"))
    assert (len(report.unreadable), entered(desk)) == (1, ([QUARTER], [ACCEPTED]))
    assert "stays as" in told(report)


def test_a_removed_files_chip_value_does_not_pass_to_another_file_of_its_date(desk):
    desk.add("a.csv", "Date,Player,Net\n2026-03-06,Ana,5\n2026-03-06,Bo,-5\n", chip_value=QUARTER)
    remove_files(desk.store, [1])
    desk.add("b.csv", "Date,Player,Net\n2026-03-06,Ana,7\n2026-03-06,Bo,-7\n")
    assert entered(desk) == ([None], [])


def test_entries_outlast_the_removal_of_the_file_that_they_were_made_on(desk):
    text = in_chips(MISPAID, *REST)
    desk.add("night.txt", text)
    enter(desk)
    desk.add("tidy.txt", text.replace("8 3", "8 4"))
    remove_files(desk.store, [1])
    assert entered(desk) == ([QUARTER], [ACCEPTED])


def test_a_reopened_ruling_stays_open_when_an_edit_is_undone(desk):
    text = in_chips(MISPAID)
    desk.add("night.txt", text)
    enter(desk)
    desk.add("night.txt", text.replace("8 3", "8 4"))
    [edited] = flagged_ids(desk)
    decide(desk.store, edited, None)
    desk.add("night.txt", text)
    assert entered(desk) == ([QUARTER], [OPEN_AGAIN])


def test_another_night_under_the_same_name_inherits_nothing(desk):
    desk.add("night.txt", in_chips(MISPAID, *REST))
    enter(desk)
    desk.add("night.txt", in_chips(MISPAID, date="2026-03-13"))
    chip_values, decisions = entered(desk)
    assert (chip_values, set(decisions)) == ([QUARTER, None], {ACCEPTED, None})


def test_a_chip_value_stays_when_a_logs_first_rows_arrive(desk):
    hand = """
        -- starting hand #{0} (id: aaaaaaaaaaa{0})  (No Limit Texas Hold'em) (dealer: <Ana>) --
        Player stacks: #1 <Ana> (500) | #4 <Bo> (500)
        <Ana> posts a small blind of 10
        <Bo> posts a big blind of 20
        <Ana> folds
        Uncalled bet of 10 returned to <Bo>
        <Bo> collected 20 from pot
        -- ending hand #{0} --
    """
    newest_first = pokernow.rows_of(hand.format(1) + hand.format(2))
    desk.add("log.csv", pokernow.saved(newest_first[:8]))
    enter(desk)
    desk.add("log.csv", pokernow.saved(newest_first))
    assert (desk.numbers(), entered(desk)) == ([1, 2], ([QUARTER], []))


def test_a_rebuild_tells_of_an_accepted_ruling_that_new_rules_change(desk):
    desk.add("night.txt", in_chips(MISPAID))
    enter(desk)
    assert told(rebuild(desk.store)) == ""
    assert "now breaks no rule" in told(rebuild(desk.store, {"wild_ranks": frozenset({3})}))


@contextmanager
def an_older_reader():
    """It gives other ids and keys, and cannot read hand 5."""
    read_records = pipeline.read_records

    def as_it_was(record):
        if record.number == "5":
            return Unreadable(record.file, record.line, "not understood")
        session = replace(record.session, key=f"old {record.session.key}")
        return replace(record, id=f"old {record.id}", session=session)

    def read_as_it_was(part, options):
        return list(map(as_it_was, read_records(part, options)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "read_records", read_as_it_was)
        yield


@DATES
def test_entries_outlast_a_better_reader(desk, date):
    with an_older_reader():
        desk.add("night.txt", in_chips(MISPAID, *REST, date=date))
        enter(desk)
    assert told(rebuild(desk.store)) == ""
    assert (desk.numbers(), entered(desk)) == ([1, 2, 3, 4, 5], ([QUARTER], [ACCEPTED]))


def test_a_better_reader_does_not_bring_back_a_removed_night(desk):
    with an_older_reader():
        desk.add("season.txt", night(ANA_WINS, *REST) + night(BO_WINS, date="2026-03-13"))
        remove_session(desk.store, "2026-03-06")
    rebuild(desk.store)
    assert desk.nets() == {"Ana": -1, "Bo": 2, "Cy": -1}


def test_a_better_reader_does_not_bring_back_a_corrected_hand(desk):
    with an_older_reader():
        desk.add("night.txt", night(ANA_WINS, CY_WINS))
        desk.add("night fixed.txt", night(BO_WINS, CY_WINS))
        desk.answer(same=True)
    rebuild(desk.store)
    assert desk.nets() == {"Ana": -2, "Bo": 1, "Cy": 1}
    remove_files(desk.store, [2])
    assert desk.nets() == {"Ana": 1, "Bo": -2, "Cy": 1}


@pytest.mark.parametrize("rules", [None, {"check_raise": False}])
def test_a_worse_reader_drops_no_stored_hand_and_says_so(desk, rules):
    desk.add("night.txt", night(ANA_WINS, *REST))
    tables = desk.tables()
    with an_older_reader():
        assert "cannot read 1 of its hands" in told(rebuild(desk.store, rules))
        assert desk.tables() == tables
        shutil.rmtree(desk.store.path / "tables")
        assert "the old tables are gone" in told(rebuild(desk.store))
    assert desk.numbers() == [1, 2, 3, 4]
