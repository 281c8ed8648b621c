"""Text histories of online rooms."""
