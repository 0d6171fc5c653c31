"""Read the repository's papers, people and citations as matrices."""

import zlib
from functools import reduce
from typing import NamedTuple

import numpy as np
from django.db.models import Case, Q, TextField, Value, When
from django.db.models.functions import Cast
from joblib import Parallel, delayed

from keywords.numerics.matrices import (
    Array,
    Sparse,
    binary,
    column_counts,
    incidence,
    multi_hot,
    positions_in,
    scale_columns,
)
from keywords.runtime.batches import batched
from keywords.runtime.hashing import number_for
from keywords.text.simple_terms import venue_terms
from keywords.text.types import VERSION, Text
from recommender.corpus.matrices import NO_YEAR, Corpus, Names, Rows
from recommender.corpus.outside_authors import name_matrices, written_elsewhere
from recommender.corpus.sketches import Sketches, short_name_key
from recommender.published.current import read_rewritings, stored_build
from scholars.citations.links import citation_links
from scholars.models import Authorship, Paper, Scholar
from scholars.models.papers import is_recommendable
from scholars.works.versions import version_groups

SKETCHES_AT_ONCE = 50_000


class Facts(NamedTuple):
    """Of the visible papers, a column for each field."""

    pks: Array
    years: Array
    outside: Array
    recommendable: Array
    has_text: Array  # beyond its title
    titles: tuple[str, ...]
    venues: tuple[str, ...]
    bylines: tuple[str, ...]  # as JSON, and only of outside papers


def read_corpus() -> tuple[Corpus, list[Text]]:
    """The visible papers and the researchers, each in the order of their keys, and the texts of
    the papers that are not bare."""
    facts = read_facts()
    papers, outside = Rows(facts.pks), facts.outside
    citations, untitled = read_citations(papers)
    bare = outside & ~facts.has_text & (~outside @ citations > 0)
    sketches = sketch(facts, bare)

    scholars = Scholar.objects.researchers().order_by("pk")
    researchers = [*scholars.values_list("pk", "ours", "name", "folded_name", named=True)]
    people = Rows(np.array([person.pk for person in researchers], np.int64))
    name_keys = np.array([short_name_key(person.name) for person in researchers], np.int64)
    names_of_people, names_of_papers = name_matrices(name_keys, sketches.names)

    linked = read_authorships(people, papers, advisor=False)
    written = scale_columns(linked, ~outside)
    by_name = written_elsewhere(written, citations, names_of_people, names_of_papers)
    corpus = Corpus(
        papers=papers,
        people=people,
        names=Names.of(person.folded_name for person in researchers),
        ours=np.array([person.ours for person in researchers], bool),
        years=facts.years,
        recommendable=facts.recommendable,
        outside=outside,
        bare=bare,
        rewritings=read_rewritings(papers),
        sketches=sketches,
        works=read_work_numbers(papers, sketches),
        venues=venue_words(facts.venues),
        written=written,
        written_outside=binary(linked - written + by_name),
        advised=scale_columns(read_authorships(people, papers, advisor=True), ~outside),
        citations=citations,
        untitled=untitled,
        author_names=binary(names_of_papers + written.T @ names_of_people),
    )
    return corpus, read_texts(papers.pks[~bare])


def read_facts() -> Facts:
    rows = (
        Paper.objects.visible()
        .order_by("pk")
        .annotate(
            may_offer=is_recommendable(),
            has_text=~Q(abstract="") | ~Q(keywords=[]),
            byline=Case(
                When(outside=True, then=Cast("authors", TextField())),
                default=Value("[]"),
                output_field=TextField(),
            ),
        )
    )
    names = ("pk", "year", "outside", "may_offer", "has_text", "title", "venue", "byline")
    columns = list(zip(*rows.values_list(*names), strict=True)) or [()] * len(names)
    pks, years, outside, recommendable, has_text, titles, venues, bylines = columns
    return Facts(
        pks=np.array(pks, np.int64),
        years=np.array([year or NO_YEAR for year in years], np.int32),
        outside=np.array(outside, bool),
        recommendable=np.array(recommendable, bool),
        has_text=np.array(has_text, bool),
        titles=titles,
        venues=venues,
        bylines=bylines,
    )


