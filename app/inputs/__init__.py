"""Finds files, and turns them into text of a known format."""
