"""The stages of a build, from a corpus and its papers' phrases to everything that pages show."""

import numpy as np
from scipy import sparse

from keywords.features import Features
from keywords.keyphrases import keyphrases, telling
from keywords.latent import latent_vectors
from keywords.matrices import (
    Array,
    Sparse,
    entries,
    incidence,
    row_sums,
    scale_columns,
    unit_rows,
    unit_vectors,
)
from keywords.progress import Progress, silent
from keywords.topics.discovery import Topics, find_topics
from keywords.weighting import inverse_frequency, shared_idf, tf_iaf, tf_idf
from recommender.artefact import Build
from recommender.communities import form_communities
from recommender.corpus import Corpus
from recommender.methods import METHODS
from recommender.ranking.index import index_of
from recommender.ranking.learning import learn_rankers
from scholars.network.centrality import centralities
from scholars.network.ties import shared_papers, small_teams, tie_strengths

LATENT_DIMENSIONS = 64
AUTHORS_PULL = 0.75
SIGNATURE_PHRASES = 100


def compute(corpus: Corpus, features: Features, progress: Progress = silent) -> Build:
    progress("Profiling authors")
    index = index_of(corpus, features.term_counts)
    counts_by_author = small_teams(corpus.credit) @ features.phrase_counts
    profiles = tf_iaf(counts_by_author)
    paper_phrases = unit_rows(
        scale_columns(features.phrase_counts, inverse_frequency(counts_by_author))
    )
    best_phrases = ["\t".join(phrases) for phrases in keyphrases(features)]

    progress("Measuring the network")
    shared = shared_papers(corpus.written)
    ties = tie_strengths(shared, corpus.written)
    measures = centralities(shared)

    progress("Finding topics")
    ours = np.flatnonzero(~corpus.outside)
    # The index weighs terms by all papers. Outside ones must have no say in the topics.
    terms = tf_idf(features.term_counts, shared_idf(features.term_counts[ours]))
    latent = towards_authors(latent_vectors(terms, ours, LATENT_DIMENSIONS), corpus.written)
    weights = phrase_weights(corpus, features)
    topics = {
        name: find_topics(features, latent, ours, weights, method.topics)
        for name, method in METHODS.items()
    }

    rankers = learn_rankers(corpus, features.term_counts, progress)

    progress("Forming communities")
    return Build(
        index=index,
        rankers=rankers,
        term_keys=features.term_keys,
        keyphrases=best_phrases,
        spellings=features.spellings,
        telling=telling(features),
        paper_phrases=paper_phrases,
        profiles=profiles,
        shared_papers=shared,
        ties=ties,
        centralities=measures,
        communities={
            name: form_communities(topics[name], profiles, ties, corpus.written, method)
            for name, method in METHODS.items()
        },
    )


def towards_authors(latent: Array, written: Sparse) -> Array:
    """Draw each paper towards its authors' other work, which places one with a bare title."""
    return unit_vectors(
        latent + AUTHORS_PULL * unit_vectors(written.T @ unit_vectors(written @ latent))
    )


def phrase_weights(corpus: Corpus, features: Features) -> Array:
    """Each phrase's TF-IAF summed over authors. A paper with no byline, or with a huge one,
    counts as the work of one author of its own."""
    written = small_teams(corpus.written)
    lone = np.flatnonzero((row_sums(written.T) == 0) & ~corpus.outside)
    stand_ins = incidence(list(enumerate(lone)), (len(lone), len(corpus.papers)))
    authors = sparse.vstack([written, stand_ins], format="csr")
    return row_sums(tf_iaf(authors @ features.phrase_counts).T)


def signatures(topics: Topics, features: Features) -> list[dict[str, float]]:
    """Each topic's heaviest phrases and their weights, by which a later build knows it again."""
    result = []
    for topic in range(len(topics)):
        weights = dict(zip(*entries(topics.phrases, topic), strict=True))
        heaviest = topics.heaviest_phrases(topic, SIGNATURE_PHRASES)
        result.append({features.phrases[p]: round(float(weights[p]) ** 0.5, 3) for p in heaviest})
    return result
