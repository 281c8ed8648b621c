"""Questions, History, removing imports, the usual value, and saving hands from Referee."""

import re

from floorcall.dashboard.panels.import_report import import_report
from floorcall.dashboard.state import current_view
from floorcall.inputs.files import Upload
from floorcall.reports.session_page import session_page
from floorcall.store.importing.importer import import_files
from support.dashboards import (
    DISPUTED_NIGHT,
    checked,
    labelled,
    league,
    ledger,
    money_night,
    open_page,
    paste,
    press,
    text_of,
    words_of,
)

HAND = """\
Game: anything opens
Limit: $5-$10
Ante: $1
Players: Ana, Bo
Ana checks, Bo bets, Ana raises, Bo folds"""


def season(nights):
    rows = (f"2026-03-{day:02},Ana,${day}\n2026-03-{day:02},Bo,-${day}\n" for day in range(1, 3 * nights, 3))
    return Upload("season.csv", f"Date,Player,Net\n{''.join(rows)}".encode())


def in_doubt(desk):
    """The same game with a result put right, under another name."""
    desk.add("friday.txt", money_night("2026-03-06", Ana=30, Bo=-10, Cy=-15, Dee=-5))
    return desk.add("again.txt", money_night("2026-03-06", "At Bo's", Ana=30, Bo=-10, Cy=-12, Dee=-8))


def test_an_open_question_shows_wherever_its_money_does(desk):
    report = in_doubt(desk)
    view = current_view()
    [question] = view.sessions.questions
    places = {
        name: text_of(open_page(name)) for name in ("overview", "sessions", "player", "rake", "questions")
    }
    places["season"] = text_of(open_page("sessions", session="all"))
    places["report"] = words_of(import_report(view, report))
    places["shared"] = words_of(session_page(view.dataset, question.sessions))
    assert {name: said.count(question.message) for name, said in places.items()} == dict.fromkeys(places, 1)


def test_a_question_has_both_records_and_its_answer_can_be_undone(desk):
    in_doubt(desk)
    app = open_page("questions")
    assert re.search(r"Older: friday.txt .* Newer: again.txt .* Cy -\$15 -\$12", text_of(app))
    assert "Nothing is in doubt" in text_of(press(app, "Two games: both count"))
    assert league()["Ana"] == "+$60"
    press(open_page("history"), "Undo")
    press(open_page("sessions"), "One night: the newer counts")
    assert (league()["Ana"], league()["Cy"], current_view().sessions.questions) == ("+$30", "-$12", [])


def test_history_undoes_and_redoes(desk):
    desk.add("friday.txt", money_night("2026-03-06", Ana=10, Bo=-10))
    app = open_page("history")
    assert "Undone: Imported friday.txt" in text_of(press(app, "Undo"))
    assert desk.money() == {}
    press(app, "Redo")
    assert league() == {"Ana": "+$10", "Bo": "-$10"}


def test_undo_on_a_stale_page_does_not_take_back_a_later_change(desk):
    desk.add("friday.txt", money_night("2026-03-06", Ana=10, Bo=-10))
    app = open_page("history")
    desk.add("april.txt", money_night("2026-04-10", Ana=1, Bo=-1))
    press(app, "Undo")
    assert league() == {"Ana": "+$11", "Bo": "-$11"}


def choose_latest_import():
    app = open_page("import")
    return checked(
        labelled(app.multiselect, "Remove an import").select(current_view().snapshot.imports[-1].number).run()
    )


def test_an_older_copy_of_a_sheet_says_so_in_the_headline_and_removing_it_restores_the_nights(desk):
    import_files(desk.store, [season(10)])
    report = import_files(desk.store, [season(4)])
    assert words_of(import_report(current_view(), report)).startswith("6 nights stopped counting")
    assert "came again without 6 nights" in text_of(open_page("overview"))
    view = current_view()
    assert "came again without 6 nights" in session_page(view.dataset, list(view.sessions.by_name))
    app = choose_latest_import()
    assert "would count again" in text_of(app)
    press(app, "Remove")
    assert len(current_view().sessions.by_name) == 10


