"""Writes who was given the pot of a told hand."""

import re

from floorcall.grammar.notation.telling.deeds import BETTING, GROUPS, Act, Deed, QuestionError, Someone
from floorcall.grammar.notation.telling.script import Script
from floorcall.model.events import Span
from floorcall.model.money import UNIT, Amount

_PRIZES = {"MAIN_POT": "the main pot", "SIDE_POT": "the side pot", "HIGH": "the high", "LOW": "the low"}


class Payouts:
    def __init__(self, script: Script) -> None:
        self._script, self._turns, self._game = script, script.turns, script.game
        self._account, self._write = script.account, script.write
        self.mucked: set[str] = set()
        self._payouts: list[tuple[Deed, list[str]]] = []

    def take(self, deed: Deed) -> bool:
        """False if it does not say who was paid."""
        turns = self._turns
        if (not turns.acted and not turns.street) or (
            turns.waiting and any(d.act in BETTING for d in self._script.later)
        ):
            self._account.set_aside.setdefault(deed.at, False)
            return True
        standing = [name for name in turns.live if name not in self.mucked]
        if "SPLITS" in deed.marks and (len(deed.who) < 2 or deed.who[0] in GROUPS):
            named = [name for name in deed.recent if name in standing] if len(standing) > 2 else standing
            # With three or more left, a bare "split pot" may mean any two of them.
            is_open = len(named) > 2 and not (deed.who and deed.who[0] in GROUPS)
            if is_open or (len(named) < 2 and len(turns.live) > 1):
                raise self._script.unclear(deed, "Who shared the pot in {}?")
            self._payouts.append((deed, named))
        elif len(turns.live) == 1 and not (deed.size and set(deed.who) <= {*turns.live, Someone.HE}):
            self._payouts.append((deed, []))
        elif deed.who and deed.who[0] not in (*GROUPS, Someone.DEALER):
            self._payouts.append((deed, [self._script.one_player(deed, name) for name in deed.who]))
        else:
            return False
        self._script.is_paid = True
        return True

    def write(self) -> None:
        turns = self._turns
        told = [(deed, players) for deed, players in self._payouts if not deed.marks & {"BEATS", "LOSES"}]
        if not told and len(turns.live) == 2:
            for deed, players in self._payouts[:1]:
                winners = [name for name in turns.live if (name in players) != ("LOSES" in deed.marks)]
                told = [(Deed(Act.WIN, deed.at, deed.sentence), winners)]
        lines: dict[str, Span] = {}
        for deed, players in told:
            prizes = [
                words
                for mark, words in _PRIZES.items()
                if mark in deed.marks or f"{mark[:4].lower()} " in deed.text
            ]
            if len(players) > 1:
                lines.setdefault(
                    f"{' and '.join(players)} split {' and '.join(prizes) or 'the pot'}", deed.at
                )
            elif players:
                amount = self._sum_won(deed, players[0]) if len(prizes) < 2 else None
                words = " of ".join([*([self._script.money(amount)] if amount else []), *prizes[:1]])
                words = " and ".join([words, *prizes[1:]]) or ("half" if "HALF" in deed.marks else "")
                lines.setdefault(f"{players[0]} wins {words}".strip(), deed.at)
        sole = {players[0] for deed, players in told if len(players) == 1 and not deed.size}
        is_whole = not any(deed.marks & {*_PRIZES, "HALF"} or "main" in deed.text for deed, _ in told)
        if is_whole and ((len(sole) > 1 and not turns.all_in) or (sole and any(len(p) > 1 for _, p in told))):
            raise QuestionError("Who was given the pot?")
        for text, at in lines.items():
            self._write(text, at)

    def _sum_won(self, deed: Deed, player: str) -> Amount | None:
        """None for a sum that may be the winner's profit, or the pot in round figures."""
        turns = self._turns
        pot = turns.pot - turns.uncalled
        if deed.size is None or deed.size.is_rough:
            # A short stack who "wins" has won the main pot, but one who takes everything has not.
            is_short = sum(turns.put_in[name] > turns.put_in[player] for name in turns.live) > 1
            told = self._account.quote(deed.at).lower()
            return (
                pot
                if is_short and re.search("everything|whole|entire|it all|the lot|scoop|all the", told)
                else None
            )
        amount = self._script.setting.amount(deed.size)
        if amount in (pot - turns.put_in[player], turns.pot - turns.put_in[player]):
            return None
        is_round = not amount % (10 * UNIT) and abs(amount - pot) * 20 < pot
        if is_round and amount not in (pot, turns.pot):
            raise self._script.unclear(deed, f"Was {player} paid exactly the sum in {{}}?")
        return amount
