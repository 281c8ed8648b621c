"""Writes refereed hands in other formats, and the stored tables as CSV or Parquet."""
