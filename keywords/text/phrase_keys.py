"""Keys under which two spellings count as one phrase, or as one label of a topic."""

import re

from keywords.runtime.hashing import number_for

SEPARATORS = re.compile(r"[-‐‑\s\u200c]")
LABEL_STEM_LENGTH = 7  # letters


def compact_form(spelling: str) -> str:
    """The same whatever the case, hyphens, spaces or a plural s.

    >>> compact_form("Ray-casters"), compact_form("ray caster")
    ('raycaster', 'raycaster')
    """
    return SEPARATORS.sub("", spelling.casefold()).removesuffix("s")


def phrase_key(spelling: str) -> int:
    """The number by which a phrase is known from one build to the next."""
    return number_for(compact_form(spelling))


def label_key(label: str) -> frozenset[str]:
    """The same for labels that differ only in word order or endings.

    >>> label_key("Flow visualization") == label_key("visualizing flow")
    True
    """
    words = label.casefold().replace("-", " ").split()
    return frozenset(word[:LABEL_STEM_LENGTH] for word in words)
