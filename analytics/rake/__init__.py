"""What the house took, and what other schedules would take."""
