"""The home-game notation."""
