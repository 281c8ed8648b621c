"""Whatever a host does, in whatever order, the totals are those of the nights as they were last given."""

import random
from collections import Counter
from copy import deepcopy
from datetime import date, timedelta

import pytest

from floorcall.store.corrections import correct_money
from floorcall.store.edits import answer, rename_player
from floorcall.store.history import undo
from floorcall.store.rebuilding import rebuild
from floorcall.store.removing import remove_files, remove_session
from support.needs import THOROUGH

PLAYERS = ["Ana", "Bo", "Cy", "Dee"]


class Host:
    """The model: each night's date and its versions, as (file number, results). The last version counts."""

    def __init__(self, desk, seed):
        self.desk, self.chance = desk, random.Random(seed)
        self.nights, self.names, self.earlier = [], {name: name for name in PLAYERS}, []
        self.days = (date(2026, 1, 2) + timedelta(weeks=week) for week in range(500))
        # No amount comes twice, so that no two nights are alike by chance.
        self.amounts = iter(self.chance.sample(range(1, 900), 899))

    def totals(self):
        totals = Counter()
        for _, versions in self.nights:
            totals.update({self.names[player]: net for player, net in versions[-1][1].items()})
        return dict(totals)

    def remember(self):
        self.earlier.append(deepcopy((self.nights, self.names)))

    def results(self):
        nets = [next(self.amounts) * sign for sign in (1, -1, -1)]
        return dict(zip(self.chance.sample(PLAYERS, 4), [*nets, -sum(nets)], strict=True))

    def typed(self, day, results):
        return f"Date: {day}\n" + "".join(
            f"{name} is {'up' if net > 0 else 'down'} ${abs(net)}\n" for name, net in results.items()
        )

    def bring(self, name, day):
        results = self.results()
        sheet = "Date,Player,Net\n" + "".join(
            f"{day},{player},{net} USD\n" for player, net in results.items()
        )
        [number] = self.desk.add(name, sheet if name.endswith(".csv") else self.typed(day, results)).kept
        return number, results

    def a_lone_night(self):
        """One that is the only game on its day."""
        days = Counter(day for day, _ in self.nights)
        return self.chance.choice([night for night in self.nights if days[night[0]] == 1] or [None])

    def file_name(self, number):
        return self.desk.store.snapshot().entries.files[number].name

    def import_a_night(self):
        self.remember()
        day = next(self.days)
        self.nights.append(
            (day, [self.bring(self.chance.choice(["tonight.csv", "tonight.txt", f"{day}.csv"]), day)])
        )

    def correct_its_file(self):
        if (night := self.a_lone_night()) and not self.file_name(night[1][-1][0]).endswith("(edited)"):
            self.remember()
            night[1].append(self.bring(self.file_name(night[1][-1][0]), night[0]))

    def correct_in_floorcall(self):
        if night := self.a_lone_night():
            self.remember()
            results = self.results()
            [number] = correct_money(self.desk.store, str(night[0]), self.typed(night[0], results)).kept
            night[1].append((number, results))

    def answer_for_another_file(self):
        if night := self.a_lone_night():
            self.remember()
            version = self.bring(f"from {next(self.amounts)}.{self.chance.choice(['csv', 'txt'])}", night[0])
            self.nights.append((night[0], [version]))
            assert self.desk.totals() == self.totals()
            self.remember()
            [question], same = self.desk.questions(), self.chance.random() < 0.7
            answer(self.desk.store, question.id, same=same)
            if same:
                night[1].append(self.nights.pop()[1][0])

    def rename(self):
        if self.nights:
            self.remember()
            player, name = self.chance.choice(PLAYERS), f"Player {next(self.amounts)}"
            rename_player(self.desk.store, self.names[player], name)
            self.names[player] = name

    def remove_a_version(self):
        if night := self.a_lone_night():
            self.remember()
            remove_files(self.desk.store, [night[1].pop()[0]])
            self.nights = [night for night in self.nights if night[1]]

    def remove_a_night(self):
        if night := self.a_lone_night():
            self.remember()
            remove_session(self.desk.store, str(night[0]))
            self.nights.remove(night)

    def undo(self):
        if self.earlier:
            undo(self.desk.store)
            self.nights, self.names = self.earlier.pop()
            if self.desk.questions():
                assert self.desk.totals() == self.totals()
                self.undo()

    def rebuild(self):
        rebuild(self.desk.store)


STEPS = [
    *[Host.import_a_night, Host.correct_its_file, Host.answer_for_another_file, Host.undo] * 2,
    *(Host.correct_in_floorcall, Host.rename, Host.remove_a_version, Host.remove_a_night, Host.rebuild),
]


@pytest.mark.parametrize("seed", range(60 if THOROUGH else 4))
def test_random_sequences_give_the_models_totals(desk, seed):
    host = Host(desk, seed)
    for step in [Host.import_a_night, *host.chance.choices(STEPS, k=30)]:
        step(host)
        assert (desk.totals(), len(desk.names()), desk.questions()) == (host.totals(), len(host.nights), [])
