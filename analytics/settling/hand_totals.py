"""What a session's hands say about its money."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

import polars as pl
from msgspec import Struct

from floorcall.analytics.sessions.catalog import Sessions
from floorcall.analytics.sessions.parts import hand_number, local_time
from floorcall.model.findings import Rule
from floorcall.model.money import Amount


class Sitting(Struct, frozen=True):
    hands: int
    net: Amount
    first: datetime | None
    last: datetime | None
    sat_twice: bool
    """The person had two seats in one hand, so a merge was wrong."""


class Dispute(Struct, frozen=True):
    """A ruling whose remedy would move money."""

    hand_id: str
    number: str
    owed: dict[str, Amount]
    owed_to_house: Amount
    rides: Amount
    """What the remedy leaves in the middle, such as a false opener's pot that nobody can claim."""
    accepted: bool | None
    """None until the user accepts or dismisses it."""

    @property
    def mispaid(self) -> Amount:
        """How far the hand's payout was from its pot."""
        return sum(self.owed.values()) + self.owed_to_house + self.rides


class Play(Struct, frozen=True, kw_only=True):
    sittings: dict[str, Sitting]
    disputes: tuple[Dispute, ...]
    games: tuple[str, ...] = ()
    """Their keys, the most played first."""
    house: Amount = 0
    """The rake, less what the house added to pots, and with its result on cash-outs and insurance."""
    carried: Amount = 0
    undecided: int = 0
    breaks: int = 0
    """Places where hands are missing or unreadable."""
    blind_levels: int = 0
    """How many times the big blind reached a new height, the first included."""

    @property
    def owed(self) -> dict[str, Amount]:
        total: Counter[str] = Counter()
        for dispute in self.disputes:
            total.update(dispute.owed if dispute.accepted else {})
        return total

    @property
    def owed_to_house(self) -> Amount:
        return sum(dispute.owed_to_house for dispute in self.disputes if dispute.accepted)

    @property
    def rides(self) -> Amount:
        return sum(dispute.rides for dispute in self.disputes if dispute.accepted)


def read_play(sessions: Sessions, names: Sequence[str]) -> dict[str, Play]:
    seated = _sittings(sessions, names).collect().rows_by_key("session")
    totals = _totals(sessions, names).collect().rows_by_key("session", named=True, unique=True)
    disputes = _disputes(sessions, names)
    play = {}
    for name in names:
        figures = totals.get(name, {"games": ()})
        figures["games"] = tuple(game["game"] for game in figures["games"])
        by_player = {player: Sitting(*row) for player, *row in seated[name]}
        play[name] = Play(sittings=by_player, disputes=tuple(disputes[name]), **figures)
    return play


def hand_by_hand(sessions: Sessions, name: str, *, in_money: bool = True) -> pl.DataFrame:
    """A session's stacks over time: a row per player and hand, in the order of play.

    Columns: ``hand`` (from 1), id, number, time, player, ``stack`` (before the hand; null if unknown),
    put_in, net, and ``total``, the player's net so far. Amounts are in the session's currency.
    """
    money = ("stack", "put_in", "net")
    convert = sessions.valued if in_money else sessions.in_one_unit
    return (
        convert(sessions.identities.named(sessions.rows("players", [name])), money)
        .join(
            _in_order(sessions.rows("hands", [name])).select("id", "number").with_row_index("hand", 1),
            on="id",
        )
        .sort("hand", "turn")
        .select(
            "hand",
            "id",
            "number",
            local_time(),
            "player",
            *money,
            total=pl.col("net").cum_sum().over("player"),
        )
        .collect()
    )


