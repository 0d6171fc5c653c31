"""Open a file, and unpack gzip and zip as a stream, within the limits."""

import gzip
import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from scholars.formats import limits
from scholars.formats.errors import UnreadableFile

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK\x03\x04"
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)


class Document(NamedTuple):
    name: str  # inside its zip archive, if it is in one
    stream: IO[bytes]


class Allowance:
    """How many more bytes and files one upload may unpack to."""

    def __init__(self, packed_size: int) -> None:
        by_ratio = max(limits.UNPACKED_ALLOWANCE, packed_size * limits.MAX_PACKING_RATIO)
        self.limit = min(limits.MAX_FILE_BYTES, by_ratio)
        self.size = 0
        self.files = 0

    def spend(self, size: int, files: int = 0) -> None:
        self.size += size
        self.files += files
        if self.size > self.limit:
            raise UnreadableFile(f"it unpacks to more than the limit of {self.limit:,} bytes")
        if self.files > limits.MAX_ARCHIVE_FILES:
            raise UnreadableFile(
                f"it holds more than the limit of {limits.MAX_ARCHIVE_FILES:,} files"
            )


class MeteredGzip(gzip.GzipFile):
    """Gzip does not say how large its content is, so that is counted as it is read."""

    def __init__(self, packed: IO[bytes], allowance: Allowance) -> None:
        super().__init__(fileobj=packed, mode="rb")
        self.allowance = allowance
        self.furthest = 0

    def read(self, size: int | None = -1) -> bytes:
        content = super().read(size)
        self.allowance.spend(max(0, self.tell() - self.furthest))
        self.furthest = max(self.furthest, self.tell())
        return content

    def read1(self, size: int = -1) -> bytes:
        return self.read(size if size > 0 else io.DEFAULT_BUFFER_SIZE)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """The file, with whatever goes wrong in reading its bytes turned into UnreadableFile."""
    try:
        with path.open("rb") as file:
            if not file.seekable():
                raise UnreadableFile("it is a pipe; save the records to a file first")
            if path.stat().st_size > limits.MAX_FILE_BYTES:
                raise UnreadableFile(f"it is over the limit of {limits.MAX_FILE_BYTES:,} bytes")
            yield file
    except DAMAGE as error:
        raise UnreadableFile("it is damaged or was cut short") from error
    except UnicodeError as error:
        raise UnreadableFile(
            "its text is damaged or in mixed encodings; save it as UTF-8"
        ) from error
    except OSError as error:
        raise UnreadableFile(str(error.strerror or error).lower()) from error


def peek(stream: IO[bytes], size: int) -> bytes:
    head = stream.read(size)
    stream.seek(0)
    return head


def documents(file: IO[bytes], size: int) -> Iterator[Document]:
    """The file itself or what is packed in it. A workbook, though a zip archive, stays whole."""
    return unpacked(Document("", file), Allowance(size), depth=0)


def unpacked(document: Document, allowance: Allowance, depth: int) -> Iterator[Document]:
    name, stream = document
    signature = peek(stream, 4)
    if not signature.startswith((GZIP_SIGNATURE, ZIP_SIGNATURE)):
        yield document
    elif depth > limits.MAX_ARCHIVE_DEPTH:
        raise UnreadableFile("it has archives nested too deeply in one another")
    elif signature != ZIP_SIGNATURE:
        inner: Any = MeteredGzip(stream, allowance)
        yield from unpacked(Document(name, inner), allowance, depth + 1)
    elif depth:
        # Zip is read by seeking, which inside another archive starts over each time.
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            yield from unzipped(Document(name, copy), allowance, depth)
    else:
        yield from unzipped(document, allowance, depth)


def unzipped(document: Document, allowance: Allowance, depth: int) -> Iterator[Document]:
    with zip_faults():
        archive = zipfile.ZipFile(document.stream)
    members = archive.infolist()
    size = sum(member.file_size for member in members)  # zipfile reads no more than is declared
    allowance.spend(size, len(members))
    methods = {member.compress_type for member in members}
    if methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise UnreadableFile("it is packed by an unusual method; zip it again the ordinary way")
    if "[Content_Types].xml" in archive.namelist():
        if size > limits.MAX_WORKBOOK_BYTES:
            raise UnreadableFile(f"it unpacks to over {limits.MAX_WORKBOOK_BYTES:,} bytes; use CSV")
        document.stream.seek(0)
        yield document
        return
    for member in members:
        parts = PurePosixPath(member.filename).parts
        if member.file_size and not any(part.startswith((".", "__MACOSX")) for part in parts):
            with zip_faults():
                stream = archive.open(member)
            with stream:
                yield from unpacked(Document(member.filename, stream), allowance, depth + 1)


@contextmanager
def zip_faults() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, OverflowError) as error:
        raise UnreadableFile("it is a zip archive that is damaged or needs a password") from error
