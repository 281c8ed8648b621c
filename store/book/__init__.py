"""The book: every text in all its versions, and a journal of what the host did."""
