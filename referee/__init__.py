"""Replays hands and rules on them. No I/O; replay.py is the place to start reading."""

from floorcall.referee.continuity import rule_on_all
from floorcall.referee.replay import rule_on

__all__ = ["rule_on", "rule_on_all"]
