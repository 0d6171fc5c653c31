"""Write a build to a folder of arrays, and map it back into memory. Nothing is pickled."""

import os
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from mmap import mmap
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from keywords.matrices import Array

SPARSE_PARTS = ("data", "indices", "indptr")


class MappedStrings(Sequence[str]):
    def __init__(self, utf8: Array, starts: Array) -> None:
        self.utf8, self.starts = utf8, starts

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: Any) -> Any:
        return self.utf8[self.starts[row] : self.starts[row + 1]].tobytes().decode()


def save(value: Any, path: Path) -> None:
    """An array becomes a file, and anything that holds arrays a folder."""
    if isinstance(value, np.ndarray):
        with path.with_suffix(".npy").open("wb") as file:
            np.save(file, value, allow_pickle=False)
            file.flush()
            os.fsync(file.fileno())
        return
    path.mkdir()
    for name, part in parts_of(value).items():
        save(part, path / name)


def parts_of(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, sparse.csr_array):
        value.sum_duplicates()  # SciPy would otherwise want to sort the read-only arrays in place
        return {"shape": np.array(value.shape), **{p: getattr(value, p) for p in SPARSE_PARTS}}
    encoded = [text.encode() for text in value]
    return {
        "utf8": np.frombuffer(b"".join(encoded), np.uint8),
        "starts": np.cumsum([0, *map(len, encoded)]),
    }


class Mapped:
    """Opens what `save` wrote, and can tell afterwards whether its files are still whole."""

    def __init__(self) -> None:
        self.files: list[mmap] = []

    def load(self, kind: Any, path: Path) -> Any:
        """A value of this type. Raises OSError or ValueError if it is damaged."""
        if is_dataclass(kind) and isinstance(kind, type):
            hints = get_type_hints(kind).items()
            return kind(**{name: self.load(hint, path / name) for name, hint in hints})
        if get_origin(kind) is dict:
            parts = sorted(path.iterdir())
            return {part.name: self.load(get_args(kind)[1], part) for part in parts}
        if get_origin(kind) is Sequence:
            return MappedStrings(self.array(path / "utf8"), self.array(path / "starts"))
        if kind is sparse.csr_array:
            arrays = tuple(self.array(path / part) for part in SPARSE_PARTS)
            return sparse.csr_array(arrays, shape=tuple(self.array(path / "shape").tolist()))
        return self.array(path)

    def array(self, path: Path) -> Array:
        try:
            array = np.load(path.with_suffix(".npy"), mmap_mode="r")
        except EOFError as error:
            raise ValueError(f"{path} is empty") from error
        self.files.append(array.base)
        return np.asarray(array)

    def check(self) -> None:
        """Reading past the end of a mapped file would kill the process."""
        if any(file.size() < len(file) for file in self.files):
            raise ValueError("a file was cut short")
