"""Calendar days as users give them in an option."""

from datetime import date

from floorcall.model.errors import FloorcallError


def parse_day(text: str, option: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise FloorcallError(f"{option} takes year, month and day, as in 2026-03-06, not “{text}”") from None
