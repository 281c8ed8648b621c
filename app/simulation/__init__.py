"""A seeded simulator of home games."""
