"""The stages of a build, from a corpus and its papers' phrases to everything that pages show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keywords.numerics.matrices import (
    Array,
    Sparse,
    column_counts,
    incidence,
    row_sums,
    scale_columns,
    unit_rows,
    unit_vectors,
    with_gaps,
)
from keywords.runtime.progress import Progress, silent
from keywords.search.postings import Postings
from keywords.topics.anchors import Anchor, fields_kept_apart
from keywords.topics.discovery import TopicInputs, find_topics, paper_directions
from keywords.topics.labels import phrase_keys
from keywords.topics.tree import Topics, find_fields
from keywords.vectors.features import Features
from keywords.vectors.keyphrases import keyphrases
from keywords.vectors.subject_phrases import names_a_subject
from keywords.vectors.titles import with_titles
from keywords.vectors.weighting import inverse_frequency, tf_iaf
from recommender.artefact.contents import Build
from recommender.building.algorithms.incremental import (
    carried_centralities,
    carried_space,
    carried_topics,
)
from recommender.corpus.communities import form_communities
from recommender.corpus.matrices import Corpus
from recommender.corpus.methods import DEFAULT, METHODS
from recommender.corpus.network_map import NetworkMap, layout_of
from recommender.ranking.index import index_of
from recommender.ranking.learning import learn_rankers
from scholars.network.centrality import centralities
from scholars.network.ties import shared_papers, small_teams, tie_strengths

AUTHORS_PULL = 0.75


@dataclass(frozen=True)
class Anchors:
    """The topics and fields that staff have worked on."""

    topics: Sequence[Anchor] = ()
    fields: Sequence[Anchor] = ()


NO_ANCHORS = Anchors()
NO_EXTENT = np.zeros(0)


def compute(
    corpus: Corpus,
    features: Features,
    progress: Progress = silent,
    kept: Anchors = NO_ANCHORS,
    before: Build | None = None,
    starting_map: NetworkMap | None = None,
    extent: Array = NO_EXTENT,
) -> Build:
    """`before` is a build of nearly the same corpus, whose axes, rankers and topics are kept.

    `features` are of the papers that are not bare. A build that is only evaluated has no
    `starting_map`, and gets no map.
    """
    progress("Profiling authors")
    analysed = corpus.analysed()
    counts, term_keys = with_titles(features, corpus.sketches.stems, corpus.bare)
    space = carried_space(before, counts[~corpus.bare], term_keys) if before else None
    index = index_of(corpus, counts, space)
    profiles = tf_iaf(small_teams(analysed.credit) @ features.phrase_counts)
    counts_by_author = with_stand_ins(analysed) @ features.phrase_counts
    paper_phrases = unit_rows(
        scale_columns(features.phrase_counts, inverse_frequency(counts_by_author))
    )
    best_phrases = [""] * len(corpus.papers)
    for row, phrases in zip(np.flatnonzero(~corpus.bare), keyphrases(features), strict=True):
        best_phrases[row] = "\t".join(phrases)

    progress("Measuring the network")
    shared = shared_papers(corpus.written)
    ties = tie_strengths(shared, corpus.written)
    measures = carried_centralities(before, corpus, shared) if before else centralities(shared)

    progress("Finding topics")
    keys = phrase_keys(features.spellings, column_counts(features.phrase_counts) > 1)
    coordinates = index.texts.coordinates[index.analysed]
    telling = names_a_subject(features, coordinates, np.flatnonzero(~analysed.outside))
    topics = carried_topics(before, analysed, coordinates, features, keys) if before else None
    del coordinates
    if before and topics:
        fields = before.fields
    else:
        weights = row_sums(tf_iaf(counts_by_author).T)
        topics, fields = topics_and_fields(analysed, features, weights, kept)
    topics = {name: found.with_gaps(corpus.bare) for name, found in topics.items()}
    del counts_by_author

    rankers = before.rankers if before else learn_rankers(corpus, counts, progress)

    progress("Forming communities")
    communities = {
        name: form_communities(topics[name], profiles, ties, corpus.credit, method)
        for name, method in METHODS.items()
    }

    network_map = NetworkMap()
    if starting_map:
        progress("Laying out the map")
        layout = layout_of(corpus, shared, communities[DEFAULT], starting_map.layout)
        network_map = NetworkMap(layout, starting_map.affiliations)

    return Build(
        index=index,
        rankers=rankers,
        postings=Postings.of(counts, term_keys, ~corpus.outside),
        keyphrases=best_phrases,
        spellings=features.spellings,
        phrase_keys=keys,
        telling=telling,
        paper_phrases=with_gaps(paper_phrases, corpus.bare),
        profiles=profiles,
        shared_papers=shared,
        ties=ties,
        centralities=measures,
        fields=fields,
        communities=communities,
        network_map=network_map,
        extent=extent,
    )


def topics_and_fields(
    corpus: Corpus, features: Features, weights: Array, kept: Anchors
) -> tuple[dict[str, Topics], Array]:
    ours = np.flatnonzero(~corpus.outside)
    latent = paper_directions(features.term_counts, ours)
    inputs = TopicInputs(features, towards_authors(latent, corpus.written), ours, weights)
    topics = {
        name: find_topics(inputs, method.topics, kept.topics) for name, method in METHODS.items()
    }
    fields = find_fields(topics[DEFAULT], ours, inputs.neighbours)
    return topics, fields_kept_apart(kept.fields, fields, topics[DEFAULT].of_paper)


def towards_authors(latent: Array, written: Sparse) -> Array:
    """Draw each paper towards its authors' other work, which places one with a bare title."""
    of_authors = unit_vectors(written.T @ unit_vectors(written @ latent))
    return unit_vectors(latent + AUTHORS_PULL * of_authors)


def with_stand_ins(corpus: Corpus) -> Sparse:
    """Authors by papers. A paper with no byline, or with a huge one, counts as the work of one
    author of its own, so that phrases have weights even where records name no one."""
    written = small_teams(corpus.written)
    lone = np.flatnonzero((row_sums(written.T) == 0) & ~corpus.outside)
    stand_ins = incidence(list(enumerate(lone)), (len(lone), len(corpus.papers)))
    return sparse.vstack([written, stand_ins], format="csr")
