"""Which records are of one night."""
