"""Keep the shingle index in the data folder, so that each text is read once.

The database names the file by its checksum. So a file that is damaged, half written, or newer than
a restored database is never used, and the next check makes another.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from django.conf import settings

from scholars.models import ReuseIndex
from scholars.reuse.algorithms.shingle_index import ShingleIndex
from scholars.reuse.algorithms.shingles import VERSION


def folder() -> Path:
    return settings.DATA_DIR / "reuse"


def open_index() -> ShingleIndex | None:
    if row := ReuseIndex.objects.filter(version=VERSION).first():
        with suppress(OSError, ValueError):
            packed = np.asarray(np.memmap(folder() / str(row), np.uint32, "r"))
            if zlib.crc32(packed.data) == row.checksum:
                return ShingleIndex(packed)
    return None


def write_index(index: ShingleIndex) -> ReuseIndex:
    """It comes into use when the row is saved. Until then, the file before it serves."""
    row = ReuseIndex(pk=1, version=VERSION, checksum=zlib.crc32(index.packed.data))
    folder().mkdir(mode=0o700, exist_ok=True)
    serving = set(map(str, ReuseIndex.objects.all()))
    for path in folder().iterdir():
        if path.name not in serving:
            path.unlink()
    draft = folder() / "draft"
    draft.write_bytes(index.packed.data)
    draft.replace(folder() / str(row))  # a page may have a file of this name mapped
    return row
