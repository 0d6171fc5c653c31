"""The function words that mark a text as being in one language and not another."""

from collections import defaultdict
from functools import cache

from keywords.text.english import ENGLISH
from keywords.text.language import Language
from keywords.text.languages import written_in
from keywords.text.scripts import LATIN


@cache
def languages_by_marker(script: str) -> dict[str, list[Language]]:
    """The languages that have each function word. A plain letter alone is as often a symbol."""
    found = defaultdict(list)
    for language in written_in(script):
        for word in language.markers:
            if len(word) > 1 or (word.islower() and not word.isascii()):
                found[word].append(language)
    return dict(found)


@cache
def foreign_markers() -> frozenset[str]:
    return frozenset(languages_by_marker(LATIN)) - ENGLISH.markers
