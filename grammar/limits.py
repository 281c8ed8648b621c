"""How much input Floorcall accepts. Each limit lies far above real use; docs/limits.md states them."""

from msgspec import Struct

from floorcall.model.money import MAX_DIGITS, UNIT

_KILOBYTE, _MEGABYTE = 2**10, 2**20


class InputLimit(Struct, frozen=True):
    most: int
    refusal: str


# Hands and nights
LINE_LENGTH = InputLimit(10_000, "a line may have at most 10,000 characters")
LINES_IN_HAND = InputLimit(2_000, "a hand may have at most 2,000 lines")
ACTIONS_IN_HAND = InputLimit(2_000, "a hand may have at most 2,000 actions")
TELLING = InputLimit(8_000, "a hand told in your own words may have at most 8,000 characters")
PLAYERS = InputLimit(30, "a hand may have at most 30 players")
PLAYERS_IN_SESSION = InputLimit(500, "a session may have at most 500 players")
SEAT_NUMBER = InputLimit(1_000, "a seat's number may be at most 1,000")
NAME_LENGTH = InputLimit(300, "a name, title or id may have at most 300 characters")
SUM_IN_HAND = InputLimit(
    10**MAX_DIGITS * UNIT - 1, f"a pot, a stack or a player's winnings may have at most {MAX_DIGITS} digits"
)

# JSON, TOML and sheets
NESTING = InputLimit(32, "JSON and TOML may be nested at most 32 levels deep")
STRUCTURED_HAND = InputLimit(_MEGABYTE, "a hand in JSON or TOML may be at most 1 MB")
RULES_FILE = InputLimit(64 * _KILOBYTE, "a file of house rules may be at most 64 KB")
COLUMNS = InputLimit(2_000, "a sheet may have at most 2,000 columns")
PLAYERS_IN_SHEET = InputLimit(2_000, "a sheet may name at most 2,000 players")
WORKBOOK_TABS = InputLimit(1_000, "a workbook may have at most 1,000 tabs")
WORKBOOK_STYLES = InputLimit(500_000, "a workbook may have at most 500,000 style settings; save it as CSV")
WORKBOOK_CELLS = InputLimit(2_000_000, "a workbook may have at most 2,000,000 cells")

# Files
WHOLE_FILE = InputLimit(100 * _MEGABYTE, "a file of this format may hold at most 100 MB of text; split it")
LINES_IN_FILE = InputLimit(1_000_000, "a file of this format may have at most 1,000,000 lines; split it")
UNREADABLE_PLACES = InputLimit(10_000, "10,000 places before this could not be read, so reading stopped here")
BETWEEN_HANDS = InputLimit(
    8 * _MEGABYTE, "no hand starts in the next 8 MB, so the rest of the file was not read"
)
UNPACKED_ZIP = InputLimit(4096 * _MEGABYTE, "a zip may unpack to at most 4 GB")
ZIP_MEMBERS = InputLimit(20_000, "a zip may hold at most 20,000 files; unpack it and give the folder")
ZIP_EXPANSION = InputLimit(
    200, "a large zip may unpack to at most 200 times its size; unpack it and give the folder"
)
"""Real histories pack to about a tenth of their size."""
ZIP_ALLOWANCE = 32 * _MEGABYTE
"""What any zip may unpack to, however small it is."""
UNPACKED_WORKBOOK = InputLimit(100 * _MEGABYTE, "a workbook may unpack to at most 100 MB")
PASTED_TEXT = InputLimit(
    500_000, "This is over 500,000 characters, too long for one ruling. The Import page takes whole files."
)
UPLOAD = InputLimit(200 * _MEGABYTE, "an upload may be at most 200 MB; give larger files to floorcall import")
