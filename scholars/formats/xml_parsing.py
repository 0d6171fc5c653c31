"""Parse XML safely, whole or as a stream."""

import io
import json
import re
from collections.abc import Iterator, Set
from typing import IO, Any

from lxml import etree

from scholars.formats import limits
from scholars.formats.errors import UnreadableFile
from scholars.formats.xml_paths import Element, local_name

CHUNK = 64 * 1024
SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
    "encoding": "utf-8",
}
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.I)
CONTROLS = bytes([*range(9), *range(14, 32)])
PAGE_BREAKS = bytes.maketrans(b"\x0b\x0c", b"  ")
REFERENCE = re.compile(
    rb"&(?!(?:amp|lt|gt|quot|apos);)(?:#(\d{1,9})|#x([\da-fA-F]{1,8})|(\w{1,30}));"
)


def parse_xml(content: bytes) -> Element:
    """The root of a whole document. No entity or DTD is loaded."""
    parser = etree.XMLParser(**SAFE)
    try:
        for chunk in legal_chunks(io.BytesIO(content)):
            parser.feed(chunk)
        return parser.close()
    except etree.XMLSyntaxError as error:
        raise malformed(error) from error


def outermost(stream: IO[bytes], names: Set[str]) -> Iterator[Element]:
    """Stream the elements with these names that are inside no other, forgetting each after use."""
    parser = etree.XMLPullParser(tag=["{*}" + name for name in names], **SAFE)
    pending = 0  # bytes since the last whole element
    line = 1
    try:
        for chunk in legal_chunks(stream):
            parser.feed(chunk)
            pending += len(chunk)
            limits.check_record_length(pending, line)
            for _, element in parser.read_events():
                if not is_inside(element, names):
                    pending = 0
                    line = element.sourceline
                    yield element
                    element.clear()
                    while element.getprevious() is not None and element.getparent() is not None:
                        del element.getparent()[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise malformed(error) from error


def is_inside(element: Element, names: Set[str]) -> bool:
    while (element := element.getparent()) is not None:
        if local_name(element.tag) in names:
            return True
    return False


def malformed(error: Exception) -> UnreadableFile:
    if "depth" in str(error):
        return UnreadableFile("its XML is nested deeper than the limit of 256 levels")
    return UnreadableFile(f"it is not well-formed XML, or was cut short ({error.args[0]})")


def legal_chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """The document in UTF-8, without the characters that XML forbids and servers send anyway."""
    head = stream.read(200)
    stream.seek(0)
    declared = DECLARED_ENCODING.match(head)
    encoding = declared[1].decode() if declared else json.detect_encoding(head)
    try:
        with io.TextIOWrapper(stream, encoding, errors="replace") as text:
            yield from without_forbidden(text)
    except (LookupError, UnicodeError) as error:
        raise UnreadableFile(f"it cannot be read in its encoding, {encoding}") from error


def without_forbidden(text: IO[str]) -> Iterator[bytes]:
    chunk = text.read(CHUNK).lstrip()
    if "<!ENTITY" in chunk:
        raise UnreadableFile("it declares XML entities, which are not loaded")
    while chunk:
        for _ in range(32):  # do not cut a reference in two
            if "&" not in chunk[-32:].rpartition(";")[2]:
                break
            chunk += text.read(1)
        content = chunk.replace("\ufffe", "").replace("\uffff", "").encode(errors="ignore")
        yield REFERENCE.sub(legal_reference, content.translate(PAGE_BREAKS, CONTROLS))
        chunk = text.read(CHUNK)


def legal_reference(match: re.Match[bytes]) -> bytes:
    decimal, hexadecimal, name = match.groups()
    if name:  # left as text, for the markup cleaner to read as HTML
        return b"&amp;" + name + b";"
    code = int(decimal) if decimal else int(hexadecimal, 16)
    if 9 <= code <= 13:
        return match[0] if code == 10 else b" "
    legal = 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code <= 0x10FFFF
    return match[0] if legal else b""
