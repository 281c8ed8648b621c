"""Which records make up each session, what it is called and what its chips are worth."""
