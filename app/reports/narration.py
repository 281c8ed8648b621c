"""A ruling told in words, action by action, for the terminal, the report page and the replayer."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from msgspec import Struct

from floorcall.model.cards import cards_text
from floorcall.model.findings import Finding, Rule
from floorcall.model.games import Family
from floorcall.model.money import Amount, money_text
from floorcall.model.ruling import Action, Move, Pot, Ruling, Share
from floorcall.model.text import counted, listed


class Step(Struct, frozen=True):
    action: Action
    text: str
    choices: str
    """What the player could legally have done, where the ruling was asked to explain itself."""
    finding: Finding | None


class Chapter(Struct, frozen=True):
    """One street."""

    title: str
    steps: list[Step]


def headline(ruling: Ruling) -> str:
    hand = ruling.hand
    return f"Hand {hand.number}: {hand.game.title}, {hand.stakes.text(hand.currency)}"


def seat_lines(ruling: Ruling) -> list[str]:
    """Each player's stack and cards, as far as they are known, from the dealer's left."""
    hand, lines = ruling.hand, []
    seats = {seat.player: seat for seat in hand.seats}
    for result in ruling.players:
        if seat := seats.get(result.player):
            facts = ["dealer"] if seat.number == hand.button else []
            facts += [] if seat.stack is None else [money_text(seat.stack, hand.currency)]
            facts += [f"dealt {cards_text(result.dealt)}"] if result.dealt else []
            lines.append(f"{seat.player} ({', '.join(facts)})" if facts else seat.player)
    return lines


def chapters(ruling: Ruling) -> list[Chapter]:
    told = []
    findings = {(finding.at, finding.player): finding for finding in reversed(ruling.findings)}
    for street in range(ruling.last_street + 1):
        actions = (action for action in ruling.actions if action.street == street)
        steps = [
            Step(
                action,
                action_text(ruling, action),
                choices_text(ruling, action),
                findings.pop((action.at, action.player), None),
            )
            for action in actions
        ]
        dealt = _board_text(ruling, street)
        if steps or dealt:
            title = ruling.hand.game.rounds[street].capitalize()
            told.append(Chapter(f"{title}: {dealt}" if dealt else title, steps))
    return told


def action_text(ruling: Ruling, action: Action) -> str:
    money = partial(money_text, currency=ruling.hand.currency)
    opens = ruling.hand.game.needs_openers and action.street == 0
    completes = ruling.hand.game.family is Family.STUD and action.street == 0 and action.faced
    bets = "opens for" if opens else "completes to" if completes else "bets"
    draws = f"draws {action.count}" + (f", discarding {cards_text(action.cards)}" if action.cards else "")
    did = {
        Move.POST: f"posts the {action.forced} of {money(action.added)}",
        Move.BRING_IN: f"brings in for {money(action.added)}",
        Move.FOLD: "folds",
        Move.CHECK: "checks",
        Move.CALL: f"calls {money(action.added)}",
        Move.BET: f"{bets} {money(action.total)}",
        Move.RAISE: f"raises to {money(action.total)}",
        Move.DRAW: draws if action.count else "stands pat",
        Move.REFUND: f"takes back {money(-action.added)}",
        Move.SHOW: f"shows {cards_text(action.cards)}".strip(),
        Move.MUCK: "mucks",
    }[action.move]
    return f"{action.player} {did}{' and is all in' if action.all_in and action.added > 0 else ''}"


def choices_text(ruling: Ruling, action: Action) -> str:
    """Such as ``fold, call $6 or raise to $14-$200``."""
    if (choices := action.choices) is None or action.move is Move.BRING_IN:
        return ""
    money = partial(money_text, currency=ruling.hand.currency)
    options = ["fold", f"call {money(choices.call)}"] if choices.call else ["check"]
    is_unopened = ruling.hand.game.needs_openers and not action.street and not action.faced
    lacks_openers = any(one.player == action.player and one.had_openers is False for one in ruling.players)
    if choices.least is not None and not (is_unopened and lacks_openers):
        verb = "raise to" if action.faced or action.total > action.added else "bet"
        if choices.most is None:
            size = f"{money(choices.least)} or more"
        elif choices.most == choices.least:
            size = money(choices.least)
        else:
            size = f"{money(choices.least)}{' or ' if choices.only_ends else '–'}{money(choices.most)}"
        options.append(f"{verb} {size}")
    return listed(options, "or")


def pot_lines(ruling: Ruling) -> list[str]:
    """How each pot formed, and who won it with what."""
    money = partial(money_text, currency=ruling.hand.currency)
    if ruling.cancelled:
        return ["The hand was called off, and every bet went back."]
    if ruling.passed_out:
        return [f"The hand was passed out: {money(ruling.carried_out)} rides to the next deal."]
    if not ruling.decided:
        return [f"The hand has no result. The pot was {money(ruling.pot)} where the record stops."]
    if any(finding.rule is Rule.DUPLICATE_CARD for finding in ruling.findings):
        return [f"The pot was {money(ruling.pot)}. With a fouled deck nobody wins it: every bet goes back."]
    lines = []
    if ruling.hand.carried_in:
        lines.append(f"{money(ruling.hand.carried_in)} was carried in from a passed-out hand.")
    for index, pot in enumerate(ruling.pots):
        wins = " ".join(_share_text(ruling, share) for share in pot.shares)
        lines.append(
            f"{_pot_name(ruling, index)} of {money(pot.amount)}{_how_it_formed(ruling, index, pot)}. {wins}"
        )
    if ruling.rake:
        lines.append(f"The house kept {money(ruling.rake)}.")
    return lines


def money_list(ruling: Ruling, amounts: dict[str, Amount]) -> str:
    """``Ana +$7, Bo -$6``, winners first."""
    ordered = sorted(amounts.items(), key=lambda item: -item[1])
    currency = ruling.hand.currency
    return ", ".join(
        f"{name} {money_text(amount, currency, signed=True)}" for name, amount in ordered if amount
    )


def owed_text(ruling: Ruling) -> str:
    """The money that would put the hand right, or nothing."""
    text = money_list(ruling, ruling.owed)
    if gap := sum(ruling.owed.values()):
        whose = "the house or the count" if ruling.rake or gap > 0 else "the table"
        text += f" ({money_text(abs(gap), ruling.hand.currency)} {'from' if gap > 0 else 'to'} {whose})"
    return text


def _board_text(ruling: Ruling, street: int) -> str:
    sizes = ruling.hand.game.board
    if not sizes:
        return cards_text(ruling.boards[0]) if ruling.boards and street == ruling.last_street else ""
    end = list(accumulate(sizes))[street]
    dealt = dict.fromkeys(cards_text(board[end - sizes[street] : end]) for board in ruling.boards)
    return "  |  ".join(cards for cards in dealt if cards)


def _pot_name(ruling: Ruling, index: int) -> str:
    if len(ruling.pots) == 1:
        return "Pot"
    return "Main pot" if index == 0 else "Side pot" if len(ruling.pots) == 2 else f"Side pot {index}"


def _how_it_formed(ruling: Ruling, index: int, pot: Pot) -> str:
    if len(ruling.pots) == 1:
        return ""
    put_in = {result.player: result.put_in for result in ruling.players}
    money = partial(money_text, currency=ruling.hand.currency)
    parts = list(_limits(ruling, index, put_in))
    span = " ".join(f"{word} {name}'s all-in of {money(put_in[name])}" for word, name in parts)
    return f", each player's chips {span}, played for by {listed(pot.contenders)}"


def _limits(ruling: Ruling, index: int, put_in: dict[str, Amount]) -> Iterator[tuple[str, str]]:
    for word, lower in (("above", index - 1), ("up to", index)):
        if 0 <= lower < len(ruling.pots) - 1:
            deeper = ruling.pots[lower + 1].contenders
            if capped := [name for name in ruling.pots[lower].contenders if name not in deeper]:
                yield word, min(capped, key=put_in.__getitem__)


def _share_text(ruling: Ruling, share: Share) -> str:
    amount = money_text(share.amount, ruling.hand.currency)
    if not share.winners:
        return f"Nobody is shown to win {amount}."
    verb = "wins" if len(share.winners) == 1 else "split"
    if ruling.owed:
        verb = f"should {verb.removesuffix('s')}"
    where = f" for the {share.half}" if share.half else ""
    where += f" on board {share.board + 1}" if len(ruling.boards) > 1 and share.winning_hand else ""
    hand = f" with {share.winning_hand}" if share.winning_hand else ""
    return f"{listed(share.winners)} {verb} {amount}{where}{hand}."


def tally(hands: int, illegal: int, incomplete: int, warnings: int, unreadable: int) -> str:
    parts = [f"{hands - illegal - incomplete:,} legal", f"{illegal:,} illegal"]
    parts += [f"{incomplete:,} incomplete"] if incomplete else []
    extras = [counted(warnings, "warning")] if warnings else []
    extras += [f"{counted(unreadable, 'place')} could not be read"] if unreadable else []
    return "; ".join([f"{counted(hands, 'hand')}: {', '.join(parts)}", *extras]) + "."
