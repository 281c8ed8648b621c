"""One invented group's year: the simulated files among the sample histories."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from floorcall.model.findings import Rule
from floorcall.model.games import GAMES
from floorcall.model.house_rules import HouseRules
from floorcall.model.money import CENT, UNIT, money_text
from floorcall.model.stakes import Limit, RakeSchedule, Stakes
from tools.simulation.as_notation import notation_text
from tools.simulation.as_pokernow import pokernow_ledger, pokernow_log
from tools.simulation.chance import Chance
from tools.simulation.nights import SimulatedNight, play_night
from tools.simulation.played import Setup
from tools.simulation.styles import GROUP

HOST = "Ana"
_SEED = 2
_QUARTER = 25 * CENT
_DRAW_STAKES = Stakes(limit=Limit.FIXED, low_bet=2 * UNIT, high_bet=4 * UNIT, ante=50 * CENT, chip=_QUARTER)
_NO_LIMIT = Stakes(limit=Limit.NONE, small_blind=_QUARTER, big_blind=50 * CENT, chip=_QUARTER)
_CLUB_RAKE = RakeSchedule(percent=Decimal(10), cap=3 * UNIT, no_flop_no_drop=True)

JACKPOTS = Setup(
    GAMES["jacks-or-better"], _DRAW_STAKES, HouseRules(check_raise=False, max_raises=3), 60 * UNIT
)
ANYTHING_OPENS = Setup(GAMES["five-card-draw"], _DRAW_STAKES, HouseRules(max_raises=3), 60 * UNIT)
HOLDEM = Setup(GAMES["holdem"], _NO_LIMIT, HouseRules(), 50 * UNIT)
ONLINE = HOLDEM._replace(stakes=Stakes(limit=Limit.NONE, small_blind=_QUARTER, big_blind=50 * CENT))
CLUB_DRAW = JACKPOTS._replace(rules=HouseRules(max_raises=3, rake=_CLUB_RAKE))
CLUB_HOLDEM = HOLDEM._replace(rules=HouseRules(rake=_CLUB_RAKE))

_NIGHTS = (
    ("01-09", "Jackpots at Ana's", JACKPOTS, Rule.OPEN_WITHOUT_OPENERS),
    ("02-06", "Hold'em at Ana's", HOLDEM, None),
    ("03-06", "Draw at the club", CLUB_DRAW, None),
    ("04-03", "Hold'em at the club", CLUB_HOLDEM, Rule.WRONG_RAKE),
    ("05-01", "Anything opens at Bo's", ANYTHING_OPENS, Rule.DRAW_TOO_MANY),
    ("06-05", "Hold'em at the lake", HOLDEM, Rule.WRONG_WINNER),
    ("07-10", "Jackpots at the lake", JACKPOTS, Rule.CHECK_RAISE),
    ("08-07", "Hold'em at the club", CLUB_HOLDEM, None),
    ("09-04", "Draw at the club", CLUB_DRAW, Rule.WRONG_WINNER),
    ("10-02", "Hold'em at Dee's", HOLDEM, Rule.RAISE_TOO_SMALL),
    ("11-06", "Jackpots at Ana's", JACKPOTS, None),
    ("12-04", "Hold'em at the club", CLUB_HOLDEM, None),
)
_SHEET_NIGHTS = ("2025-09-05", "2025-10-03", "2025-11-07", "2025-12-05")


def _night(start: str, title: str, setup: Setup, fault: Rule | None = None) -> SimulatedNight:
    time = datetime.fromisoformat(start)
    seed = _SEED + time.toordinal()
    chance = Chance(seed)
    names = [HOST, *chance.take([name for name in GROUP if name != HOST], 5)]
    return play_night(
        title, setup, names, start=time, hands=chance.between(110, 140), seed=seed + 1, fault=fault
    )


def season() -> list[SimulatedNight]:
    return [_night(f"2026-{day} 19:00", title, setup, fault) for day, title, setup, fault in _NIGHTS]


def online_night() -> SimulatedNight:
    return _night("2026-02-20 19:00", "Snowed in", ONLINE)


def _results_sheet() -> Iterator[str]:
    yield "Simulated results,,,"
    yield "Date,Player,Buy-in,Cash-out"
    for day in _SHEET_NIGHTS:
        night = _night(f"{day} 19:00", "", JACKPOTS)
        for player in night.players:
            amounts = (money_text(amount, "USD") for amount in (night.bought_in(player), player.stack))
            yield ",".join((day, player.name, *amounts))


def sample_files() -> dict[str, str]:
    """The text of each simulated sample, by its path under ``sample_histories``."""
    files = {
        f"simulated-season/{night.hands[0].time:%Y-%m-%d}.txt": notation_text(night, HOST)
        for night in season()
    }
    online = online_night()
    files["simulated-poker-now/poker_now_log_simulated.csv"] = pokernow_log(online, HOST)
    files["simulated-poker-now/ledger_simulated.csv"] = pokernow_ledger(online)
    files["simulated-results-2025.csv"] = "\n".join(_results_sheet()) + "\n"
    return files