def sketch(facts: Facts, bare: Array) -> Sketches:
    """The build being served gives those of the papers that have not changed."""
    sources = zip(bare.tolist(), facts.titles, facts.bylines, strict=True)
    digests = np.array(
        [zlib.crc32(f"{a}{b}{c}".encode(), VERSION) for a, b, c in sources], np.int64
    )

    def anew(rows: Array) -> Sketches:
        chunks = np.array_split(rows, 1 + len(rows) // SKETCHES_AT_ONCE)
        tasks = (
            delayed(Sketches.of)(
                digests[some],
                [facts.titles[row] for row in some],
                bare[some],
                [facts.bylines[row] for row in some],
            )
            for some in chunks
        )
        return reduce(Sketches.joined, Parallel(n_jobs=-1 if len(chunks) > 2 else 1)(tasks))

    before = stored_build()
    if before is None or not len(before.corpus.papers):
        return anew(np.arange(len(digests)))
    known = before.corpus.sketches
    places = positions_in(before.corpus.papers.pks, facts.pks)
    changed = np.flatnonzero((places < 0) | (known.digests[places] != digests))
    places[changed] = len(known.digests) + np.arange(len(changed))
    return known.joined(anew(changed))[places]


def venue_words(venues: tuple[str, ...]) -> Sparse:
    """Papers by words. Many papers share a venue, so each is read once."""
    rows = {venue: row for row, venue in enumerate(dict.fromkeys(venues))}
    return multi_hot(map(venue_terms, rows))[np.array([rows[venue] for venue in venues], int)]


def read_texts(pks: Array) -> list[Text]:
    texts = []
    for some in batched(pks.tolist()):
        papers = Paper.objects.filter(pk__in=some).order_by("pk")
        rows = papers.values_list("title", "abstract", "keywords")
        texts += [Text(title, abstract, tuple(keywords)) for title, abstract, keywords in rows]
    return texts


def read_authorships(people: Rows, papers: Rows, *, advisor: bool) -> Sparse:
    """People by the papers that they wrote, or by those that they supervised."""
    pairs = Authorship.objects.filter(advisor=advisor).values_list("scholar", "paper")
    scholar_pks, paper_pks = np.array(pairs, np.int64).reshape(-1, 2).T
    in_corpus = np.isin(scholar_pks, people.pks) & np.isin(paper_pks, papers.pks)
    rows = np.searchsorted(people.pks, scholar_pks[in_corpus])
    columns = np.searchsorted(papers.pks, paper_pks[in_corpus])
    return incidence(np.column_stack([rows, columns]), (len(people), len(papers)))


def read_work_numbers(papers: Rows, sketches: Sketches) -> Array:
    """A number for each paper's title, which the versions of a work share."""
    works = sketches.works.copy()
    for versions in version_groups():
        rows = papers.rows_of(versions)
        if rows:
            # All their titles may be too short to have a number.
            works[rows] = works[rows].max() or number_for(f"versions of {papers.pks[rows[0]]}")
    return works


def read_citations(papers: Rows) -> tuple[Sparse, Sparse]:
    """Papers by the papers that they cite, and by the other works that several of them cite."""
    citing, cited = citation_links().T
    rows = positions_in(papers.pks, citing)
    rows, cited = rows[rows >= 0], cited[rows >= 0]
    columns = positions_in(papers.pks, cited)
    is_here = columns >= 0
    citations = incidence(np.column_stack([rows, columns])[is_here], (len(papers), len(papers)))
    others, columns = np.unique(cited[~is_here], return_inverse=True)
    untitled = incidence(np.column_stack([rows[~is_here], columns]), (len(papers), len(others)))
    return citations, untitled[:, column_counts(untitled) > 1]
