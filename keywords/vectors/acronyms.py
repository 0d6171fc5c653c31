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
        commonest = max(long_forms, key=long_forms.__getitem__)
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
    meanings = meanings_by_phrase(phrases, phrase_ids, definitions)
    result = phrases.copy()
    found = np.flatnonzero(np.isin(phrases, list(meanings)))
    papers = np.searchsorted(paper_starts, found, side="right") - 1
    places = found - paper_starts[papers]
    for entry, paper, place in zip(found, papers, places, strict=True):
        spelling = as_written[paper].split("\t", place + 1)[place]
        phrase = phrases[entry]
        result[entry] = meanings[phrase].get(acronym_in(spelling), phrase)
    return result


def meanings_by_phrase(
    phrases: Array, phrase_ids: Mapping[str, int], definitions: Mapping[str, Counter[str]]
) -> dict[int, dict[str, int]]:
    """For each phrase that may be an acronym: the id of the long form, by the acronym."""
    papers_with = np.bincount(phrases, minlength=len(phrase_ids))
    meanings: dict[int, dict[str, int]] = defaultdict(dict)
    for acronym, long_form in agreed_meanings(definitions):
        long = phrase_ids[long_form]
        for short_form in (stem(acronym), stem(acronym + "s")):
            short = phrase_ids.get(short_form)
            if short is None:
                continue
            if len(acronym) == 2 and papers_with[long] < TWO_LETTER_SUPPORT * papers_with[short]:
                continue
            meanings[short][acronym] = long
    return meanings
