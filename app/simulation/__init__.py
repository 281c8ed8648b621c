"""Seeded, simulated poker for the samples, the tests and the benchmarks."""

from floorcall.simulation.as_notation import notation_text
from floorcall.simulation.as_pokernow import pokernow_ledger, pokernow_log
from floorcall.simulation.as_pokerstars import pokerstars_hands, pokerstars_text
from floorcall.simulation.nights import play_night
from floorcall.simulation.played import Setup

__all__ = [
    "Setup",
    "notation_text",
    "play_night",
    "pokernow_ledger",
    "pokernow_log",
    "pokerstars_hands",
    "pokerstars_text",
]
