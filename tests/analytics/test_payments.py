import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from floorcall.analytics.settling.payments import EXACT_UP_TO, Payment, fewest_payments, through_banker


def balances_of(amounts):
    return {f"p{index:04}": amount for index, amount in enumerate([*amounts, -sum(amounts)])}


def assert_clears(plan, balances):
    received = Counter()
    for payment in plan.payments:
        assert payment.amount > 0
        received.update({payment.payee: payment.amount, payment.payer: -payment.amount})
    assert received == Counter(balances)


def fewest_by_brute_force(amounts):
    """The first player hands their whole balance to one of the others, tried in every way."""
    first, *rest = [amount for amount in amounts if amount] or [0]
    options = (
        1 + fewest_by_brute_force([*rest[:i], other + first, *rest[i + 1 :]])
        for i, other in enumerate(rest)
        if other * first < 0
    )
    return min(options, default=0)


def count_largest_first(amounts):
    amounts, count = sorted(amounts), 0
    while amounts[0]:
        paid = min(-amounts[0], amounts[-1])
        amounts, count = sorted([amounts[0] + paid, *amounts[1:-1], amounts[-1] - paid]), count + 1
    return count


@given(st.lists(st.integers(-12, 12), max_size=8))
def test_no_shorter_list_exists(amounts):
    balances = balances_of(amounts)
    plan = fewest_payments(balances)
    assert_clears(plan, balances)
    assert plan.fewest
    assert len(plan.payments) == fewest_by_brute_force(balances.values())
    assert not {paid.payer for paid in plan.payments} & {paid.payee for paid in plan.payments}


def test_beats_matching_the_largest_first():
    balances = {"Ana": 90, "Bo": 80, "Cy": -70, "Dee": -60, "Eli": -30, "Flo": -10}
    assert count_largest_first(balances.values()) == 5
    assert fewest_payments(balances).payments == (
        Payment("Cy", "Bo", 70),
        Payment("Dee", "Ana", 60),
        Payment("Eli", "Ana", 30),
        Payment("Flo", "Bo", 10),
    )


def hidden_groups(count, size):
    """Groups that each sum to zero, in amounts too large to cancel by chance."""
    rng = random.Random(count)
    groups = (balances_of([rng.randrange(-(10**12), 10**12) for _ in range(size - 1)]) for _ in range(count))
    amounts = [amount for group in groups for amount in group.values()]
    rng.shuffle(amounts)
    return balances_of(amounts[:-1])


@pytest.mark.parametrize(("count", "size"), [(4, 4), (2, 8), (1, 16), (EXACT_UP_TO // 4, 4)])
def test_finds_hidden_groups_at_a_full_table(count, size):
    balances = hidden_groups(count, size)
    plan = fewest_payments(balances)
    assert_clears(plan, balances)
    assert (len(plan.payments), plan.fewest) == (count * (size - 1), True)


def test_a_larger_crowd_gets_a_good_answer_that_claims_no_proof():
    balances = hidden_groups(15, 3)
    plan = fewest_payments(balances)
    assert_clears(plan, balances)
    assert (len(plan.payments), plan.fewest) == (30, False)


def test_thousands_of_players_are_cleared():
    balances = hidden_groups(1, 6539)
    plan = fewest_payments(balances)
    assert_clears(plan, balances)
    assert len(plan.payments) < len(balances)


@given(st.permutations(list(balances_of([5, 5, -5, 3, 3, -4, -2]).items())))
def test_the_order_of_the_players_does_not_matter(items):
    assert fewest_payments(dict(items)) == fewest_payments(dict(sorted(items)))


def test_balances_that_do_not_cancel_are_a_bug():
    with pytest.raises(ValueError, match="zero"):
        fewest_payments({"Ana": 5, "Bo": -4})


def test_a_banker_is_party_to_every_payment():
    assert through_banker({"Ana": 9, "Bo": -4, "Cy": -5, "Dee": 0}, "Bo").payments == (
        Payment("Cy", "Bo", 5),
        Payment("Bo", "Ana", 9),
    )
