"""Look values up in parsed XML by their path."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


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
