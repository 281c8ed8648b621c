"""Makes the book and its backup whole again from whatever is sound in either."""

from collections.abc import Iterator
from contextlib import suppress

from floorcall.store.book.database import Book, Head, TextReader
from floorcall.store.book.journal import texts_named
from floorcall.store.book.texts import TextRow
from floorcall.store.disk import DamagedStoreError

NO_SOUND_COPY = "put back the whole folder from a backup of your own, or import your files into a new store"


def mend(book: Book, backup: Book) -> None:
    """The caller holds the store's lock."""
    heads: list[Head] = []
    for copy in (book, backup):
        with suppress(DamagedStoreError):
            heads.append(copy.head())
    if not heads:
        raise book.damage(f"is damaged or missing, and so is {backup.path.name}", NO_SOUND_COPY)
    head = max(heads, key=lambda head: head.serial)
    for copy in (book, backup):
        with suppress(DamagedStoreError):
            if copy.verify() == head:
                continue
        copy.create(head, _sound_texts((book, backup), texts_named(head.steps)))


def _sound_texts(copies: tuple[Book, Book], digests: set[str]) -> Iterator[TextRow]:
    for digest in sorted(digests):
        for copy in copies:
            rows = None
            with suppress(DamagedStoreError), copy.opened() as database:
                rows = TextReader(database).rows(digest)
            if rows:
                yield from rows
                break
