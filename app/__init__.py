"""Referee poker hand histories, settle home games and see what the rake costs."""
