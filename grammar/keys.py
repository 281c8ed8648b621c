"""Lasting ids for records that bring none. Stores keep them, so the recipe must never change."""

from hashlib import blake2b


def digest(*parts: object) -> str:
    return blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=8).hexdigest()
