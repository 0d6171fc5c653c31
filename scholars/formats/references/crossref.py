"""Crossref's references, which a publisher gives in fields, as one text, or in both ways."""

from typing import Any

from scholars.formats.json_paths import text_at
from scholars.formats.markup import plain
from scholars.formats.references import written
from scholars.formats.references.parts import Parts, as_title, identifying, is_venue

AS_GIVEN = {"doi": "DOI", "year": "year", "volume": "volume", "pages": "first-page"}


def parts_of(reference: dict[str, Any]) -> Parts:
    given: Parts = {name: text_at(reference, key) for name, key in AS_GIVEN.items()}
    article, book = text_at(reference, "article-title"), text_at(reference, "volume-title")
    journal = text_at(reference, "journal-title")
    # With a page, what is cited is a part of the volume, whose own title is missing.
    is_whole_book = not (article or journal or given["pages"] or is_venue(book))
    given["title"] = as_title(book if is_whole_book else article)
    if not (is_whole_book and given["title"]):
        given["venue"] = plain(journal or book or text_at(reference, "series-title"))

    text = text_at(reference, "unstructured")
    parts = written.parts_of(text) if text else {}
    if not parts.get("authors") and (first := text_at(reference, "author")):
        parts["authors"] = [plain(first)]
    return identifying(parts | {name: value for name, value in given.items() if value})
