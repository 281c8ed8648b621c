"""``floorcall disputes``: flagged hands, and accepting or dismissing their rulings."""

from pathlib import Path
from typing import Annotated

import typer

from floorcall.cli.options import JsonOption, StoreOption, refuse_early_options
from floorcall.cli.output import messages, plain, print_json, results, table
from floorcall.model.money import Amount, Currency, decimal_text, money_text
from floorcall.model.text import counted

commands = typer.Typer()
disputes = typer.Typer()
commands.add_typer(disputes, name="disputes")

HandArgument = Annotated[str, typer.Argument(metavar="HAND", help="The hand's number or id.")]
SessionOption = Annotated[str | None, typer.Option("--session", metavar="SESSION", help="Only this session.")]
NoteOption = Annotated[str, typer.Option("--note", metavar="TEXT", help="Why, for the record.")]


@disputes.callback(invoke_without_command=True)
def list_disputes(
    context: typer.Context,
    session: SessionOption = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """List flagged hands, and accept or dismiss their rulings."""
    if context.invoked_subcommand:
        return refuse_early_options(context)
    from floorcall.analytics.sessions.catalog import Sessions
    from floorcall.analytics.settling.disputes import flagged_hands
    from floorcall.analytics.store import Store

    sessions = Sessions(Store(store).snapshot())
    hands = flagged_hands(sessions, None if session is None else [sessions.find(session)])
    if as_json:
        rows = [
            {
                "id": hand.id,
                "number": hand.number,
                "session": hand.session,
                "rules": hand.rules,
                "currency": hand.currency,
                "owed": {player: decimal_text(amount) for player, amount in hand.owed.items()},
                "status": hand.status,
                "note": hand.decision.note if hand.decision else "",
            }
            for hand in hands
        ]
        return print_json({"disputes": rows})
    if not hands:
        return results.print("No hand is flagged.")
    grid = table(counted(len(hands), "flagged hand"), ["Session", "Hand", "Rules", "Remedy", "Ruling"])
    grid.columns[0].no_wrap = True
    for hand in hands:
        status = (
            f"{hand.status}: {hand.decision.note}" if hand.decision and hand.decision.note else hand.status
        )
        cells = hand.session, hand.number, "\n".join(hand.rules), _remedy(hand.owed, hand.currency), status
        grid.add_row(*map(plain, cells))
    results.print(grid)
    return messages.print("A remedy counts in settling up after: floorcall disputes accept HAND")


@disputes.command()
def accept(
    hand: HandArgument, session: SessionOption = None, note: NoteOption = "", store: StoreOption = None
) -> None:
    """Accept a ruling, so that its remedy counts in settling up."""
    _decide(store, hand, session, accepted=True, note=note)


@disputes.command()
def dismiss(
    hand: HandArgument, session: SessionOption = None, note: NoteOption = "", store: StoreOption = None
) -> None:
    """Dismiss a ruling: the hand stands as it was paid."""
    _decide(store, hand, session, accepted=False, note=note)


@disputes.command()
def reopen(hand: HandArgument, session: SessionOption = None, store: StoreOption = None) -> None:
    """Forget that a ruling was accepted or dismissed."""
    _decide(store, hand, session, accepted=None)


def _decide(
    folder: Path | None, text: str, session: str | None, accepted: bool | None, note: str = ""
) -> None:
    from floorcall.analytics.edits import decide
    from floorcall.analytics.sessions.catalog import Sessions
    from floorcall.analytics.settling.disputes import find_flagged
    from floorcall.analytics.store import Store
    from floorcall.analytics.store.user_data import Decision

    store = Store(folder)
    hand = find_flagged(Sessions(store.snapshot()), text, session)
    decide(store, hand.id, None if accepted is None else Decision(accepted, note))
    outcome = {
        True: f"accepted. Settling up now counts: {_remedy(hand.owed, hand.currency)}"
        if hand.owed
        else "accepted. It moves no money",
        False: "dismissed. The hand stands as it was paid",
        None: "open again",
    }[accepted]
    results.print(plain(f"The ruling on hand {hand.number} of {hand.session} is {outcome}."), soft_wrap=True)


def _remedy(owed: dict[str, Amount], currency: Currency) -> str:
    return ", ".join(
        f"{player} {money_text(amount, currency, signed=True)}" for player, amount in owed.items()
    )
