"""Puts hands that were typed or pasted on their own into a session."""

from datetime import datetime

from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import Upload
from floorcall.model.errors import FloorcallError
from floorcall.model.records import Hand, Movement
from floorcall.model.ruling import Ruling
from floorcall.pipeline import RefereedPart, referee_files
from floorcall.store.importing.importer import pasted
from floorcall.store.sessions import Session, Sessions


def takes_typed_hands(session: Session) -> bool:
    """A typed night is known by its title and date, so any text that repeats them joins it."""
    return session.parts[0].format == FORMAT_NAME and session.start is not None


def needs_a_session(hand: Hand) -> bool:
    """A room's hand, or one typed under a date, already says where it belongs."""
    return hand.format == FORMAT_NAME and hand.time is None


def under_heading(
    text: str, title: str, start: datetime, sessions: Sessions, joining: Session | None
) -> Upload:
    """The text as a file to import. Refused if it would miss its session, or upset that session's money."""
    clock = f" {start:%H:%M}" if start.hour or start.minute else ""
    upload = pasted(f"Session: {' '.join(title.split())}\nDate: {start.date()}{clock}\n{text}")
    readings = [item for item in referee_files([upload], ReadOptions(), {}) if isinstance(item, RefereedPart)]
    results = [result for reading in readings for result in reading.results]
    hands = [result.hand for result in results if isinstance(result, Ruling)]
    if any(hand.time is None for hand in hands):
        raise FloorcallError(
            "the text starts a session of its own: take out its “Session:” line, or give it a “Date:”"
        )
    keys = {hand.session.key for hand in hands if hand.session}
    parts = [part for session in sessions.by_name.values() for part in session.parts if part.key in keys]
    if joining and not any(part in joining.parts for part in parts):
        raise FloorcallError(
            "this hand does not fit that session's heading: add it to the night's file and import that"
        )
    if any(part.movements for part in parts) and any(isinstance(result, Movement) for result in results):
        raise FloorcallError(
            "that session already has its buy-ins, and amounts after “Players:” count as buy-ins too: "
            "list only the names there, and give the amounts on a “Stacks:” line"
        )
    return upload
