"""Exit statuses."""

EXIT_VIOLATION = 1
EXIT_BAD_INPUT = 2
EXIT_BUG = 3
EXIT_CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE ended."""
