"""Decodes a file, tells its format and parses it."""
