"""Hands in people's own words get their ruling or a question, and are read back as they were ruled."""

import json
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from floorcall import audit
from floorcall.cli import app
from floorcall.grammar.formats import detect
from floorcall.model.money import to_amount
from floorcall.model.records import Unreadable
from floorcall.reports.read_back import TEMPLATE, read_back, verdict_text
from support.needs import THOROUGH
from support.typed import records, rulings
from tools.score_tellings import Outcome, outcome_of, read_tellings

WORKED, TUNING = (read_tellings(Path(__file__).parent / name) for name in ("worked", "tuning"))
# String bets, one chip, miscalls, words that bind, kills, exposed cards, a mucked winner, and three games.
NEED_OTHER_RULES = {"03", "04", "05", "11", "16", "18", "27", "28", "30", "42"}
THREE_HANDED = "1/2 NL. Ana button, Bo small blind, Cy big blind."
TO_THE_FLOP = f"{THREE_HANDED} Ana raises to 6, Bo folds, Cy calls. Flop K 7 2."


def outcome(telling):
    return outcome_of(telling, audit(text=telling.text).rulings)


def play(text):
    (ruling,) = rulings(text)
    lines = [line.text for line in read_back(ruling).lines]
    return ruling, ", ".join(lines[lines.index("Hand 1") + 1 :])


def test_every_worked_telling_is_right_unless_it_needs_a_rule_that_floorcall_lacks():
    missed = {
        telling.name[:2]: found for telling in WORKED if (found := outcome(telling)) is not Outcome.RIGHT
    }
    assert missed == dict.fromkeys(NEED_OTHER_RULES, Outcome.ASKED)


def test_no_tuning_telling_is_wrong_and_few_that_can_be_ruled_are_asked_about():
    found = {telling.name: (outcome(telling), telling.verdict) for telling in TUNING}
    assert [name for name, (each, _) in found.items() if each is Outcome.WRONG] == []
    assert sum(each is Outcome.ASKED and verdict != "incomplete" for each, verdict in found.values()) <= 3


def test_the_text_to_edit_reads_again_to_the_same_ruling():
    def gist(ruling):
        faults = [(finding.rule, finding.player) for finding in ruling.findings]
        return ruling.verdict, faults, ruling.net, ruling.owed, verdict_text(ruling)

    told = [ruling for telling in WORKED + TUNING for ruling in rulings(telling.text)]
    assert len(told) > 170
    for ruling in told:
        (again,) = rulings(read_back(ruling).text)
        assert (again.hand.telling, gist(again)) == (None, gist(ruling)), read_back(ruling).text


@pytest.mark.parametrize(
    ("told", "plain"),
    [
        ("Cy checks, Ana bets half pot, Cy folds", "Cy checks, Ana bets 6.50, Cy folds"),
        ("x, b10, r30, f", "Cy checks, Ana bets 10, Cy raises to 30, Ana folds"),
        ("Cy x/r 10 to 30, Ana f", "Cy checks, Ana bets 10, Cy raises to 30, Ana folds"),
        ("Cy x/f, Ana b 4bb", "Cy checks, Ana bets 8, Cy folds"),
        ("Cy leads for twenty-five and Ana lets it go", "Cy bets 25, Ana folds"),
        ("Cy bets 10, Ana makes it 3x, Cy folds", "Cy bets 10, Ana raises to 30, Cy folds"),
        ("Cy bets 10, Ana min-raises, he folds", "Cy bets 10, Ana raises to 20, Cy folds"),
        ("Cy bets 8, Ana raises his 8 bet to 16, Cy folds", "Cy bets 8, Ana raises to 16, Cy folds"),
        ("Cy bets 5 and Ana folds. She should have raised to 20", "Cy bets 5, Ana folds"),
    ],
)
def test_ways_to_tell_a_round(told, plain):
    ruling, lines = play(f"{TO_THE_FLOP} {told}")
    assert (lines.partition("Flop: K 7 2, ")[2], ruling.verdict) == (plain, "legal")


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (f"{TO_THE_FLOP} Ana bets 10, Cy folds", "What did Cy do before “Ana bets 10”?"),
        (f"{TO_THE_FLOP} Cy bets a lot, Ana folds", "How much did Cy put in at “Cy bets a lot”?"),
        (f"{TO_THE_FLOP} Cy bets 10, Ana raises 15, Cy folds", "a raise to that amount, or by it?"),
        (f"{TO_THE_FLOP} Cy bets 1, Ana slaps down another 40 somehow, Cy folds", "What does “Ana slaps"),
        (f"{TO_THE_FLOP} Cy bets 10, Ana calls. Turn ($90) 4. Cy bets 20, Ana folds", "What is missing?"),
        (
            f"{TO_THE_FLOP} The dealer exposed the turn. Cy bets 10, Ana folds",
            "What does “The dealer exposed",
        ),
        ("1/2 NL, about 20 each. BTN jams, SB folds, BB calls. Board K 7 2 4 9", "How much did BTN put in"),
    ],
)
def test_a_doubt_is_asked_about_and_accuses_nobody(text, question):
    (ruling,) = rulings(text)
    assert (ruling.verdict, ruling.findings, ruling.net) == ("incomplete", (), {})
    assert question in verdict_text(ruling).beside[0]