def stakes_in_carried_pots(sessions: Sessions, name: str, play: Play) -> dict[str, Amount]:
    """Each pot that no later hand picked up, shared among the players of the hand that left it."""
    riding = {dispute.hand_id: dispute.rides for dispute in play.disputes if dispute.accepted}
    left = pl.col("carried_out") - pl.col("carried_in").shift(-1, fill_value=0)
    left += pl.col("id").replace_strict(riding, default=0, return_dtype=pl.Int64)
    pots = _in_order(sessions.rows("hands", [name]).filter("decided")).select("id", left=left)
    seats = _seats(sessions, [name]).join(pots.filter(pl.col("left") > 0), on="id")
    shares = seats.group_by("player").agg((pl.col("left") // pl.col("dealt_in")).sum())
    return dict(shares.sort("player").collect().iter_rows())


def _in_order(hands: pl.LazyFrame) -> pl.LazyFrame:
    return hands.sort("time", hand_number(), "file", "line")


def _seats(sessions: Sessions, names: Sequence[str]) -> pl.LazyFrame:
    rows = sessions.identities.named(sessions.rows("players", names))
    return sessions.in_one_unit(rows, ("net", "outside_pot", "owed"))


def _sittings(sessions: Sessions, names: Sequence[str]) -> pl.LazyFrame:
    return (
        _seats(sessions, names)
        .group_by("session", "player")
        .agg(
            hands=pl.sum("decided"),
            net=pl.sum("net"),
            first=local_time().min(),
            last=local_time().max(),
            sat_twice=pl.len() > pl.n_unique("id"),
        )
    )


def _totals(sessions: Sessions, names: Sequence[str]) -> pl.LazyFrame:
    decided, number = pl.col("decided"), hand_number()
    return (
        sessions.in_one_unit(sessions.rows("hands", names), ("rake", "house_added", "big_blind"))
        .join(_insured(sessions, names), on="id", how="left")
        .sort("game")
        .group_by("session")
        .agg(
            games=pl.col("game").value_counts(sort=True),
            house=pl.coalesce("house", pl.col("rake") - pl.col("house_added")).filter(decided).sum(),
            carried=(pl.col("carried_out") - pl.col("carried_in")).filter(decided).sum().clip(lower_bound=0),
            undecided=(~decided).sum(),
            blind_levels=pl.col("big_blind").sort_by("time", number).drop_nulls().cum_max().n_unique(),
            # Another file may hold the hand that one file lacks.
            breaks=(
                pl.col("after_gap") & (number > number.min()) & ~(number - 1).is_in(number.implode())
            ).sum(),
        )
    )


def _insured(sessions: Sessions, names: Sequence[str]) -> pl.LazyFrame:
    """Hands with a cash-out or insurance. The house is a party to them, and has what the players lost."""
    seats = _seats(sessions, names)
    with_house = (
        seats.filter(pl.col("outside_pot") != 0)
        .group_by("id")
        .agg(pl.sum("outside_pot"))
        .filter(pl.col("outside_pot") != 0)
    )
    return seats.join(with_house, on="id", how="semi").group_by("id").agg(house=-pl.sum("net"))


def _disputes(sessions: Sessions, names: Sequence[str]) -> defaultdict[str, list[Dispute]]:
    disputes: defaultdict[str, list[Dispute]] = defaultdict(list)
    owed = _seats(sessions, names).filter(pl.col("owed") != 0, "decided").sort("turn")
    moves = owed.select("id", "player", "owed").collect().rows_by_key("id")
    if not moves:
        return disputes
    disputed = pl.col("id").is_in(list(moves))
    broken = sessions.tables.table("findings").filter(disputed).group_by("id").agg(rules="rule")
    at_table = pl.col("net") - pl.col("outside_pot") + pl.col("owed")
    remedied = _seats(sessions, names).filter(disputed).group_by("id").agg(remedied=at_table.sum())
    money = ("rake", "house_added", "carried_in", "carried_out")
    rake, added, carried_in, carried_out = map(pl.col, money)
    hands = sessions.in_one_unit(sessions.rows("hands", names).filter(disputed), money)
    hands = _in_order(hands.join(broken, on="id").join(remedied, on="id")).select(
        *("session", "id", "number", "rules", "rake"),
        left_over=carried_in + added - carried_out - rake - pl.col("remedied"),
    )
    for name, hand_id, number, rules, taken, left_over in hands.collect().iter_rows():
        by_player: Counter[str] = Counter()
        for player, amount in moves[hand_id]:
            by_player[player] += amount
        decision = sessions.tables.user_data.decisions.get(hand_id)
        to_house, rides = _beyond_players(rules, taken, left_over, anyone_gains=max(by_player.values()) > 0)
        accepted = decision.accepted if decision else None
        disputes[name].append(Dispute(hand_id, number, dict(by_player), to_house, rides, accepted))
    return disputes


def _beyond_players(
    rules: Sequence[str], rake: Amount, left_over: Amount, *, anyone_gains: bool
) -> tuple[Amount, Amount]:
    """Of the money that a remedy leaves with no player, what the house is owed and what rides."""
    if Rule.DUPLICATE_CARD in rules:
        return -rake, left_over + rake  # A void hand is not raked, and a pot carried into it stays.
    if Rule.OPEN_WITHOUT_OPENERS in rules and not (anyone_gains and Rule.WRONG_RAKE in rules):
        return 0, left_over
    return (left_over if Rule.WRONG_RAKE in rules else 0), 0