def test_an_import_is_listed_by_its_night_and_previewed_before_it_goes(desk):
    paste(open_page("import"), money_night("2026-03-06", Ana=10, Bo=-10))
    app = choose_latest_import()
    assert "pasted text no. 1 Friday, 6 Mar 2026" in text_of(app)
    assert "4 money lines. 1 night would go: “Friday, 6 Mar 2026”" in text_of(app)
    assert desk.money() == {"Ana": 10, "Bo": -10}


def test_erasing_for_good_leaves_nothing_to_undo_and_no_draft(desk):
    desk.add("friday.txt", money_night("2026-03-06", Ana=10, Zebedee=-10))
    app = open_page("night", session="latest", **{"as": "text"})
    checked(app.text_area[0].input(app.text_area[0].value + "Note: half typed").run())
    press(choose_latest_import(), "Yes, erase for good")
    assert "There is nothing to undo" in text_of(open_page("history"))
    assert [path for path in desk.stored_files() if b"Zebedee" in path.read_bytes()] == []


def test_the_usual_currency_puts_this_weeks_bare_numbers_in_the_league_table(desk):
    desk.add("march.txt", money_night("2026-03-06", Ana=10, Bo=-10))
    app = open_page("import")
    checked(labelled(app.selectbox, "Amounts with no currency sign are").select("USD").run())
    press(app, "Set as usual")
    paste(app, "Date,Player,Net\n2026-03-13,Ana,7\n2026-03-13,Bo,-7\n")
    assert league() == {"Ana": "+$17", "Bo": "-$17"}


def refereed(text, *house_rules):
    app = open_page("referee")
    app.text_area[0].input(text)
    labelled(app.multiselect, "House rules").set_value(list(house_rules))
    return checked(app.run())


def test_a_saved_hand_is_replaced_by_its_correction_or_joined_by_the_next(desk):
    assert "This is saved in" in text_of(press(refereed(HAND), "Save"))
    press(refereed(HAND.replace("Ana raises, Bo folds", "Ana folds")), "Replace the saved hand")
    assert league() == {"Bo": "+$1", "Ana": "-$1"}
    press(refereed(HAND), "Save as another hand")
    press(refereed(HAND.replace("Bo folds", "Bo folds.")), "Replace the saved hand")
    assert (desk.numbers(), len(current_view().sessions.by_name)) == ([1, 2], 1)


def test_a_hand_saved_again_without_a_house_rule_gets_its_new_verdict(desk):
    press(refereed(HAND, "no check-raise"), "Save")
    assert desk.column("hands", "flagged") == [True]
    press(refereed(HAND), "Replace the saved hand")
    assert desk.column("hands", "flagged") == [False]


def for_the_only_night(text):
    app = refereed(text)
    return checked(labelled(app.selectbox, "Session").select(*current_view().sessions.by_name).run())


def test_a_hand_in_bare_numbers_takes_its_nights_currency_and_a_strange_name_is_remarked_on(desk):
    desk.add("friday.txt", DISPUTED_NIGHT)
    assert "Nobody called “Anna” played that night. Did you mean Ana?" in text_of(
        for_the_only_night(HAND.replace("Ana", "Anna"))
    )
    app = for_the_only_night(HAND.replace("$", ""))
    assert "Nobody called" not in text_of(app)
    press(app, "Save")
    assert [(it.currency, it.hands) for it in current_view().sessions.by_name.values()] == [("USD", 3)]


def test_a_hand_is_saved_to_a_poker_now_night(desk):
    desk.add("ledger.csv", ledger("2026-03-06", Ana_a=10, Bo_b=-10))
    press(for_the_only_night(HAND.replace("$", "")), "Save")
    assert [session.hands for session in current_view().sessions.by_name.values()] == [1]
