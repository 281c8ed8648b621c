"""Builds Lark parsers. Building takes longer than reading a night, so each is kept in the cache folder.

The copy is only a saving: if it is stale, damaged or cannot be written, Lark builds the parser anew.
"""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import lark
from platformdirs import user_cache_path

_HOME = Path(__file__).parent


def lalr_parser(grammar: str, **options: Any) -> lark.Lark:
    """``grammar`` is a path under this package; it may ``%import .common``, and files beside itself."""
    path = _HOME / grammar
    copy = user_cache_path("floorcall", appauthor=False) / f"{path.stem}.parser"
    fingerprint = _fingerprint(path, options)
    with suppress(Exception), copy.open("rb") as stream:
        if _is_private(os.fstat(stream.fileno())) and stream.read(len(fingerprint)) == fingerprint:
            return lark.Lark.load(stream)
    parser = lark.Lark(
        path.read_text(encoding="utf-8"),
        parser="lalr",
        maybe_placeholders=False,
        source_path=str(path),
        import_paths=[str(_HOME)],
        **options,
    )
    with suppress(OSError):
        _keep(parser, copy, fingerprint)
    return parser


def _fingerprint(grammar: Path, options: dict[str, Any]) -> bytes:
    importable = sorted([*_HOME.glob("*.lark"), *grammar.parent.glob("*.lark")])
    made_from = lark.__version__, sys.version, options, [path.read_bytes() for path in importable]
    return hashlib.sha256(repr(made_from).encode()).digest()


def _is_private(file: os.stat_result) -> bool:
    """Lark's copy is a pickle, so one that somebody else could have written is never loaded."""
    return sys.platform == "win32" or (file.st_uid == os.geteuid() and not file.st_mode & 0o022)


def _keep(parser: lark.Lark, copy: Path, fingerprint: bytes) -> None:
    """Written under another name first, because workers build the same parser at the same time."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=copy.parent)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(fingerprint)
            parser.save(stream)
        Path(draft).replace(copy)
    finally:
        Path(draft).unlink(missing_ok=True)
