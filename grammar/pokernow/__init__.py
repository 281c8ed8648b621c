"""Poker Now logs, ledgers and exports."""
