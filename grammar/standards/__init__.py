"""The open standards PHH and Open Hand History."""

from floorcall.grammar.source import Format
from floorcall.grammar.standards import ohh, ohh_file, phh, phh_file

FORMATS = (
    Format(ohh.FORMAT, ohh_file.recognises, ohh.read, ohh_file.HAND_START),
    Format(phh.FORMAT, phh_file.recognises, phh.read, phh_file.HAND_START),
)
