"""Results and playing style by player."""
