"""Write a build to a folder of arrays, and map it back into memory. Nothing is pickled."""

import os
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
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


def load(kind: Any, path: Path) -> Any:
    """What `save` wrote for a value of this type. Raises OSError or ValueError if it is damaged."""
    if is_dataclass(kind) and isinstance(kind, type):
        return kind(
            **{name: load(hint, path / name) for name, hint in get_type_hints(kind).items()}
        )
    if get_origin(kind) is dict:
        return {part.name: load(get_args(kind)[1], part) for part in sorted(path.iterdir())}
    if get_origin(kind) is Sequence:
        return MappedStrings(mapped(path / "utf8"), mapped(path / "starts"))
    if kind is sparse.csr_array:
        parts = tuple(mapped(path / part) for part in SPARSE_PARTS)
        return sparse.csr_array(parts, shape=tuple(mapped(path / "shape").tolist()))
    return mapped(path)


def mapped(path: Path) -> Array:
    try:
        return np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
    except EOFError as error:
        raise ValueError(f"{path} is empty") from error


def sizes(folder: Path) -> dict[str, int]:
    return {str(path): path.stat().st_size for path in folder.rglob("*.npy")}


def check_sizes(expected: dict[str, int]) -> None:
    for path, size in expected.items():
        if os.stat(path).st_size != size:  # noqa: PTH116  # this runs on every request
            raise ValueError(f"{path} has changed")
