"""The larger parts of pages, and those that several pages share."""
