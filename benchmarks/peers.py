# /// script
# requires-python = ">=3.11.5"
# dependencies = ["pokerdf==1.8.0", "pokerkit==0.7.7"]
# ///
"""Prints the hands a second that a peer reads from a folder: ``uv run --script peers.py PEER FOLDER``.

The peers have an environment of their own. Only their processor time counts, without start-up, and they
write nothing.
"""

import sys
import time
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from pokerdf.core.read_and_convert import convert_txt_to_tabular_data
from pokerkit import HandHistory


def pokerkit(path: Path) -> int:
    """A hand that it gives up on counts as read."""
    text = path.read_text(encoding="utf-8")
    with redirect_stderr(StringIO()):
        list(HandHistory.from_pokerstars(text))
    return text.count("Hand #")


def pokerdf(path: Path) -> int:
    return convert_txt_to_tabular_data(str(path))["HandID"].nunique()


if __name__ == "__main__":
    read = {"pokerkit": pokerkit, "pokerdf": pokerdf}[sys.argv[1]]
    began = time.process_time()
    hands = sum(map(read, sorted(Path(sys.argv[2]).iterdir())))
    print(hands / (time.process_time() - began))
