from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from floorcall.model import events
from floorcall.model.cards import UNSEEN
from floorcall.model.findings import Rule, Severity
from floorcall.model.ruling import Verdict
from floorcall.referee import rule_on
from floorcall.reports.narration import pot_lines
from floorcall.reports.public_ruling import ruling_json
from support.legal_hands import EFFORT, simulated, worked

seeded = settings(
    max_examples=1000 * EFFORT,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
any_ruling = st.deferred(lambda: st.sampled_from(simulated()) | st.sampled_from(worked()))
legal_ruling = st.deferred(
    lambda: st.sampled_from([ruling for ruling in simulated() + worked() if ruling.verdict is Verdict.LEGAL])
)


def violations(ruling):
    return [(f.rule, f.message) for f in ruling.findings if f.severity is Severity.VIOLATION]


def chips_lost(ruling):
    came_in = sum(player.put_in for player in ruling.players) + ruling.hand.carried_in + ruling.house_added
    return came_in - sum(player.won for player in ruling.players) - ruling.rake - ruling.carried_out


def test_chips_are_conserved_in_every_legal_hand():
    legal = [ruling for ruling in simulated() + worked() if ruling.verdict is Verdict.LEGAL]
    assert len(legal) > 400
    assert {chips_lost(ruling) for ruling in legal} == {0}


@seeded
@given(any_ruling, st.randoms())
def test_a_scrambled_hand_gets_a_ruling_and_loses_no_chips_in_silence(ruling, random):
    story = list(ruling.hand.events)
    names = [seat.player for seat in ruling.hand.seats] + ["Stranger"]
    for _ in range(random.randint(1, 4)):
        event = random.choice(random.choice([story, random.choice(worked()).hand.events]) or [None])
        if event in story and random.random() < 0.7:
            story.remove(event)
        if event and random.random() < 0.7:
            if isinstance(event, events.PlayerEvent) and (event.player not in names or random.random() < 0.3):
                event = replace(event, player=random.choice(names))
            story.insert(random.randint(0, len(story)), event)
    scrambled = rule_on(replace(ruling.hand, events=tuple(story)), explain=True)

    assert ruling_json(scrambled, explain=True)["verdict"] in list(Verdict)
    assert pot_lines(scrambled)
    if scrambled.decided and chips_lost(scrambled):
        explains = {Rule.WRONG_PAYOUT, Rule.WRONG_WINNER, Rule.DUPLICATE_CARD, Rule.OPEN_WITHOUT_OPENERS}
        if scrambled.rake > scrambled.pot:
            explains.add(Rule.WRONG_RAKE)
        assert explains & {finding.rule for finding in scrambled.findings}


@seeded
@given(legal_ruling, st.randoms())
def test_hiding_cards_never_creates_a_violation(ruling, random):
    def hide(cards):
        return tuple(UNSEEN if random.random() < 0.4 else card for card in cards)

    story = [
        replace(event, **{field: hide(getattr(event, field)) for field in fields})
        for event in ruling.hand.events
        for fields in [{"cards", "down", "up", "discards", "drawn"} & set(event.__struct_fields__)]
    ]
    assert violations(rule_on(replace(ruling.hand, events=tuple(story)))) == []


@seeded
@given(legal_ruling, st.randoms())
def test_hiding_stacks_never_creates_a_violation(ruling, random):
    """The record must still say who was all in, and for how much."""
    all_in = {action.player for action in ruling.actions if action.all_in}
    spelled_out = {event.player for event in ruling.hand.events if says_all_in_with_amount(event)}
    seats = tuple(
        replace(seat, stack=None)
        if seat.player not in all_in - spelled_out and random.random() < 0.7
        else seat
        for seat in ruling.hand.seats
    )
    assert violations(rule_on(replace(ruling.hand, seats=seats))) == []


def says_all_in_with_amount(event):
    return getattr(event, "all_in", False) and event.amount is not None
