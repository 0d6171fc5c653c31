"""Write a build's arrays to one file, and map it back into memory. Nothing is pickled."""

import json
import mmap
import os
from collections.abc import Sequence
from dataclasses import is_dataclass
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Any, BinaryIO, get_args, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array

ARRAYS, CONTENTS = "arrays", "contents.json"
SPARSE_PARTS = ("data", "indices", "indptr")
ALIGNMENT = 64  # bytes


class MappedStrings(Sequence[str]):
    def __init__(self, utf8: Array, starts: Array) -> None:
        self.utf8, self.starts = utf8, starts

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: Any) -> Any:
        return self.utf8[self.starts[row] : self.starts[row + 1]].tobytes().decode()


def save(value: Any, folder: Path) -> None:
    folder.mkdir()
    with (folder / ARRAYS).open("wb") as file:
        contents = write(value, file)
        file.flush()
        os.fsync(file.fileno())
    (folder / CONTENTS).write_text(json.dumps(contents))


def write(value: Any, file: BinaryIO) -> dict[str, Any]:
    """Gives the place of an array, or those of anything else's parts by name."""
    if not isinstance(value, np.ndarray):
        return {name: write(part, file) for name, part in parts_of(value).items()}
    file.write(bytes(-file.tell() % ALIGNMENT))
    place = {"type": value.dtype.str, "shape": value.shape, "start": file.tell()}
    file.write(value.ravel().data)
    return place


def parts_of(value: Any) -> dict[str, Any]:
    """Of a dict, a dataclass, a sparse matrix or a sequence of strings."""
    if isinstance(value, dict):
        return value
    if is_dataclass(value):
        kind = type(value)
        return {name: getattr(value, name) for name in get_type_hints(kind) | derived(kind)}
    if isinstance(value, sparse.csr_array):
        value.sum_duplicates()  # SciPy would otherwise want to sort the read-only arrays in place
        arrays = {part: getattr(value, part) for part in SPARSE_PARTS}
        return {"shape": np.array(value.shape), **arrays}
    encoded = [text.encode() for text in value]
    return {
        "utf8": np.frombuffer(b"".join(encoded), np.uint8),
        "starts": np.cumsum([0, *map(len, encoded)]),
    }


def derived(kind: type) -> dict[str, Any]:
    """The types of cached properties. These are stored too, so that no visitor waits for them."""
    return {
        name: get_type_hints(member.func)["return"]
        for name, member in vars(kind).items()
        if isinstance(member, cached_property)
    }


class Mapped:
    """What `save` wrote. Each step raises OSError or ValueError if that is damaged."""

    def __init__(self, folder: Path, *, private: bool = False) -> None:
        """The arrays of a private one can be changed, for this process alone."""
        access = mmap.ACCESS_COPY if private else mmap.ACCESS_READ
        self.contents = json.loads((folder / CONTENTS).read_bytes())
        with (folder / ARRAYS).open("rb") as file:
            self.memory = mmap.mmap(file.fileno(), 0, access=access)

    def load(self, kind: Any) -> Any:
        try:
            return self.read(kind, self.contents)
        except KeyError as error:
            raise ValueError(f"it holds no {error}") from error

    def read(self, kind: Any, places: dict[str, Any]) -> Any:
        if is_dataclass(kind) and isinstance(kind, type):
            value = kind(**self.read_parts(get_type_hints(kind), places))
            vars(value).update(self.read_parts(derived(kind), places))
            return value
        if get_origin(kind) is dict:
            return self.read_parts(dict.fromkeys(places, get_args(kind)[1]), places)
        if get_origin(kind) is Sequence:
            return MappedStrings(self.array(places["utf8"]), self.array(places["starts"]))
        if kind is sparse.csr_array:
            arrays = tuple(self.array(places[part]) for part in SPARSE_PARTS)
            return sparse.csr_array(arrays, shape=tuple(self.array(places["shape"]).tolist()))
        return self.array(places)

    def read_parts(self, kinds: dict[str, Any], places: dict[str, Any]) -> dict[str, Any]:
        return {name: self.read(kind, places[name]) for name, kind in kinds.items()}

    def array(self, place: dict[str, Any]) -> Array:
        flat = np.frombuffer(self.memory, place["type"], prod(place["shape"]), place["start"])
        return flat.reshape(place["shape"])

    def check(self) -> None:
        """Reading past the end of a mapped file would kill the process."""
        if self.memory.size() < len(self.memory):
            raise ValueError("the file was cut short")
