"""The one exception that users meet."""


class FloorcallError(Exception):
    """Wrong usage or unusable input. The message says what to change, and is shown without a traceback."""
