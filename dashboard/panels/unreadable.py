"""Places that could not be read, as the Import and Referee pages show them."""

from collections.abc import Sequence

from markupsafe import Markup

from floorcall.model.records import Unreadable
from floorcall.reports import markup
from floorcall.reports.excerpts import SourceLines

_MOST_SHOWN = 20
_LONGEST_LINE = 300


def unreadable_notices(places: Sequence[Unreadable], lines: SourceLines | None = None) -> Markup:
    """Given the ``lines`` of the one text that they are in, each place quotes its line and names no file."""
    drawn = []
    for place in places[:_MOST_SHOWN]:
        where = f"Line {place.line:,}" if lines else f"{place.file}, line {place.line:,}"
        text = lines.line(place.line)[:_LONGEST_LINE] if lines else ""
        quoted = Markup("<pre><mark>{}</mark></pre>").format(text) if text.strip() else ""
        notice = Markup('<div class="notice violation"><p><strong>{}:</strong> {}</p>{}</div>')
        drawn.append(notice.format(where, place.message, quoted))
    if len(places) > _MOST_SHOWN:
        drawn.append(markup.notice(f"And {len(places) - _MOST_SHOWN:,} more.", "violation"))
    return markup.joined(drawn)
