"""The phrases that describe topics whose papers are known."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import Array, Sparse, column_counts, unit_vectors
from keywords.text.phrase_keys import compact_form, phrase_key

# Such a phrase is more often the name of an event or a product than of a subject.
NAME_OF_A_THING = re.compile(
    r"^[A-Z][A-Z\d-]+s?$|(19|20)\d\d"
    r"|(?i:\b(workshop|conference|symposium|consortium|award|session|shared task)s?\b)"
)
MIN_PAPERS_A_PHRASE = 2  # of its topic


def worth_as_labels(spellings: Sequence[str], word_counts: Array, is_common: Array) -> Array:
    """Phrases of several words make the best labels; names and common single words, the worst."""
    is_name = np.array([bool(NAME_OF_A_THING.search(spelling)) for spelling in spellings], bool)
    worth = np.full(len(spellings), 0.5)
    worth[is_common] = 0.1
    worth[word_counts > 1] = 1
    worth[is_name] = 0.15
    return worth


def distinctive_phrases(
    uses: Sparse, headings: Sparse, worth: Array, latent: Array, members: Sparse
) -> Sparse:
    """Topics by phrases. Each phrase of any worth goes to the topic that uses it most.

    It weighs more the more of the topic's papers and titles have it, the fewer other papers do,
    and the nearer it lies to the topic's centre. `uses` and `headings` are papers by phrases.
    """
    within = (members @ uses).tocoo()
    order = np.argsort(-within.data, kind="stable")
    _, first_of_each_phrase = np.unique(within.col[order], return_index=True)
    best = order[first_of_each_phrase]
    best = best[(within.data[best] >= MIN_PAPERS_A_PHRASE) & (worth[within.col[best]] > 0)]
    if not len(best):
        return sparse.csr_array(within.shape, dtype=np.float32)
    topics = within.row[best]
    phrases = within.col[best]
    papers = within.data[best]

    in_headings = (members @ headings)[topics, phrases]
    share = papers / column_counts(uses)[phrases]
    centroids = unit_vectors(members @ latent)
    cosines = (unit_vectors(uses[:, phrases].T @ latent) * centroids[topics]).sum(axis=1)
    weights = (papers + in_headings) * share**0.6 * np.maximum(cosines, 0.01) ** 2 * worth[phrases]
    return sparse.csr_array((weights, (topics, phrases)), within.shape, np.float32)


def phrase_keys(spellings: Sequence[str], wanted: Array) -> Array:
    """The key of each wanted phrase, and 0 for the rest."""
    keys = np.zeros(len(spellings), np.int64)
    keys[wanted] = [phrase_key(spellings[phrase]) for phrase in np.flatnonzero(wanted).tolist()]
    return keys


def without_echoes(phrases: list[str]) -> list[str]:
    """Less each phrase that only shortens an earlier one, or adds a word or a hyphen to it.

    >>> without_echoes(["ray casting", "Ray-casting", "fast ray casting", "casting", "X-ray"])
    ['ray casting', 'X-ray']
    """
    kept: dict[str, str] = {}
    for phrase in phrases:
        plain = compact_form(phrase)
        if not any(echoes(plain, other) for other in kept):
            kept[plain] = phrase
    return list(kept.values())


def echoes(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return shorter in longer and len(shorter) >= 0.6 * len(longer)
