"""Which phrases are fit to tell a reader what a paper or an interest is about."""

import numpy as np

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    reciprocal,
    unit_vectors,
)
from keywords.runtime.batches import batched
from keywords.text.circumstances import is_circumstance
from keywords.vectors.features import Features
from keywords.vectors.keyphrases import telling

# A phrase is the whole corpus's if this share of its papers use it, and they are enough to go by.
COMMON_SHARE = 0.1
COMMON_WORD_SHARE = 0.05
COMMON_PAPERS = 50
MIN_COHESION = 0.12
MIN_PAPERS_FOR_COHESION = 300
PHRASES_AT_ONCE = 20_000
MAX_CAPITALISED = 0.4  # of a paper's phrases, if its capitals are to show what is a name


def names_a_subject(features: Features, coordinates: Array, own_papers: Array) -> Array:
    """Stricter than `telling`, as a topic weighs many phrases, but a reason rests on one.

    Someone must have put the phrase in a title or a keyword list, and the papers that use it must
    lie together in the latent space. It is still no subject if it is a circumstance of the study or
    a proper name, or if much of the university's work uses it.
    """
    # An outside title alone shows nothing: all its words are in a heading, and each one places it.
    has_abstract = (
        np.bincount(features.sentence_papers[~features.is_heading], minlength=len(coordinates)) > 0
    )
    witnesses = np.union1d(own_papers, np.flatnonzero(has_abstract))
    result = telling(features, witnesses) & (column_counts(features.headings) > 0)
    result &= ~is_proper_name(features)

    share = np.where(features.word_counts > 1, COMMON_SHARE, COMMON_WORD_SHARE)
    own_uses = column_counts(features.phrase_counts[own_papers])
    result &= own_uses <= np.maximum(share * len(own_papers), COMMON_PAPERS)

    if len(witnesses) >= MIN_PAPERS_FOR_COHESION:
        uses = features.phrase_counts[witnesses]
        shared = np.flatnonzero(result & (column_counts(uses) > 1))
        result[shared] = cohesion(uses[:, shared], coordinates[witnesses]) >= MIN_COHESION

    left = np.flatnonzero(result)
    result[left] = [not is_circumstance(features.spellings[phrase]) for phrase in left.tolist()]
    return result


def cohesion(uses: Sparse, coordinates: Array) -> Array:
    """For each column, the mean cosine between two of the papers that use it. What all papers have
    in common is taken away first, so a phrase that any paper might use comes near zero."""
    directions = unit_vectors(coordinates)
    directions = unit_vectors(directions - directions.mean(axis=0))
    users = binary(uses).T.tocsr()
    squares = np.zeros(users.shape[0])
    for some in batched(range(len(squares)), PHRASES_AT_ONCE):
        squares[some] = np.square(users[some] @ directions).sum(axis=1)
    # The square of a sum of n unit vectors is n, plus the cosines of all their ordered pairs.
    n = np.diff(users.indptr).astype(float)
    return (squares - n) / (n * (n - 1))


def is_proper_name(features: Features) -> Array:
    """Whether each phrase has a capital on every word even in abstracts, as a town's name has.

    A paper that capitalises most of its phrases, as a German one does, shows nothing.
    """
    is_capitalised = np.array([spelling.istitle() for spelling in features.spellings], bool)
    uses = binary(features.phrase_counts)
    shares = uses @ is_capitalised.astype(np.float32) * reciprocal(np.diff(uses.indptr))
    is_evidence = ~features.is_heading & (shares <= MAX_CAPITALISED)[features.sentence_papers]
    sentences = features.sentences
    in_prose = np.zeros(len(is_capitalised), bool)
    in_prose[sentences.indices[np.repeat(is_evidence, np.diff(sentences.indptr))]] = True
    return is_capitalised & in_prose
