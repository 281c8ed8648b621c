"""Writes a telling's checks, calls, folds and wagers as plain lines, each with its player and its size."""

from floorcall.grammar.notation.telling.deeds import BETTING, GROUPS, Act, Deed, Someone
from floorcall.grammar.notation.telling.script import Script
from floorcall.grammar.notation.telling.values import may_be_a_pair, may_be_cards
from floorcall.model.events import Span
from floorcall.model.games import Family
from floorcall.model.money import CENT, UNIT, Amount
from floorcall.model.positions import named_by_position
from floorcall.model.stakes import Limit
from floorcall.model.text import listed

_ALL_IN = {"ALL_IN", "SHOVES", "PUTS_ALL_IN"}
_STILL_IN = (*BETTING, Act.DRAW, Act.MUCK, Act.WIN)


class Betting:
    def __init__(self, script: Script) -> None:
        self._script, self._turns, self._write = script, script.turns, script.write
        self._stakes, self._money = script.setting.stakes, script.money
        self._second_halves: dict[str, Deed] = {}
        self._rest_fold_at: Span | None = None
        """Where the others were said to fold. Who they are shows as play passes them by."""
        self.unread: dict[str, Deed] = {}
        """Words in this round about a player, which may be that player's action."""
        self.has_wrong_turn = False
        self.assumed_straddle: Amount = 0
        self.unsure_street: int | None = None
        """One that nobody mentioned, or that came before the last round was over."""
        self._folded_by_name: set[str] = set()

    def take(self, deed: Deed) -> None:
        turns = self._turns
        if deed.act in (Act.FOLDS_TO, Act.CHECKS_TO):
            self._pass_to(deed)
        elif deed.who and deed.who[0] in GROUPS:
            self._take_group(deed)
        elif deed.who:
            named = [self._named(deed, name) for name in deed.who]
            if (
                turns.anyone_may_lead
                and len(named) > 1
                and deed.act is Act.CHECK
                and set(named) >= set(turns.able)
            ):
                self._everyone_checks(deed.at)
                return
            for player in sorted(named, key=lambda name: (*turns.queue, name).index(name)):
                self._take_turn(deed, player)
        elif deed.act is Act.FOLD and not turns.street and self._script.seating.extras:
            self._rest_fold_at = deed.at
        else:
            self._take_turn(deed, self._next_up(deed))

    def finish_round(self, at: Span, *, is_last: bool = False) -> None:
        """Those who have not acted have folded, if nothing more is heard of them."""
        script, turns = self._script, self._turns
        self._play_second_halves(None)
        for player in turns.waiting[:]:
            is_told = self._rest_fold_at is not None and not script.is_heard_of_later(player, *_STILL_IN)
            # Nothing is filled in behind a player who has yet to act, as it would be out of turn.
            if turns.waiting[:1] != [player] or (
                is_last and not is_told and player not in script.seating.extras
            ):
                break
            if turns.street == 0 and not turns.owed_by(player) and turns.level and not is_last:
                self._assume(player, Act.CHECK, at, "the big blind did not raise")
            elif (len(turns.live) > 2 or is_last) and turns.owed_by(player) and self._may_have_folded(player):
                self._assume(player, Act.FOLD, at, "not heard of again")
        self._rest_fold_at, self.unread = None, {}

    def _named(self, deed: Deed, name: str) -> str:
        self._play_second_halves(deed)
        in_play = [each for each in self._turns.waiting if each not in self._script.seating.extras]
        return self._script.one_player(deed, name, next_up=next(iter(in_play), ""))

    def _next_up(self, deed: Deed) -> str:
        turns = self._turns
        self._play_second_halves(deed)
        is_sure = turns.street > 0 or not self._script.seating.extras or len(turns.live) == 2
        in_play = [name for name in turns.waiting if name not in self._script.seating.extras]
        if not is_sure and len(in_play) == 1 and turns.acted:
            return in_play[0]
        if not turns.waiting or turns.anyone_may_lead or not is_sure:
            raise self._script.unclear(deed, "Whose action is {}?")
        return turns.waiting[0]

    def _pass_to(self, deed: Deed) -> None:
        turns = self._turns
        target = self._named(deed, deed.who[0]) if deed.who else None
        if deed.act is Act.FOLDS_TO and target is None:
            self._rest_fold_at = deed.at
        elif target not in turns.waiting or (turns.anyone_may_lead and len(turns.able) > 2):
            raise self._script.unclear(deed, "Who acted in {}?")
        elif turns.anyone_may_lead:
            turns.lead_with(next(name for name in turns.able if name != target))
        while target and turns.waiting and turns.waiting[0] != target:
            self._act(Deed(Act.FOLD if deed.act is Act.FOLDS_TO else Act.CHECK, deed.at, 0), turns.waiting[0])

    def _take_group(self, deed: Deed) -> None:
        script, turns, group = self._script, self._turns, deed.who[0]
        self._play_second_halves(deed)
        in_play = [name for name in turns.waiting if name not in script.seating.extras]
        if deed.act is Act.FOLD and group is not Someone.SOME:
            self._rest_fold_at = deed.at
            return
        if deed.act is Act.FOLD and not turns.street and self._stakes.big_blind and not turns.raiser:
            return  # Seats that fold before anyone has entered change nothing.
        if deed.act is Act.CHECK and turns.anyone_may_lead and deed.count in (None, len(turns.waiting)):
            self._everyone_checks(deed.at)
            return
        count = deed.count or (2 if group is Someone.BOTH else None)
        players = (
            turns.waiting
            if count == len(turns.waiting) and turns.street == 0 != len(in_play) - count
            else in_play
        )
        is_in_turn = count is not None and deed.act is not Act.CALL and not turns.anyone_may_lead
        if (
            group is Someone.SOME
            and players[:count] == [name for name in players if name.startswith("Limper ")][:count]
        ):
            is_in_turn = count is not None
        if deed.act is Act.WAGER and deed.marks & _ALL_IN and len(players) == 2:
            self._take_turn(deed, players[0])
            self._take_turn(Deed(Act.CALL, deed.at, deed.sentence), players[1])
            return
        is_unsure = (
            players != turns.waiting and count is None and turns.street == 0 and group is not Someone.WE
        )
        if (
            not players
            or deed.act is Act.WAGER
            or is_unsure
            or (count not in (None, len(players)) and not is_in_turn)
        ) and not (group is Someone.BOTH and deed.act is Act.CHECK and len(turns.live) == 2 and players):
            raise script.unclear(deed, "Who is meant in {}?")
        for player in players[:count]:
            self._take_turn(deed, player)

    def _everyone_checks(self, at: Span) -> None:
        self._write("Everyone checks", at)
        self._turns.acted |= set(self._turns.queue)
        self._turns.queue = []

    def _take_turn(self, deed: Deed, player: str) -> None:
        script, turns = self._script, self._turns
        if deed.then and player in turns.acted and turns.owed_by(player) and deed.act is not Act.WAGER:
            deed = deed.then
        if self._second_halves.get(player, deed).act is deed.act:
            self._second_halves.pop(player, None)
        if deed.act is Act.FOLD and player not in turns.live:
            return
        self._allow_the_lead(player)
        turns.lead_with(player)
        has_folded = player not in turns.live and player in self._folded_by_name and deed.who == (player,)
        if player not in turns.waiting and not (has_folded and deed.act is Act.CALL):
            self._allow_wrong_turn(deed, f"Was it {player}'s turn at {{}}?")
        for skipped in turns.queue[: turns.queue.index(player)] if player in turns.waiting else ():
            is_silent = turns.owed_by(skipped) or skipped in script.seating.extras
            if skipped != turns.queue[0]:
                break  # Someone was passed over, so a fold filled in here would be out of turn too.
            if is_silent and self._may_have_folded(skipped):
                self._assume(skipped, Act.FOLD, deed.at, "not heard of again")
            elif self._folds_later(skipped) and not script.account.tells_of_a_wrong_turn:
                self._assume(skipped, Act.FOLD, deed.at, "told later, and taken to be in turn")
            else:
                self._allow_wrong_turn(deed, f"What did {skipped} do before {{}}?")
        self._act(deed, player)
        if deed.then:
            self._second_halves[player] = deed.then

    def _allow_the_lead(self, player: str) -> None:
        """Who leads after the draw is a house custom, and one that was not told accuses nobody."""
        script, turns = self._script, self._turns
        rules = script.account.terms.rules
        is_first = (
            turns.anyone_may_lead and turns.able[0] == player != turns.opener and script.game.needs_openers
        )
        if is_first and "opener leads" not in rules and not script.account.tells_of_a_wrong_turn:
            rules.append("left of dealer leads")
            script.setting.assumed["House rules"] = "the dealer's left leads after the draw, as it did here"

    def _allow_wrong_turn(self, deed: Deed, question: str) -> None:
        """An action is out of turn only if the teller says that one was."""
        if not self._script.account.tells_of_a_wrong_turn or not deed.who or deed.who[0].startswith("<"):
            raise self._script.unclear(deed, question)
        self.has_wrong_turn = True

    def _may_have_folded(self, player: str) -> bool:
        later = self._script.later
        shows = any(player in deed.who and deed.marks & {"SHOWS", "GETS"} for deed in later)
        is_told = self._rest_fold_at is not None or player not in (*self.unread, self._script.account.hero)
        has_played = (
            self._turns.street > 0 and self._script.account.tells_of_a_wrong_turn and not self._rest_fold_at
        )
        return is_told and not (shows or has_played or self._script.is_heard_of_later(player, *_STILL_IN))

    def _folds_later(self, player: str) -> bool:
        """People sum up the folds after the action that mattered."""
        deed = next((deed for deed in self._script.later if player in deed.who and deed.act in BETTING), None)
        if deed is None or deed.act is not Act.FOLD or not self._turns.owed_by(player):
            return False
        return len(deed.who) > 1 or (bool(self._stakes.big_blind) and not self._turns.street)

    def _assume(self, player: str, act: Act, at: Span, why: str) -> None:
        if act is Act.FOLD:
            self._write(f"{player} folds", self._rest_fold_at or at, "" if self._rest_fold_at else why)
            self._turns.fold(player)
        else:
            self._write(f"{player} checks", at, why)
            self._turns.act(player)

    def _play_second_halves(self, coming: Deed | None) -> None:
        """The raise of a check-raise comes once there is a bet, which its size may be all that tells."""
        turns = self._turns
        while self._second_halves and turns.waiting:
            player = turns.waiting[0]
            if player in self._second_halves and turns.owed_by(player):
                if coming and coming.who == (player,) and coming.act is self._second_halves[player].act:
                    return
                self._act(self._second_halves.pop(player), player)
                continue
            half = next(iter(self._second_halves.values()))
            if (coming and coming.act is Act.WAGER and not half.bet_faced) or (
                len(turns.able) > 2 and coming
            ):
                return
            size = half.bet_faced or (half.size if half.act is not Act.WAGER else None)
            if turns.level or size is None or len(turns.able) > 2:
                raise self._script.unclear(half, "What was the bet that {} answers?")
            self._act(Deed(Act.WAGER, half.at, half.sentence, marks={"BETS"}, size=size), player)

    def _act(self, deed: Deed, player: str) -> None:
        turns = self._turns
        self.unread.pop(player, None)
        is_stud = self._script.game.family is Family.STUD
        if deed.act is Act.FOLD:
            self._write(f"{player} folds", deed.at)
            self._folded_by_name |= {player} & set(deed.who)
            turns.fold(player)
        elif deed.act is Act.CHECK or (deed.act is Act.CALL and not turns.owed_by(player) and turns.level):
            if turns.owed_by(player) and (not deed.who or deed.who[0] in GROUPS):
                raise self._script.unclear(deed, f"Did {player} call the bet at {{}}?")
            self._write(f"{player} checks", deed.at)
            turns.act(player)
        elif deed.act is Act.CALL or ("COMPLETES" in deed.marks and not is_stud):
            self._call(deed, player)
        elif deed.act is Act.BRING_IN:
            amount = self._script.setting.amount(deed.size) if deed.size else self._stakes.bring_in
            if not amount:
                raise self._script.unclear(deed, "How much was the bring-in?")
            self._write(f"{player} brings in for {self._money(amount)}", deed.at)
            turns.act(player, amount)
            turns.raiser = None
        else:
            self._wager(deed, player)

    def _call(self, deed: Deed, player: str) -> None:
        script, turns = self._script, self._turns
        if not turns.level:
            raise script.unclear(deed, "What was the bet that was called in {}?")
        is_all_in, most = bool(deed.marks & _ALL_IN), turns.all_in_total(player)
        total, words = turns.level if most is None else min(turns.level, most), "calls"
        assumed = ""
        if not is_all_in and script.is_heard_of_later(player, *BETTING):
            self._check_the_stack(deed, player, turns.level, is_all_in=False)
        if deed.size and not deed.size.is_rough and deed.size.unit in ("SUM", "BIG_BLINDS"):
            amount = script.setting.amount(deed.size)
            is_a_pair = self._script.game.board and may_be_a_pair(deed.size) and not is_all_in
            is_off = amount not in (total, total - turns.bets[player])
            if is_off and is_a_pair:
                assumed = f"{amount // UNIT} is the cards, and not the amount"
            elif is_off and not turns.street and turns.level == self.assumed_straddle:
                raise script.unclear(deed, "How much was the straddle that was called in {}?")
            elif is_off:
                total = amount if amount == turns.level else turns.bets[player] + amount
                # A call for less, with no stack given, is all in unless the player bets again.
                may_be_short = total < turns.level and most is None and (turns.all_in or "off" in deed.text)
                is_all_in |= bool(may_be_short) and not script.is_heard_of_later(player, *BETTING)
                if not is_all_in:
                    self._ask_if_cards(deed, player)
                self._allow_for_a_deeper_stack(deed, player, total, is_all_in=is_all_in)
            words += f" {self._money(total - turns.bets[player])}"
        elif is_all_in and most is None:
            # "Calls the all-in" says nothing of the caller's own stack.
            is_all_in = False
            if not turns.all_in:
                raise script.unclear(deed, f"How much did {player} have at {{}}?")
        is_all_in = is_all_in and (most is None or most <= turns.level or player in script.effective)
        self._write(
            f"{player} {words}{' all in' if is_all_in and player not in turns.stacks else ''}",
            deed.at,
            assumed,
        )
        turns.act(player, min(total, turns.level), is_all_in=is_all_in and player not in turns.stacks)
        turns.put_in[player] += max(0, total - turns.level)

    def _wager(self, deed: Deed, player: str) -> None:
        turns, is_all_in = self._turns, bool(deed.marks & {"ALL_IN", "SHOVES"})
        is_a_raise = deed.marks & {"RAISES", "MAKES_IT"} or ("MIN_RAISES" in deed.marks and "r" in deed.text)
        if is_a_raise and not turns.level and turns.street == self.unsure_street:
            raise self._script.unclear(deed, "Which bet was raised in {}, and in which round?")
        total = self._total(deed, player)
        if total is None:
            raise self._script.unclear(deed, f"How much did {player} put in at {{}}?")
        if (
            not turns.street
            and not deed.marks & {"TO", "TOTAL", "BY", "MORE"}
            and not self._fits(deed, player, total)
        ):
            self._ask_if_cards(deed, player)
        self._allow_for_a_deeper_stack(deed, player, total, is_all_in=is_all_in)
        if total <= turns.level and not is_all_in and "TO" not in deed.marks:
            raise self._script.unclear(deed, "Was {} a call or a raise, and to how much?")
        is_completion = self._script.game.family is Family.STUD and turns.level and not turns.raiser
        verb = "completes to" if is_completion else "raises to" if turns.level else "bets"
        if total <= turns.level and is_all_in:
            self._write(f"{player} calls {self._money(total - turns.bets[player])} all in", deed.at)
        else:
            self._write(f"{player} {verb} {self._money(total)}{' all in' if is_all_in else ''}", deed.at)
        turns.act(player, total, is_all_in=is_all_in)

    def _fits(self, deed: Deed, player: str, total: Amount) -> bool:
        """Whether a wager before the flop is of a size that the game and the stack allow."""
        turns, least = self._turns, self._turns.level + self._turns.last_raise
        most = turns.all_in_total(player)
        if self._stakes.limit is Limit.POT and total > turns.level + turns.pot + turns.owed_by(player):
            return False
        if self._stakes.high_bet and total > turns.level + self._step():
            return False
        return most in (None, total) if deed.marks & _ALL_IN else least <= total <= (most or total)

    def _ask_if_cards(self, deed: Deed, player: str) -> None:
        """For a size that would be a fault."""
        if deed.size and may_be_cards(deed.size) and self._script.may_have_figures_for_cards(player):
            raise self._script.unclear(deed, "Is the number in {} an amount, or the cards?")

    def _check_the_stack(self, deed: Deed, player: str, total: Amount, *, is_all_in: bool) -> None:
        """A number that may be cards or the pot is a stack only while the play bears it out."""
        most, told = self._turns.all_in_total(player), self._script.unsure_stacks.get(player)
        if told and most is not None and (total > most or (is_all_in and total < most)):
            words = self._script.account.quote(told)[:120].replace("{", "(").replace("}", ")")
            raise self._script.unclear(
                deed, f"Is the number in “{words}” the stack that {player} began with?"
            )

    def _allow_for_a_deeper_stack(self, deed: Deed, player: str, total: Amount, *, is_all_in: bool) -> None:
        """An effective stack is the shorter of two, so it cannot accuse either player."""
        self._check_the_stack(deed, player, total, is_all_in=is_all_in)
        most = self._turns.all_in_total(player)
        if (
            player in self._script.effective
            and most is not None
            and (total > most or (is_all_in and total < most))
        ):
            if total > most and player not in self._script.covering and not is_all_in:
                raise self._script.unclear(deed, f"How much did {player} have at {{}}?")
            del self._turns.stacks[player]

    def _total(self, deed: Deed, player: str) -> Amount | None:
        turns, size, marks = self._turns, deed.size, deed.marks
        if size is None or size.is_rough:
            return None if size and not marks & _ALL_IN else self._unsized_total(deed, player)
        if size.unit == "TIMES":
            return size.money.amount * (turns.level or self._stakes.big_blind) // UNIT or None
        if size.unit == "POT_SHARE":
            if self._stakes.limit in (Limit.FIXED, Limit.SPREAD) and size.share == 1:
                return turns.level + self._step()
            total = turns.level + (turns.pot + turns.owed_by(player)) * size.share
            return int(total) if not total % CENT and (size.share == 1 or not turns.level) else None
        amount = self._script.setting.amount(size)
        if amount * 20 < self._stakes.big_blind:
            return None
        if may_be_a_pair(size) and not turns.street and marks & {"OPENS", "SHOVES"} and "TO" not in marks:
            return amount if amount == turns.all_in_total(player) else self._unsized_total(deed, player)
        if marks & _ALL_IN and not marks & {"TO", "TOTAL", "MAKES_IT"}:
            return self._all_in_total(deed, player, amount)
        if not turns.level or marks & {"TO", "TOTAL", "MAKES_IT", "COMPLETES", "OPENS", "POTS", "MIN_RAISES"}:
            return amount
        return turns.level + amount if marks & {"BY", "MORE", "ANOTHER"} else self._bare_raise(deed, amount)

    def _all_in_total(self, deed: Deed, player: str, amount: Amount) -> Amount:
        turns = self._turns
        as_added, most = turns.bets[player] + amount, turns.all_in_total(player)
        if most in (amount, as_added):
            return most or amount
        if "MORE" in deed.marks:
            return turns.level + amount
        return as_added if "ANOTHER" in deed.marks or amount <= turns.bets[player] else amount

    def _bare_raise(self, deed: Deed, amount: Amount) -> Amount:
        """On forums and in notes "raises 20" means to 20, and at a kitchen table by 20."""
        turns, limit = self._turns, self._stakes.limit
        if (
            "BETS" in deed.marks
            or len(deed.text) < 3
            or (named_by_position(self._turns.players) and limit is not Limit.FIXED)
        ):
            return amount if amount > turns.level or "BETS" in deed.marks else turns.level + amount
        if amount <= turns.level or (limit is Limit.FIXED and amount == self._step()):
            return turns.level + amount
        if limit is Limit.FIXED and amount == turns.level + self._step():
            return amount
        if limit is Limit.SPREAD and amount <= self._stakes.high_bet:
            return turns.level + amount
        raise self._script.unclear(deed, "Was {} a raise to that amount, or by it?")

    def _unsized_total(self, deed: Deed, player: str) -> Amount | None:
        turns, marks = self._turns, deed.marks
        if marks & _ALL_IN:
            rivals = [turns.all_in_total(name) for name in turns.live if name != player]
            known = [total for total in rivals if total is not None]
            own = turns.all_in_total(player)
            if "PUTS_ALL_IN" in marks or (own is None and player in self._script.covering):
                marks -= {"ALL_IN", "SHOVES"}
                return (
                    max(known)
                    if known and (len(known) == len(rivals) or "PUTS_ALL_IN" not in marks)
                    else None
                )
            return own
        if "POTS" in marks:
            total = turns.level + turns.pot + turns.owed_by(player)
            return min(total, turns.all_in_total(player) or total)
        if self._stakes.limit is Limit.FIXED:
            is_completion = 0 < turns.level < self._stakes.low_bet
            return self._stakes.low_bet if is_completion else turns.level + self._step()
        return turns.level + turns.last_raise if "MIN_RAISES" in marks and turns.last_raise else None

    def _step(self) -> Amount:
        is_big = (
            self._turns.street >= self._script.game.first_big_bet_round or self._stakes.limit is Limit.SPREAD
        )
        return self._stakes.high_bet if is_big else self._stakes.low_bet

    def ask_who_is_left(self, deed: Deed) -> None:
        """A round may end early only if the teller says that someone was passed over."""
        turns = self._turns
        if self._script.account.tells_of_a_wrong_turn and turns.acted:
            self.has_wrong_turn, self.unsure_street = True, turns.street + 1
        else:
            street = self._script.game.rounds[turns.street]
            where = (
                street
                if street.startswith(("pre", "before", "after"))
                else f"on {'' if ' ' in street else 'the '}{street}"
            )
            raise self._script.unclear(deed, f"What did {listed(turns.waiting)} do {where}?")
