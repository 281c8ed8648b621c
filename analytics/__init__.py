"""Each of a group's questions as a Polars query."""
