import pytest

from floorcall.grammar import shapes
from floorcall.grammar.errors import LineError
from floorcall.grammar.rooms.grammars import room_shapes
from floorcall.grammar.shapes import NAME, Shapes

STARS = room_shapes("pokerstars")


@pytest.mark.parametrize(
    "text",
    [
        f"{NAME}: raises €1,250.50 to €2,000 and is all-in",
        f"{NAME}: shows [Ah 2d] (two pair, Aces and Deuces)",
        f"Seat 3: {NAME} showed [Ah 2d] and lost with high card Ace, and won (Rs. 15) with a pair of Sixes",
        "*** SECOND TURN *** [Kd 7c 2s] [9h]",
        f"{NAME}: raises lots",
    ],
)
def test_a_remembered_shape_is_what_lark_finds_in_the_line_itself(text):
    assert STARS.fit(text) == STARS.fit_afresh(text)
    assert list(STARS.fit_lines(f"{text}\n{text}")) == [STARS.fit_afresh(text)] * 2


def test_lines_that_differ_only_in_values_are_parsed_once():
    first, second = f"{NAME}: calls $1.25", f"{NAME}: calls $7.80"
    assert STARS.fit(first) is STARS.fit(second)
    assert second[STARS.parse(second).first["AMOUNT"]] == "$7.80"
    assert STARS.fit("Board [Ah Td 2c]") is STARS.fit("Board [3s 4s Kd]")


def test_shapes_are_forgotten_when_there_are_too_many(monkeypatch):
    monkeypatch.setattr(shapes, "REMEMBERED_SHAPES", 2)
    forgetful = Shapes("rooms/pokermavens.lark")
    first = forgetful.fit("Rake (1)")
    forgetful.fit("Rake (11)"), forgetful.fit("Rake (111)")
    assert forgetful.fit("Rake (1)") is not first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{NAME}: calls lots", "found “lots” after “Ana: calls”, expected an amount"),
        (f"{NAME}: raises 4 to", "found the end of the line after “Ana: raises 4 to”, expected an amount"),
        (f"{NAME}: dances", "found “dances” after “Ana:”, expected an action such as"),
        ("Board \x1b[2J", "found “�[2J” after “Board”, expected"),
        (
            "The deck is reshuffled €",
            "found “€” after “The deck is reshuffled”, expected the end of the line",
        ),
        ("x" * 10_001, "a line may have at most 10,000 characters"),
    ],
    ids=range(6),
)
def test_a_refusal_says_what_was_found_and_what_was_expected(text, message):
    with pytest.raises(LineError) as refusal:
        STARS.parse(text, "Ana")
    assert str(refusal.value).startswith(message)
