"""How much input Floorcall accepts. Each limit lies far above real use; digits are limited in money.py."""

from msgspec import Struct

_MEGABYTE = 2**20


class InputLimit(Struct, frozen=True):
    most: int
    refusal: str


LINE_LENGTH = InputLimit(10_000, "a line may have at most 10,000 characters")
LINES_IN_HAND = InputLimit(2_000, "a hand may have at most 2,000 lines")
PLAYERS = InputLimit(30, "a hand may have at most 30 players")
NESTING = InputLimit(32, "JSON and TOML may be nested at most 32 levels deep")
STRUCTURED_HAND = InputLimit(_MEGABYTE, "a hand in JSON or TOML may be at most 1 MB")
UNPACKED_ZIP = InputLimit(4096 * _MEGABYTE, "a zip may unpack to at most 4 GB")
UNPACKED_WORKBOOK = InputLimit(100 * _MEGABYTE, "a workbook may unpack to at most 100 MB")
WORKBOOK_CELLS = InputLimit(2_000_000, "a workbook may have at most 2,000,000 cells")
SHEET_COLUMNS = InputLimit(2_000, "a sheet may have at most 2,000 columns")
UPLOAD = InputLimit(200 * _MEGABYTE, "an upload may be at most 200 MB; give larger files to floorcall import")
