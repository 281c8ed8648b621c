"""Replays a hand against the rules."""
