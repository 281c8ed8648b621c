"""Each session's results, whether they add up, and who pays whom."""
