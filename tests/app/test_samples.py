from collections import Counter
from importlib.resources import files

import pytest

from floorcall.grammar.formats import detect
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.records import Movement, MovementKind, Unreadable
from floorcall.model.ruling import Ruling
from floorcall.referee import rule_on_all
from support.typed import only
from tools.simulation.season import sample_files, season

SAMPLES = files("floorcall.sample_histories")


def outcomes(name):
    text = SAMPLES.joinpath(name).read_text(encoding="utf-8")
    found = list(rule_on_all(detect(text).read(Source(name, text), ReadOptions())))
    assert not only(Unreadable, found)
    return found


def rules_broken(found):
    return [finding.rule for ruling in only(Ruling, found) for finding in ruling.findings]


def ledger(found):
    results = Counter()
    for movement in only(Movement, found):
        results[movement.player] += movement.amount * (-1 if movement.kind is MovementKind.BUY_IN else 1)
    return results


def winnings(found):
    results = Counter()
    for ruling in only(Ruling, found):
        results.update(ruling.net)
    return results


def test_the_simulated_samples_are_what_the_simulator_writes():
    written = sample_files()
    stale = [name for name, text in written.items() if SAMPLES.joinpath(name).read_text("utf-8") != text]
    assert not stale, "run: python -m tools.simulation sample_histories"
    assert len(list(SAMPLES.joinpath("simulated-season").iterdir())) == len(season())


def test_the_season_has_its_planted_faults_and_no_others_and_adds_up():
    for night in season():
        found = outcomes(f"simulated-season/{night.hands[0].time:%Y-%m-%d}.txt")
        assert rules_broken(found) == [timed.hand.fault for timed in night.hands if timed.hand.fault]
        assert ledger(found) == winnings(found)


def test_the_first_night_is_legal_and_adds_up():
    found = outcomes("first-night.txt")
    assert not rules_broken(found)
    assert ledger(found) == winnings(found)


def test_the_poker_now_ledger_agrees_with_its_log():
    log = outcomes("simulated-poker-now/poker_now_log_simulated.csv")
    in_cents = ledger(outcomes("simulated-poker-now/ledger_simulated.csv"))
    assert ledger(log) == winnings(log)
    assert in_cents == {player: 100 * amount for player, amount in winnings(log).items()}


def test_the_results_sheet_adds_up():
    results = ledger(outcomes("simulated-results-2025.csv"))
    assert len(results) == 8
    assert results.total() == 0


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        (
            "disputed-hands.txt",
            "open-without-openers wrong-winner check-raise wrong-winner raise-not-reopened",
        ),
        ("textbook-hands.txt", "duplicate-card draw-mismatch check-raise"),
    ],
)
def test_the_disputes_get_their_rulings(name, rules):
    assert rules_broken(outcomes(name)) == rules.split()
