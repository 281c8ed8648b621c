"""Follows a telling's deeds from the deal to the payout."""

from floorcall.grammar.notation.amounts import Money
from floorcall.grammar.notation.telling.betting import Betting
from floorcall.grammar.notation.telling.deeds import BETTING, GROUPS, Act, Deed, QuestionError, Someone
from floorcall.grammar.notation.telling.holdings import Holdings
from floorcall.grammar.notation.telling.payouts import Payouts
from floorcall.grammar.notation.telling.script import Line, Script
from floorcall.grammar.notation.telling.streets import Streets
from floorcall.model.events import Span
from floorcall.model.games import Family
from floorcall.model.money import UNIT

_COUNTS = [Money(count * UNIT, None) for count in range(6)]


class Play:
    def __init__(self, script: Script) -> None:
        self._script, self._turns, self._game = script, script.turns, script.game
        self._account, self._write = script.account, script.write
        self.holdings = Holdings(script)
        self._betting = Betting(script)
        self._streets = Streets(script, self._betting, self.holdings)
        self._payouts = Payouts(script)
        self.not_followed = script.account.deeds
        """The deeds that a question has kept out of the lines."""
        self._unread: list[Deed] = []
        self._last_bet = -1
        """The sentence of the latest action."""
        self._is_argument = False

    def follow(self, first_street: int) -> None:
        """Raises QuestionError."""
        deeds, turns = self._account.deeds, self._turns
        if not first_street:
            turns.post_forced_bets()
        while turns.street < first_street:
            turns.queue = []
            turns.next_street()
        for index, deed in enumerate(deeds):
            self._script.later = deeds[index + 1 :]
            self.not_followed = deeds[index:]
            self._take(deed)
        self.not_followed = []
        self._script.later = ()
        self._finish(deeds[-1].at)

    def _take(self, deed: Deed) -> None:
        match deed.act:
            case act if act in BETTING:
                self._take_bet(deed)
            case Act.STRADDLE:
                self._straddle(deed)
            case Act.STREET:
                self._streets.take(deed)
            case Act.CARDS:
                self._take_cards(deed)
            case Act.DRAW:
                self._take_draw(deed)
            case Act.MUCK:
                self._take_muck(deed)
            case Act.WIN:
                self._take_win(deed)
            case Act.UNREAD:
                self._take_unread(deed)
            case _:
                self._take_sum(deed)

    def _take_bet(self, deed: Deed) -> None:
        turns = self._turns
        is_a_count = "no verb" in deed.marks and deed.size and deed.size.money in _COUNTS
        if (
            is_a_count
            and self._game.family is Family.DRAW
            and (not turns.waiting or (not turns.acted and turns.street))
        ):
            deed.count = _COUNTS.index(deed.size.money) if deed.size else 0
            self._take_draw(deed)
            return
        if (turns.is_over and (turns.acted or len(turns.able) < 2)) or self._script.is_paid:
            is_close = (
                deed.sentence <= self._last_bet + 1 and not self._is_argument and not self._script.is_paid
            )
            is_idle = deed.act in (Act.FOLD, Act.CHECK) and (len(turns.live) < 2 or len(turns.able) < 2)
            is_idle |= "OPENS" in deed.marks and self._game.needs_openers
            if deed.act is Act.FOLD and len(turns.live) > 1 and is_close and deed.who and not is_idle:
                self._take_muck(deed)
            elif deed.who and (self._goes_on_betting(deed) or (is_close and not is_idle)):
                self._account.ask_about(deed.at)
            else:
                self._account.set_aside.setdefault(deed.at, False)
            return
        if not turns.waiting and deed.act is not Act.CALL and not self._is_late_fold(deed):
            self._streets.go_to(turns.street + 1, deed)
            self._betting.unsure_street = turns.street
        self.holdings.write_draws()
        self._betting.take(deed)
        self._last_bet, self._is_argument = deed.sentence, False
        if deed.act is Act.CHECK and deed.who and deed.who[0] in GROUPS:
            self._streets.check_onwards(deed)

    def _goes_on_betting(self, deed: Deed) -> bool:
        """One action after the end is someone looking back, but a run of them may be another hand."""
        run = [
            each for each in self._script.later if each.act in BETTING and each.sentence <= deed.sentence + 1
        ]
        return len(run) > 1 and not self._is_argument

    def _is_late_fold(self, deed: Deed) -> bool:
        is_gone = all(
            name in GROUPS or (name not in self._turns.live and name[0] != "<") for name in deed.who
        )
        return deed.act is Act.FOLD and bool(deed.who) and is_gone

    def _straddle(self, deed: Deed) -> None:
        player = self._script.one_player(deed, deed.who[0])
        third = next((sizes[2] for sizes, _ in self._account.terms.sizes if len(sizes) > 2), 0)
        told = self._script.setting.amount(deed.size) if deed.size else third
        amount = told or 2 * self._turns.level
        assumed = "" if told else "twice the big blind"
        self._write(f"{player} straddles to {self._script.money(amount)}", deed.at, assumed)
        self._turns.post(player, amount)
        self._betting.assumed_straddle = 0 if told else amount

    def _take_cards(self, deed: Deed) -> None:
        turns, game = self._turns, self._game
        if "unowned" in deed.marks and game.board and len(deed.cards) != game.hand_size:
            deed.who = ()
        if (
            not deed.who
            and deed.cards
            and game.board
            and (turns.acted or turns.street)
            and "SHOWS" not in deed.marks
        ):
            is_fresh = turns.street > 0 and not turns.acted and turns.street not in self._streets.board
            number = max([turns.street - is_fresh, *self._streets.board]) + 1
            if len(turns.live) < 2 or number > game.last_street or self._script.is_paid:
                self._unread.append(deed)
                self._account.set_aside.setdefault(deed.at, False)
            else:
                self._streets.go_to(number, deed)
                self._streets.deal(number, deed)
            return
        if not deed.cards and not deed.hand:
            return
        if (
            game.family is Family.STUD
            and len(deed.cards) == 1
            and turns.acted
            and not turns.waiting
            and not turns.is_over
        ):
            self._streets.go_to(turns.street + 1, deed)
        if "SHOWS" in deed.marks and turns.acted:
            self._betting.finish_round(deed.at, is_last=True)
        for name in deed.who or (self._account.hero,):
            is_gone = name in turns.players and name not in turns.live and game.family is not Family.DRAW
            try:
                player = self._script.one_player(deed, name)
            except QuestionError:
                self._account.set_aside[deed.at] = False
                self._unread.append(deed)
                return
            if deed.who or not turns.acted:
                self.holdings.take(deed, player)
            if is_gone or (not deed.who and turns.acted):
                self._unread.append(deed)

    def _take_draw(self, deed: Deed) -> None:
        turns = self._turns
        if self._game.family is not Family.DRAW or self._script.is_paid or len(turns.live) < 2:
            self._account.set_aside.setdefault(deed.at, False)
            return
        if turns.acted and turns.street < self._game.last_street:
            self._streets.go_to(turns.street + 1, deed)
        elif turns.acted:
            self._account.set_aside.setdefault(deed.at, False)
            return
        is_everyone = bool(deed.who) and deed.who[0] in GROUPS
        for name in turns.live if is_everyone else deed.who or (Someone.HE,):
            self.holdings.draw(deed, self._script.one_player(deed, name))

    def _take_muck(self, deed: Deed) -> None:
        turns = self._turns
        if deed.who == (Someone.DEALER,):
            self._account.ask_about(deed.at)
        elif len(turns.live) < 2:
            self._account.set_aside.setdefault(deed.at, False)
        elif turns.waiting:
            deed.act = Act.FOLD
            self._take_bet(deed)
        else:
            for name in deed.who or (Someone.HE,):
                player = self._script.one_player(deed, name)
                self._write(f"{player} mucks", deed.at)
                self.holdings.known.add(player)
                self._payouts.mucked.add(player)

    def _take_win(self, deed: Deed) -> None:
        self._betting.finish_round(deed.at, is_last=True)
        if not self._payouts.take(deed):
            self._unread.append(Deed(Act.UNREAD, deed.at, deed.sentence, marks={"payout"}))

    def _take_sum(self, deed: Deed) -> None:
        script, turns = self._script, self._turns
        if deed.size is None:
            self._account.ask_about(deed.at)
            return
        amount = script.setting.amount(deed.size)
        if deed.act is Act.POT:
            self._streets.check_pot(deed)
        elif deed.act is Act.RAKE:
            self._script.closing_lines.append(Line(f"House takes {script.money(amount)}", deed.at))
        elif deed.act is Act.ADDS_CHIPS and not turns.is_over:
            player = script.one_player(deed, deed.who[0] if deed.who else Someone.HE)
            self._write(f"{player} rebuys {script.money(amount)}", deed.at)
            turns.put_in[player] -= amount if player in turns.stacks else 0
            turns.carried_in += amount if player in turns.stacks else 0
        elif (
            deed.act is Act.BEHIND
            and not deed.size.is_rough
            and not turns.is_over
            and deed.who[0] not in GROUPS
        ):
            player = script.one_player(deed, deed.who[0])
            script.checked.append(deed)
            if player not in turns.stacks or player in script.effective:
                turns.stacks[player] = turns.put_in[player] + amount
                script.effective.discard(player)
            left = turns.stacks[player] - turns.put_in[player]
            # It may be said of the chips before the player's bet, or after a call that is yet to come.
            if amount not in (left, left + turns.bets[player], left - turns.owed_by(player)):
                self._account.ask(f"Did {player} have {script.money(left)} left, or {script.money(amount)}?")

    def _take_unread(self, deed: Deed) -> None:
        turns, marks = self._turns, deed.marks
        has_begun = self._last_bet >= 0
        is_in_play = (
            has_begun and any(later.act in BETTING for later in self._script.later) and not turns.is_over
        )
        if "aside" in marks:
            self._account.set_aside.setdefault(deed.at, False)
        self._is_argument |= "hedged" in marks
        if "other game" in marks:
            self._account.set_aside[deed.at] = True
            raise QuestionError(
                f"Floorcall does not know the game in “{self._account.quote(deed.at)}”. Was it another?"
            )
        adds_chips = any(each.act is Act.ADDS_CHIPS for each in self._account.deeds)
        is_doubt = "irregular" in marks and ("hedged" not in marks or has_begun) and not adds_chips
        is_doubt |= is_in_play and self._may_be_a_draw(deed)
        is_doubt |= "rule_word" in marks and not has_begun and "aside" in marks and "hedged" not in marks
        is_doubt |= "sum" in marks and (is_in_play or not has_begun or not self._is_argument)
        if is_doubt or ("wager" in marks and is_in_play):
            self._account.ask_about(deed.at)
        self._betting.unread |= dict.fromkeys(deed.who, deed)
        if has_begun:
            self._unread.append(deed)

    def _may_be_a_draw(self, deed: Deed) -> bool:
        turns = self._turns
        is_time = self._game.family is Family.DRAW and not (turns.waiting and turns.acted)
        has_drawn = any(
            each.act is Act.DRAW and set(each.who) & {*deed.who, *GROUPS} for each in self._account.deeds
        )
        return is_time and not has_drawn and bool(set(deed.who) & set(turns.live))

    def _finish(self, at: Span) -> None:
        turns, account = self._turns, self._account
        self._betting.finish_round(at, is_last=True)
        if self._streets.is_checked_down:
            self._streets.go_to(self._game.last_street, Deed(Act.STREET, at, 0))
            if turns.waiting:
                self._betting.take(Deed(Act.CHECK, at, 0, (Someone.EVERYONE,)))
        self.holdings.write_draws()
        has_showdown = self._script.is_paid or any(" shows " in line.text for line in self._script.lines)
        if len(turns.live) > 1 and not turns.is_over and has_showdown:
            if not turns.waiting:
                self._streets.go_to(turns.street + 1, Deed(Act.STREET, at, 0))
            self._betting.ask_who_is_left(Deed(Act.STREET, at, 0))
        self._script.lines += self._script.closing_lines
        self._payouts.write()
        if (
            account.tells_of_a_wrong_turn
            and not self._betting.has_wrong_turn
            and self._game.family is Family.FLOP
        ):
            account.ask_about(account.tells_of_a_wrong_turn)
        self._ask_about_the_showdown()

    def _ask_about_the_showdown(self) -> None:
        """Words that were passed over matter if they may tell a hand or a payout that is not known."""
        turns = self._turns
        is_contested = len(turns.live) > 1 and turns.is_over
        has_unknown_hand = is_contested and not set(turns.live) <= self.holdings.known
        if is_contested and set(turns.live) <= self.holdings.partly_shown - self.holdings.known:
            self._account.ask("Were the cards that are told all that each player had?")
        has_unknown_opener = self._game.needs_openers and not self.holdings.dealt
        for deed in self._unread:
            may_tell_a_hand = deed.act is Act.CARDS or deed.marks & {"hand", "claim"}
            is_miscall = "claim" in deed.marks and self._payouts.mucked
            is_talk = "hedged" in deed.marks and bool(self.holdings.known)
            if (may_tell_a_hand and (has_unknown_hand or (has_unknown_opener and not is_talk))) or is_miscall:
                self._account.ask_about(deed.at)
            elif (
                "payout" in deed.marks
                and is_contested
                and not (self._script.is_paid or self._payouts.mucked)
                and deed.sentence >= self._last_bet
            ):
                self._account.set_aside[deed.at] = True
                self._account.ask("Who was given the pot?")
