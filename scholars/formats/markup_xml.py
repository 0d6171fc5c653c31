"""Parse XML safely, and look values up by their path."""

import io
import json
import re
from collections.abc import Iterator, Mapping, Set
from functools import lru_cache
from typing import IO, Any, TypeAlias

from lxml import etree

from scholars.formats import limits
from scholars.formats.errors import UnreadableFile

Element: TypeAlias = etree._Element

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
    pending, line = 0, 1
    try:
        for chunk in legal_chunks(stream):
            parser.feed(chunk)
            limits.check_record_length(pending := pending + len(chunk), line)
            for _, element in parser.read_events():
                if not is_inside(element, names):
                    pending, line = 0, element.sourceline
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
    if match[3]:  # left as text, for the markup cleaner to read as HTML
        return b"&amp;" + match[3] + b";"
    code = int(match[1]) if match[1] else int(match[2], 16)
    if 9 <= code <= 13:
        return match[0] if code == 10 else b" "
    legal = 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code <= 0x10FFFF
    return match[0] if legal else b""


@lru_cache(4096)
def local_name(tag: Any) -> str:
    return str(tag).rpartition("}")[2]


def text_of(element: Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


class Paths:
    """An element's descendants by their path without namespaces, such as `Journal/Title`.

    `kinds` names the attribute that tells a tag's uses apart: with {"date": "type"} there is also
    the path `date[issued]`. Tags in `leaves` are not looked into.
    """

    def __init__(
        self, root: Element, kinds: Mapping[str, str] | None = None, leaves: tuple[str, ...] = ()
    ) -> None:
        self.found: dict[str, list[Element]] = {}
        self.kinds = kinds or {}
        self.leaves = leaves
        self.walk(root, "")

    def walk(self, parent: Element, prefix: str) -> None:
        found = self.found
        for element in parent:
            name = local_name(element.tag)
            path = prefix + name
            found.setdefault(path, []).append(element)
            if name in self.kinds:
                kind = element.get(self.kinds[name], "").lower()
                found.setdefault(f"{path}[{kind}]", []).append(element)
            if len(element) and name not in self.leaves:
                self.walk(element, path + "/")

    def elements(self, path: str) -> list[Element]:
        return self.found.get(path, [])

    def texts(self, path: str) -> list[str]:
        elements = self.found.get(path)
        return [text for text in map(text_of, elements) if text] if elements else []

    def text(self, path: str) -> str:
        elements = self.found.get(path)
        return text_of(elements[0]) if elements else ""
