"""What the user has typed and not yet saved. It is kept in files beside the store, so it outlasts a reload.

Drafts are no part of the book. Where they cannot be written, they last as long as the browser's tab.
"""

import secrets
from contextlib import suppress
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec
import streamlit as st

from floorcall.store import Store

_FOLDER = ".drafts"

_Content = TypeVar("_Content")


class Draft(Generic[_Content]):
    """``blank`` is what the form starts from. It gives the type of the content, and is never written."""

    def __init__(self, store: Store, name: str, blank: _Content) -> None:
        self.id = sha256(name.encode(errors="replace")).hexdigest()[:16]
        self._path = store.path / _FOLDER / f"{self.id}.json"
        self._key = f"draft-{self.id}"
        self._blank = blank

    @property
    def content(self) -> _Content:
        if self._key not in st.session_state:
            st.session_state[self._key] = self._read()
        content: _Content = st.session_state[self._key]
        return content

    def keep(self, content: _Content) -> None:
        if content == self._blank != self.content:
            self.discard()
        elif content != self.content:
            st.session_state[self._key] = content
            self._write(content)

    def discard(self) -> None:
        st.session_state[self._key] = self._blank
        with suppress(OSError):
            self._path.unlink()

    def _read(self) -> _Content:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self._path.read_bytes(), type=type(self._blank))
        return self._blank

    def _write(self, content: _Content) -> None:
        # Renamed into place, so that another tab never reads half a draft.
        unfinished = self._path.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError, UnicodeError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(msgspec.json.encode(content))
            unfinished.replace(self._path)
        with suppress(OSError):
            unfinished.unlink()
