"""Results kept in spreadsheets."""
