"""The Parquet tables, which are derived from the book."""
