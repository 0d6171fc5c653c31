"""Step 2 of a build: read from the database all that it needs, so that computing makes no query."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from keywords.numerics.matrices import Array, Sparse, binary, incidence, multi_hot, scale_columns
from keywords.runtime.hashing import number_for
from keywords.runtime.progress import Progress
from keywords.text.normalising import normalise
from keywords.text.simple_terms import venue_terms
from keywords.text.types import Text
from keywords.vectors.features import Features, gather
from keywords.workers.analysis_cache import analyses_of
from recommender.building.affiliations import read_affiliations
from recommender.building.topic_anchors import StoredTopics, read_stored_topics
from recommender.corpus.matrices import NO_YEAR, Corpus, Names, Rows
from recommender.corpus.network_map import Affiliations, NetworkMap, carried_over
from recommender.published.current import stored_build
from scholars.classification.suggesting import Filing, read_filing
from scholars.models import Authorship, Pair, Paper, Scholar, SourceRecord
from scholars.models.papers import is_recommendable
from scholars.network.citations import Citable, citation_matrix
from scholars.network.layout import Layout
from scholars.records.name_keys import work_key
from scholars.works.versions import version_groups


@dataclass(frozen=True)
class Records:
    """What must be read while no record can change."""

    corpus: Corpus
    texts: list[Text]
    affiliations: Affiliations


@dataclass(frozen=True)
class Inputs:
    """All that a build is computed from."""

    corpus: Corpus
    features: Features
    filing: Filing
    stored_topics: StoredTopics
    starting_map: NetworkMap  # today's affiliations, with people where the last build put them


def load_records(progress: Progress) -> Records:
    """The caller holds the "records" lock."""
    progress("Reading records")
    corpus, texts = read_corpus()
    return Records(corpus, texts, read_affiliations(corpus))


def load_inputs(records: Records, progress: Progress) -> Inputs:
    # Analyses stream from their cache, which first analyses any text that it lacks.
    features = gather(analyses_of(records.texts, progress, are_all=True))
    return Inputs(
        corpus=records.corpus,
        features=features,
        filing=read_filing(),
        stored_topics=read_stored_topics(),
        starting_map=NetworkMap(read_layout(records.corpus.people), records.affiliations),
    )


def read_corpus() -> tuple[Corpus, list[Text]]:
    """The visible papers and the researchers, each in the order of their keys."""
    visible = Paper.objects.visible().order_by("pk")
    texts = read_texts(visible)
    facts = [*visible.values_list("pk", "year", "venue", "outside", named=True)]
    papers = Rows(np.array([paper.pk for paper in facts], np.int64))
    outside = np.array([paper.outside for paper in facts], bool)
    not_recommendable = list(visible.exclude(is_recommendable()).values_list("pk", flat=True))

    scholars = Scholar.objects.researchers().order_by("pk")
    researchers = [*scholars.values_list("pk", "ours", "folded_name", named=True)]
    people = Rows(np.array([person.pk for person in researchers], np.int64))
    written = read_authorships(people, papers, advisor=False)
    advised = read_authorships(people, papers, advisor=True)
    written_here = scale_columns(written, ~outside)

    corpus = Corpus(
        papers=papers,
        people=people,
        names=Names.of(person.folded_name for person in researchers),
        ours=np.array([person.ours for person in researchers], bool),
        years=np.array([paper.year or NO_YEAR for paper in facts], np.int32),
        recommendable=~np.isin(papers.pks, not_recommendable),
        outside=outside,
        titles=np.array([number_for(normalise(text.title)) for text in texts], np.int64),
        works=read_work_numbers(papers, texts),
        venues=multi_hot(venue_terms(paper.venue) for paper in facts),
        written=written_here,
        written_outside=binary(written - written_here),
        advised=scale_columns(advised, ~outside),
        citations=read_citations(visible, papers),
    )
    return corpus, texts


def read_texts(papers: QuerySet[Paper]) -> list[Text]:
    rows = papers.values_list("title", "abstract", "keywords").iterator()
    return [Text(title, abstract, tuple(keywords)) for title, abstract, keywords in rows]


def read_authorships(people: Rows, papers: Rows, *, advisor: bool) -> Sparse:
    """People by the papers that they wrote, or by those that they supervised."""
    pairs = Authorship.objects.filter(advisor=advisor).values_list("scholar", "paper")
    scholar_pks, paper_pks = np.array(pairs, np.int64).reshape(-1, 2).T
    in_corpus = np.isin(scholar_pks, people.pks) & np.isin(paper_pks, papers.pks)
    rows = np.searchsorted(people.pks, scholar_pks[in_corpus])
    columns = np.searchsorted(papers.pks, paper_pks[in_corpus])
    return incidence(np.column_stack([rows, columns]), (len(people), len(papers)))


def read_work_numbers(papers: Rows, texts: list[Text]) -> Array:
    """A number for each paper's title, which the versions of a work share."""
    works = np.array([work_key(text.title) for text in texts], np.int64)
    for versions in version_groups():
        rows = papers.rows_of(versions)
        if rows:
            # All their titles may be too short to have a number.
            works[rows] = works[rows].max() or number_for(f"versions of {papers.pks[rows[0]]}")
    return works


def read_citations(visible: QuerySet[Paper], papers: Rows) -> Sparse:
    works = [Citable(*row) for row in visible.values_list(*Citable._fields).iterator()]
    return citation_matrix(works, citable_copies(papers))


def citable_copies(papers: Rows) -> Iterator[tuple[int, Citable]]:
    """The records of works that have several, each with its work's row."""
    folded = Pair.objects.filter(standing=Pair.Standing.FOLDED).values("first__paper")
    copies = SourceRecord.objects.filter(paper__in=folded)
    for work, *fields in copies.values_list("paper", *Citable._fields).iterator():
        row = papers.find(work)
        if row is not None:
            yield row, Citable(*fields)


def read_layout(people: Rows) -> Layout:
    """Where the build being served has these people on its map."""
    before = stored_build()
    if before is None:
        return Layout.blank(len(people))
    return carried_over(before.network_map.layout, before.corpus.people, people)
