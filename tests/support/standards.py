"""Small hands in the two open standards, with invented names and numbers."""

import json

from floorcall.grammar.formats import detect
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import decimal_text
from floorcall.referee import rule_on_all


def read(text, file="hands"):
    return list(detect(text).read(Source(file, text), ReadOptions()))


def rulings(text, file="hands"):
    return list(rule_on_all(read(text, file)))


def nets(ruling):
    return {player: decimal_text(net) for player, net in ruling.net.items() if net}


def faults(ruling):
    return [str(finding.rule) for finding in ruling.findings if finding.severity != "note"]


def marked(text, span):
    """The text that a span points at."""
    line = text.split("\n")[span.line - 1]
    return line[span.start : span.end] if span.end else line


def phh(actions, **fields):
    """No-limit hold'em for Ana, Bo and Cy. Actions are parted by commas, and fields are TOML text."""
    fields = {
        "variant": "'NT'",
        "antes": "[0, 0, 0]",
        "blinds_or_straddles": "[1, 2, 0]",
        "min_bet": "2",
        "starting_stacks": "[100, 100, 100]",
        "players": "['Ana', 'Bo', 'Cy']",
        "actions": "[\n" + "".join(f"  '{action.strip()}',\n" for action in actions.split(",")) + "]",
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def ohh(rounds, wins, *, pot=None, rake=0, **fields):
    """No-limit hold'em for Ana (0), Bo (1) and Cy (2), who has the button.

    A round is its street, its cards and its actions. An action is a player's id, its name and then
    an amount or a list of cards.
    """
    names = ("Ana", "Bo", "Cy")
    hand = {
        "spec_version": "1.4.6",
        "site_name": "Kitchen",
        "game_number": "17",
        "start_date_utc": "2026-03-06T20:15:00Z",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "currency": "USD",
        "dealer_seat": 3,
        "small_blind_amount": 1,
        "big_blind_amount": 2,
        "players": [{"id": n, "seat": n + 1, "name": names[n], "starting_stack": 100} for n in range(3)],
        "rounds": [
            {"id": n, "street": street, "cards": cards.split(), "actions": [_action(*a) for a in actions]}
            for n, (street, cards, actions) in enumerate(rounds)
        ],
        "pots": [
            {
                "amount": sum(wins.values()) + rake if pot is None else pot,
                "rake": rake,
                "player_wins": [{"player_id": n, "win_amount": amount} for n, amount in wins.items()],
            }
        ],
    } | fields
    return json.dumps({"ohh": {k: v for k, v in hand.items() if v is not None}}, indent=2) + "\n"


def _action(player, name, detail=None, all_in=False):
    action = {"player_id": player, "action": name, "is_allin": all_in}
    if detail is not None:
        action["cards" if isinstance(detail, list) else "amount"] = detail
    return action
