"""Things outside the project that some tests need. Absent, they skip a test, but fail it in CI."""

import os
import shutil
from pathlib import Path

import pytest

_SHARED = Path(__file__).resolve().parents[3] / "shared"

THOROUGH = bool(os.environ.get("FLOORCALL_THOROUGH"))
"""Asks the seeded tests for a long run."""


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def shared(*parts):
    """A path among the real histories and reference results that are kept beside the project."""
    path = _SHARED.joinpath(*parts)
    if not path.exists():
        _missing(f"needs shared/{'/'.join(parts)} beside the project")
    return path


def chromium():
    return shutil.which("chromium") or _missing("needs Chromium on the PATH")
