"""Rulings and results, written out for people."""
