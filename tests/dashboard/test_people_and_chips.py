"""The Import page's merges, chip values and reading options."""

from datetime import date
from importlib.resources import files

from floorcall.analytics.settling.settlement import settle
from floorcall.analytics.settling.text import chat_text
from floorcall.dashboard.state import current_view
from floorcall.store.edits import merge_players
from support.dashboards import (
    checked,
    labelled,
    league,
    ledger,
    money_night,
    open_page,
    paste,
    press,
    text_of,
)

SAMPLE_LOG = "simulated-poker-now/poker_now_log_simulated.csv"
SHEET_IN_CHIPS = "Date,Player,Net\n" + "".join(
    f"2026-04-{day},Ana,{day}\n2026-04-{day},Bo,-{day}\n" for day in (10, 17, 24)
)


def ask_to_merge(*names):
    app = open_page("import")
    labelled(app.multiselect, "Players").set_value(list(names))
    return press(app, "Merge or rename")


def test_two_people_with_results_on_the_same_nights_merge_only_once_confirmed(desk):
    desk.add("march.txt", money_night("2026-03-06", Ana=10, Bo=-10) + money_night("2026-03-13", Ana=5, Bo=-5))
    app = ask_to_merge("Ana", "Bo")
    assert "Ana and Bo have results of their own on 2 nights together" in text_of(app)
    press(app, "No, keep them apart")
    assert league() == {"Ana": "+$15", "Bo": "-$15"}
    press(ask_to_merge("Ana", "Bo"), "Yes, merge them")
    assert league() == {"Ana": "$0"}


def test_a_merge_keeps_the_commoner_spelling(desk):
    nights = [("03-06", "Jonh"), ("03-13", "Jonhy"), ("03-20", "Jonhy")]
    desk.add(
        "march.txt",
        "".join(money_night(f"2026-{day}", Bo=-int(day[3:]), **{name: int(day[3:])}) for day, name in nights),
    )
    assert "Jonh may be Jonhy" in text_of(open_page("import"))
    assert "are now one player, Jonhy" in text_of(ask_to_merge("Jonh", "Jonhy"))


def test_one_merge_is_undone_and_the_others_stay(desk):
    for day, name in ((6, "Ana"), (13, "Anna"), (20, "Annie")):
        desk.add(f"{name}.txt", money_night(f"2026-03-{day:02}", Bo=-day, **{name: day}))
    merge_players(desk.store, ["Ana", "Anna"])
    merge_players(desk.store, ["Ana", "Annie"])
    app = open_page("import")
    before = desk.store.version()
    assert "Choose the name" in text_of(press(app, "Count them apart"))
    assert desk.store.version() == before
    labelled(app.selectbox, "Who is someone else?").select("Anna, now counted as Ana")
    assert "Now counted as Ana and Anna" in text_of(press(app, "Count them apart"))
    assert league() == {"Ana": "+$26", "Anna": "+$13", "Bo": "-$39"}


def test_chat_text_numbers_a_name_only_beside_its_namesake(desk):
    desk.add("first.csv", ledger("2026-03-06", pi_first=10, Bo_bo=-10))
    desk.add("second.csv", ledger("2026-03-13", pi_second=30, Bo_bo=-30))
    sessions = current_view().sessions
    assert "pi (2)" in sessions.identities.people
    assert "Bo pays pi 30 chips" in chat_text(settle(sessions, list(sessions.by_name)[1:]))
    assert "Bo pays pi (2) 30 chips" in chat_text(settle(sessions, sessions.by_name))


def test_a_date_given_for_one_sheet_does_not_stick_to_the_next(desk):
    app = open_page("import")
    labelled(app.date_input, "Date, if a sheet has none").set_value(date(2026, 3, 6))
    paste(app, "Player\tNet\nAna\t$5\nBo\t-$5\n")
    paste(app, "Player\tNet\nCy\t$9\nDee\t-$9\n")
    assert {one.date for one in current_view().sessions.by_name.values()} == {date(2026, 3, 6), None}


def test_a_log_with_cents_is_not_offered_a_chip_of_one_cent(desk):
    desk.add("log.csv", (files("floorcall.sample_histories") / SAMPLE_LOG).read_bytes())
    app = open_page("import")
    assert labelled(app.text_input, "What one chip is worth").placeholder == "$1 or €1"
    assert "most likely money already" in text_of(app)


def test_text_not_yet_imported_outlasts_a_reload(desk):
    app = open_page("import")
    checked(app.text_area[0].input("Ana buys in for $5").run())
    app = open_page("import")
    assert app.text_area[0].value == "Ana buys in for $5"
    press(app, "Import the text")
    assert open_page("import").text_area[0].value == ""


def test_the_overview_names_the_nights_that_it_leaves_out_until_they_have_a_value(desk):
    desk.add("march.txt", money_night("2026-03-06", Ana=10, Bo=-10))
    desk.add("euros.txt", money_night("2026-03-13", Ana=7, Bo=-7).replace("$", "€"))
    desk.add("april.csv", SHEET_IN_CHIPS)
    said = text_of(open_page("overview", currency="USD"))
    assert "leave out 3 sessions in chips, most recently" in said
    assert "Say what a chip is worth" in said
    assert "leave out 1 session in EUR" in said

    app = open_page("import")
    labelled(app.text_input, "What one chip is worth").input("$1")
    assert "In 3 sessions" in text_of(press(app, "Set value"))
    assert "in chips" not in text_of(open_page("overview", currency="USD"))
    assert league(currency="USD") == {"Ana": "+$61", "Bo": "-$61"}
