"""Hashes that are the same in every process and on every machine."""

import hashlib
import json
from typing import Any


def digest(value: object) -> str:
    """A short, stable name for anything that JSON can hold."""
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=12).hexdigest()


def number_for(text: str) -> int:
    """A stable 63-bit number."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def number_for_pair(first: Any, second: Any) -> Any:
    """One such number for two in this order. It takes arrays of them too."""
    return (first >> 1) ^ second
