"""Blanks out what mail and chat programs add to pasted text, leaving every line and column where it was."""

import re

from msgspec.structs import replace

from floorcall.grammar.source import Format, Source

_QUOTING = re.compile(r"^(?:>[ \xa0]?)++", re.MULTILINE)
_SURE_QUOTING = re.compile(r"^>++[ \xa0]", re.MULTILINE)
_HARD_INDENT = re.compile(r"^ *+\xa0[ \xa0]*+", re.MULTILINE)
_MAIL_HEADER = re.compile(
    r"^(?: *+(?:From|To|Cc|Reply-To|Date|Sent): .*\n){1,6} *+Subject:(?P<subject>.*)"
    r"(?:\n *+(?:To|Cc|Reply-To|Date|Sent): .*){0,5}",
    re.MULTILINE,
)
_REPLY_OPENING = re.compile(r"^ *+On .{6,200} wrote:$", re.MULTILINE)
_DAY, _TIME = r"\d\d?[./]\d\d?[./]\d{2,4}", r"\d\d?:\d\d(?::\d\d)?(?:\s[APap][Mm])?"
_CHAT_STAMP = re.compile(
    rf"^(?:\[(?:{_DAY},? {_TIME}|{_TIME},? {_DAY})\]|{_DAY},? {_TIME} -) [^:\n]{{1,40}}: ", re.MULTILINE
)
_STAMP_WITHIN = 2000


def accepting_pastes(format: Format) -> Format:
    """The format, for text that may have come through an e-mail or a chat."""

    def bare(source: Source) -> Source:
        return replace(source, text=_unwrapped(source.text))

    return replace(
        format,
        recognises=lambda head: format.recognises(_unwrapped(head)),
        read=lambda source, options: format.read(bare(source), options),
        remark=lambda source: format.remark(bare(source)),
    )


def _unwrapped(text: str) -> str:
    """A message's date goes too, since it is seldom the night's. Its subject stays, as a heading."""
    if ">" in text and _is_quoted(text):
        text = _QUOTING.sub(_blanks, text)
    if "\xa0" in text:
        text = _HARD_INDENT.sub(_blanks, text)
    if "Subject:" in text:
        text = _MAIL_HEADER.sub(_subject_alone, text)
    if " wrote:" in text:
        text = _REPLY_OPENING.sub("", text)
    # Among several messages, the stamps are what tells one night or player from the next.
    if _CHAT_STAMP.search(text, 0, _STAMP_WITHIN) and len(_CHAT_STAMP.findall(text)) == 1:
        text = _CHAT_STAMP.sub(_blanks, text)
    return text


def _is_quoted(text: str) -> bool:
    """A nickname can begin with ``>`` too."""
    return bool(_SURE_QUOTING.search(text)) or 2 * text.count("\n>") > text.count("\n")


def _blanks(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _subject_alone(header: re.Match[str]) -> str:
    return header["subject"].strip() + "\n" * header[0].count("\n")
