"""The Referee page's read-back, headline and hand builder, run in this process."""

import re

from floorcall.analytics.dataset import Dataset
from floorcall.dashboard.examples import STORY, examples
from floorcall.reports.read_back import TEMPLATE
from support.dashboards import DISPUTED_NIGHT, checked, labelled, markup_of, open_page, press, text_of

UNSEEN_OPENERS = """\
Game: jacks or better
Limit: $2-$4
Ante: $1
Players: Ana, Bo
Ana opens, Bo folds
"""
POST = (
    "1/2 NL. UTG limps, I raise to 12 on the button, UTG calls. Flop K72r. UTG checks, I bet 15, UTG folds."
)
EDIT = "Make this the text to edit"


def hand_ids(store):
    return Dataset(store.snapshot()).hands().collect()["id"].to_list()


def typed(text):
    app = open_page("referee")
    return checked(app.text_area[0].input(text).run())


def builder():
    app = open_page("referee")
    return checked(labelled(app.segmented_control, "How to enter the hand").set_value("Tap it in").run())


def tap(app, *labels):
    for label in labels:
        press(app, label.replace("$", r"\$"))
    return app


def test_what_was_not_checked_stands_beside_the_verdict_on_both_pages(desk):
    app = typed(UNSEEN_OPENERS)
    press(app, "Save")
    (hand,) = hand_ids(desk.store)
    for page in (app, open_page("hand", id=hand)):
        said = text_of(page)
        assert said.index("No fault in what was told") < said.index("openers were not checked")
        assert said.index("openers were not checked") < said.index("The hand begins")


def test_a_story_is_read_back_and_the_read_back_gives_the_same_ruling(desk):
    app = typed(examples()[STORY])
    said = text_of(app)
    assert "Set aside" in said
    assert "He has been grinning" in said
    owed = said[said.rindex("To put it right") :].split("Save to a session")[0]
    assert "Bo -$16" in owed
    press(app, EDIT)
    assert "Game: " in app.text_area[0].value
    assert owed in text_of(app)
    assert "How it was read" not in text_of(app)


def test_assumptions_are_marked_and_the_teller_s_words_stay_text(desk):
    drawn = markup_of(typed(f"{POST} <b>Wow</b> such drama."))
    assert 'class="assumed"' in drawn
    assert "<b>Wow" not in drawn


def test_an_open_question_takes_the_place_of_a_verdict(desk):
    said = text_of(typed(POST.replace("I bet 15", "I bet some weird amount")))
    assert "No ruling yet" in said
    assert "Add the answer to the text" in said


def test_text_with_no_hand_gets_the_template_and_can_be_brought_back(desk):
    app = press(typed("hello"), EDIT)
    assert app.text_area[0].value == TEMPLATE
    assert press(app, "Bring back what I typed").text_area[0].value == "hello"


def test_a_telling_that_cannot_be_placed_gets_its_question_and_the_template(desk):
    said = text_of(typed("Jacks or better. Lionel opened, a few of us stayed, and Lionel won."))
    assert re.search(r"cannot be placed\. .*\? A hand to fill in", said)


def test_a_hand_half_built_outlasts_a_reload(desk):
    tap(builder(), "Start the hand", "Check", "Open for $2", "Pick the cards…", "10♥")
    app = open_page("referee")
    assert "What did Player 2 open with?" in text_of(app)
    tap(app, "10♣", "A♠", "K♦", "4♠")
    assert "Violation: open-without-openers" in text_of(app)
    assert "No fault so far" in text_of(tap(app, "Undo"))


def test_the_form_outlasts_a_reload_and_says_what_is_wrong_with_it(desk):
    app = builder()
    labelled(app.selectbox, "Game").select("holdem")
    labelled(app.text_input, "Name 1").input("Ana")
    checked(labelled(app.text_input, "Name 2").input("ana").run())
    app = press(open_page("referee"), "Start the hand")
    assert "listed twice" in text_of(app)
    labelled(app.text_input, "Name 2").input("Bo")
    assert "Ana small blind $1 Bo big blind $2" in text_of(press(app, "Start the hand"))


def test_an_empty_amount_is_asked_for_again(desk):
    app = tap(builder(), "Start the hand", "Open for another amount…", "Done")
    assert "Give an amount above zero" in text_of(app)
    labelled(app.number_input, "Amount").set_value(3.5)
    assert "Violation: bet-too-large" in text_of(press(app, "Done"))


def test_a_built_hand_becomes_the_text_to_edit_and_the_typed_one_is_kept(desk):
    typed(DISPUTED_NIGHT)
    app = tap(builder(), "Start the hand", "Check", "Edit as text")
    assert app.text_area[0].value.endswith('"Player 1" checks\n')
    assert press(app, "Bring back what I typed").text_area[0].value == DISPUTED_NIGHT


def test_a_finished_hand_can_be_saved(desk):
    app = tap(builder(), "Start the hand", "Open for $2", "Don't know", "Fold")
    assert "Save to a session" not in text_of(app)
    assert "Saved 1 hand" in text_of(tap(app, "Fold", "Save"))
    assert len(hand_ids(desk.store)) == 1