def test_a_call_of_a_players_last_chips_is_all_in():
    _, lines = play(f"{TO_THE_FLOP} Cy bets 90, Ana calls with her last 55. Turn 3, river 9. Ana wins")
    assert "Ana calls 55 all in" in lines


def test_an_action_is_out_of_turn_only_where_the_teller_says_so():
    (ruling,) = rulings(f"{TO_THE_FLOP} Ana bets 10 out of turn, Cy folds")
    assert [(finding.rule, finding.player) for finding in ruling.findings] == [("out-of-turn", "Ana")]


@pytest.mark.parametrize(("stacks", "faults"), [("20 each", ["exceeds-stack"]), ("about 20 each", [])])
def test_a_rough_stack_proves_nothing(stacks, faults):
    (ruling,) = rulings(f"{THREE_HANDED} {stacks}. Ana raises to 30, Bo folds, Cy folds")
    assert [finding.rule for finding in ruling.findings] == faults


def test_what_was_assumed_is_marked_and_talk_is_listed():
    (ruling,) = rulings("What a night. 1/2 NL, I open the CO to 6, BB calls. Flop K72r, he bets 8, I fold")
    understood = read_back(ruling)
    assumed = [line.text for line in understood.lines if line.assumed]
    assert assumed == ["Game: Hold'em", "Players: SB, BB, Hero, BTN", "BTN folds", "SB folds"]
    assert [(each.text, each.may_hold_play) for each in understood.set_aside] == [("What a night", False)]


def test_a_finding_points_at_the_tellers_own_words():
    text = f"{TO_THE_FLOP}\nCy bets 10, and then Ana pops it to 12. Cy folds"
    (ruling,) = rulings(text)
    (finding,) = ruling.findings
    assert text.split("\n")[finding.at.line - 1][finding.at.start : finding.at.end] == "Ana pops it to 12"


def test_a_hand_may_be_taken_up_on_a_later_street():
    ruling, _ = play("1/2 NL. Turn ($120): Kh 9h 4c 2s. I bet $50, villain raises to $80, I fold")
    assert [finding.rule for finding in ruling.findings] == ["raise-too-small"]
    assert (ruling.pot, "before the turn was not told" in ruling.not_checked[0]) == (to_amount(220), True)


def test_a_telling_that_cannot_be_seated_asks_who_sat_where():
    (ruling,) = rulings("1/2 NL. Ana raises to 6, Bo calls. Flop K 7 2, Bo bets 5, Ana folds")
    assert verdict_text(ruling).beside == ("Who had the button, and who posted the blinds?",)


def test_a_telling_with_nobody_in_it_cannot_be_placed():
    (place,) = records("Five-card draw, $1 ante. Bet 2, raise to 4, call")
    assert (type(place), "Who was in the hand?" in place.message) == (Unreadable, True)


@pytest.mark.parametrize(
    "text",
    [
        "Poker night is on Friday. Bring $20 and call me if you are late. Bo bets he will win again.",
        "Check the oven, fold in the flour, and raise the heat to 200. Call the children.",
        (Path(__file__).parents[2] / "docs" / "pokerkit.md").read_text(encoding="utf-8"),
        (Path(__file__).parents[2] / "docs" / "rooms.md").read_text(encoding="utf-8"),
        "Minutes: Ana raises the budget. Bo calls for a vote. Cy checks the figures.",
    ],
    ids=lambda text: text[:20],
)
def test_stray_prose_is_no_hand(text):
    assert detect(text) is None


@pytest.mark.parametrize("seed", range(30 if THOROUGH else 1))
def test_no_damage_to_a_telling_raises(seed):
    chance = Random(seed)
    words = [word for telling in TUNING for word in telling.text.split(" ")]
    words += ["9" * 30, "1/0 pot", "0", "(", '"', "\n", "€1.250", "\x01", "ß", "0/0", "0bb", "99 limpers"]
    for telling in WORKED + TUNING:
        told = telling.text.split(" ")
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(told))
            told[at : at + chance.randrange(3)] = [chance.choice(chance.choice([words, words[-12:]]))]
        found = audit(text=" ".join(told))
        assert not [place.message for place in found.unreadable if "a bug" in place.message], " ".join(told)


def run_audit(tmp_path, text, *options):
    (tmp_path / "hand.txt").write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["audit", str(tmp_path / "hand.txt"), *options])


def test_audit_always_reads_a_telling_back_and_a_typed_hand_when_asked(tmp_path):
    told = f"{TO_THE_FLOP} Cy bets 5, Ana folds"
    assert "Players: Bo, Cy, Ana" in run_audit(tmp_path, told).stdout
    [hand] = json.loads(run_audit(tmp_path, told, "--json").stdout)["hands"]
    assert set(hand["read_back"]) == {"lines", "set_aside", "questions", "text", "is_told"}
    assert "Cy bets $10" not in run_audit(tmp_path, TEMPLATE).stdout
    assert "Cy bets $10" in run_audit(tmp_path, TEMPLATE, "--read-back").stdout


def test_text_that_cannot_be_placed_gets_a_template_that_is_a_legal_hand(tmp_path):
    result = run_audit(tmp_path, "There was a row about a pot last night.")
    assert (result.exit_code, TEMPLATE.split("\n")[0] in result.stdout) == (2, True)
    assert [ruling.verdict for ruling in rulings(TEMPLATE)] == ["legal"]
