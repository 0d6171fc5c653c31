"""After a small change, a build keeps what the last whole one learned: it is quick, and topics
stay as people know them."""

from dataclasses import replace

import numpy as np

from keywords.numerics.matrices import Array, Sparse, incidence, positions_in, unit_vectors
from keywords.topics.discovery import by_phrases
from keywords.topics.placing import NO_TOPIC, membership, nearest
from keywords.topics.tree import Topics
from keywords.vectors.features import Features
from keywords.vectors.space import Space
from keywords.vectors.weighting import shared_idf
from recommender.artefact.contents import Build
from recommender.corpus.matrices import Corpus
from recommender.corpus.methods import METHODS
from scholars.network.centrality import Centralities, centralities

MIN_PAPERS = 5000  # with fewer, a whole build takes seconds
DRIFT = 0.05


def is_small_change(then: Array, now: Array) -> bool:
    """Between two extents, which start with the number of papers.

    >>> [is_small_change(np.array([9000, 0]), np.array(now)) for now in ([9100, 5], [9000, 900])]
    [True, False]
    """
    if not len(then):
        return False
    papers = then[0]
    if papers < MIN_PAPERS:
        return False
    return np.allclose(now, then, rtol=DRIFT, atol=papers / 500)


def carried_centralities(before: Build, corpus: Corpus, ties: Sparse) -> Centralities:
    """A rough new estimate, but the earlier and better one for whoever has the same ties."""
    has_same_people = np.array_equal(before.corpus.people.pks, corpus.people.pks)
    if has_same_people and not (before.shared_papers != ties).nnz:
        return before.centralities
    found = centralities(ties, rough=True)
    _, old, new = np.intersect1d(before.corpus.people.pks, corpus.people.pks, return_indices=True)
    known = before.centralities
    has_same_ties = known.degree[old] == found.degree[new]
    stands = known.estimated[old] & found.estimated[new] & has_same_ties
    found.betweenness[new[stands]] = known.betweenness[old[stands]]
    found.closeness[new[stands]] = known.closeness[old[stands]]
    return found


def carried_space(before: Build, counts: Sparse, term_keys: Array) -> Space:
    """The same axes, less any terms that are gone, and today's weights."""
    space = before.index.texts.space
    terms = positions_in(term_keys, before.postings.keys[space.axis_terms])
    idf = shared_idf(counts)
    return replace(space, idf=idf, axis_terms=terms[terms >= 0], axes=space.axes[terms >= 0])


def carried_topics(
    before: Build, corpus: Corpus, coordinates: Array, features: Features, phrase_keys: Array
) -> dict[str, Topics] | None:
    """Each method's, with new papers placed. None if a shown topic lost its papers or phrases.

    The corpus, the coordinates and the features are those of the analysed papers.
    """
    old = positions_in(before.corpus.papers.pks, corpus.papers.pks)
    is_new = (old < 0) | before.corpus.bare[old] | (before.corpus.titles[old] != corpus.titles)
    columns = phrase_columns(before.phrase_keys, phrase_keys)
    carried = {}
    for name, method in METHODS.items():
        topics = before.communities[name].topics
        phrases = topics.phrases @ columns
        if method.topics.kmeans_rounds:
            of_paper = np.where(is_new, NO_TOPIC, topics.of_paper[old])
            closeness = topics.closeness[old]
            members = membership(np.where(corpus.outside, NO_TOPIC, of_paper), len(topics))
            if not (np.diff(members.indptr).all() and np.diff(phrases.indptr).all()):
                return None
            points = unit_vectors(coordinates)
            centres = unit_vectors(members @ points)
            of_paper[is_new], closeness[is_new] = nearest(points[is_new], centres)
        else:
            of_paper, closeness = by_phrases(features, phrases)
        carried[name] = replace(topics, phrases=phrases, of_paper=of_paper, closeness=closeness)
    return carried


def phrase_columns(old_keys: Array, new_keys: Array) -> Sparse:
    """Old phrases by the new ones that they are."""
    keys, columns = np.unique(new_keys, return_index=True)
    old = np.flatnonzero(np.isin(old_keys, keys) & (old_keys != 0))
    pairs = np.column_stack([old, columns[np.searchsorted(keys, old_keys[old])]])
    return incidence(pairs, (len(old_keys), len(new_keys)))
