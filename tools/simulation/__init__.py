"""Seeded, simulated poker for the samples, the tests and the benchmarks."""

from tools.simulation.as_notation import notation_text
from tools.simulation.as_pokernow import pokernow_ledger, pokernow_log
from tools.simulation.as_pokerstars import pokerstars_hands, pokerstars_text
from tools.simulation.nights import play_night
from tools.simulation.played import Setup

__all__ = [
    "Setup",
    "notation_text",
    "play_night",
    "pokernow_ledger",
    "pokernow_log",
    "pokerstars_hands",
    "pokerstars_text",
]
