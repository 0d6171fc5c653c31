"""Give an acronym that a paper does not define the meaning that the other papers agree on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from keywords.numerics.matrices import Array
from keywords.text.definitions import acronym_in
from keywords.text.stemming import stem

AGREEMENT = 0.75  # of the papers that define it
# Two letters stand for much that nobody spells out ("US", "UK"), so one definition is not enough.
TWO_LETTER_SUPPORT = 0.1  # papers with the long form, for each with the acronym alone
WORD_OPENING = re.compile(r"\b\w{1,3}")


def agreed_meanings(definitions: Mapping[str, Counter[str]]) -> Iterator[tuple[str, str]]:
    """Long forms whose words start alike differ only in spelling, and so agree."""
    for acronym, long_forms in definitions.items():
        commonest = long_forms.most_common(1)[0][0]
        openings = WORD_OPENING.findall(commonest)
        alike = sum(n for long, n in long_forms.items() if WORD_OPENING.findall(long) == openings)
        if alike >= AGREEMENT * long_forms.total():
            yield acronym, commonest


def spelled_out(
    phrases: Array,
    paper_starts: Array,
    as_written: list[str],
    phrase_ids: Mapping[str, int],
    definitions: Mapping[str, Counter[str]],
) -> Array:
    """Each paper's phrases, end to end, with long forms for acronyms.

    Only a phrase that its paper writes as the acronym is changed: "AIDS", and not "aids".
    """
    papers_with = np.bincount(phrases, minlength=len(phrase_ids))
    meanings: dict[int, dict[str, int]] = defaultdict(dict)
    for acronym, long in agreed_meanings(definitions):
        for short in {phrase_ids.get(stem(acronym + ending), -1) for ending in ("", "s")} - {-1}:
            needed = TWO_LETTER_SUPPORT * papers_with[short] if len(acronym) == 2 else 0
            if papers_with[phrase_ids[long]] >= needed:
                meanings[short][acronym] = phrase_ids[long]

    result = phrases.copy()
    found = np.flatnonzero(np.isin(phrases, list(meanings)))
    papers = np.searchsorted(paper_starts, found, side="right") - 1
    for entry, paper, place in zip(found, papers, found - paper_starts[papers], strict=True):
        acronym = acronym_in(as_written[paper].split("\t", place + 1)[place])
        result[entry] = meanings[phrases[entry]].get(acronym, phrases[entry])
    return result
