from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from floorcall.model.errors import FloorcallError
from floorcall.store.chips import parse_chip_value, round_together, worth_of


@pytest.mark.parametrize(
    ("text", "worth", "currency"),
    [
        ("$0.05", "0.05", "USD"),
        ("$.25", "0.25", "USD"),
        ("5c", "0.05", "USD"),
        ("0.5 cents", "0.005", "USD"),
        ("0,25 €", "0.25", "EUR"),
        ("2 cad", "2", "CAD"),
        ("CHF 0.10", "0.1", "CHF"),
        ("1500=$20", "1/75", "USD"),
        (" 10,000 chips = £5 ", "0.0005", "GBP"),
    ],
)
def test_chip_values_as_people_write_them(text, worth, currency):
    value = parse_chip_value(text)
    assert (worth_of(value), value.currency) == (Fraction(worth), currency)


@pytest.mark.parametrize("text", ["", "a lot", "$0", "0 = $5", "-$1", "$1 EUR", "$1,000", "$0.00001"])
def test_what_is_no_chip_value_is_refused(text):
    with pytest.raises(FloorcallError):
        parse_chip_value(text)


@given(st.lists(st.fractions(-1000, 1000, max_denominator=75)))
def test_rounding_makes_and_loses_no_coin(amounts):
    amounts = [*amounts, -sum(amounts, Fraction(0)), Fraction(0)]
    rounded = round_together(amounts, 5)
    assert sum(rounded) == rounded[-1] == 0
    assert all(near % 5 == 0 and abs(near - exact) < 5 for near, exact in zip(rounded, amounts, strict=True))
