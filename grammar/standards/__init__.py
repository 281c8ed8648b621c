"""The open standards PHH and Open Hand History."""

from floorcall.grammar.pasting import accepting_pastes
from floorcall.grammar.source import Format
from floorcall.grammar.standards import ohh, ohh_file, phh, phh_file

FORMATS = (
    accepting_pastes(Format(ohh.FORMAT, ohh_file.recognises, ohh.read, ohh_file.HAND_START)),
    accepting_pastes(Format(phh.FORMAT, phh_file.recognises, phh.read, phh_file.HAND_START)),
)
