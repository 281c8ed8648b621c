"""How a reader refuses a line."""

from floorcall.model.text import printable


class LineError(Exception):
    """A line that cannot be read. The message is fit for users."""


def quoted(text: str) -> str:
    """A short, printable quotation of a user's text."""
    text = text.strip()
    return f"“{printable(text if len(text) <= 60 else text[:59] + '…')}”"
