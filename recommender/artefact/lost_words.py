"""Take out of a build the words that papers have lost since it was made.

The term matrices are the largest part of a build, so they are changed in place and not copied. The
build must be mapped privately: then only the pages that change take memory, and no file changes.
"""

from dataclasses import replace

import numpy as np

from keywords.numerics.matrices import Array, Sparse, entries, reciprocal, with_values
from keywords.runtime.hashing import number_for
from keywords.search.postings import Postings
from keywords.text.matching import likeliest_reading
from keywords.text.normalising import normalise
from keywords.text.phrase_keys import compact_form
from keywords.text.types import BREAK, Text
from keywords.vectors.texts import Texts
from recommender.artefact.contents import Build


def without_lost_words(build: Build, present: dict[int, Text]) -> Build:
    """`present` has, by row, what some papers say now. Their new words wait for the next build."""
    texts, rows = build.index.texts, np.array(list(present))
    is_rewritten = np.zeros(len(build.corpus.papers), bool)
    is_rewritten[rows] = True
    kept = np.concatenate(
        [cells(row, terms_in(build.postings, text)) for row, text in present.items()]
    )
    for by_term in (build.postings.counts, texts.by_term):
        places = np.flatnonzero(is_rewritten[by_term.indices])
        terms = np.searchsorted(by_term.indptr, places, side="right") - 1
        by_term.data[places] *= np.isin(cells(by_term.indices[places], terms), kept)

    places = np.flatnonzero(np.repeat(is_rewritten, np.diff(texts.terms.indptr)))
    papers = np.searchsorted(texts.terms.indptr, places, side="right") - 1
    texts.terms.data[places] *= np.isin(cells(papers, texts.terms.indices[places]), kept)
    place_again(texts, rows)

    build.corpus.titles[rows] = [number_for(normalise(text.title)) for text in present.values()]
    return replace(build, paper_phrases=remaining_phrases(build, present))


def place_again(texts: Texts, rows: Array) -> None:
    """In the latent space, by the terms that they have left."""
    points = texts.coordinates[rows] = texts.space.coordinates(texts.terms[rows])
    texts.inverse_lengths[rows] = reciprocal(np.linalg.norm(points, axis=1))
    texts.inverse_broad_lengths[rows] = reciprocal(np.linalg.norm(texts.broad[rows], axis=1))


def cells(papers: Array | int, terms: Array) -> Array:
    """One number for each pair of a paper and a term."""
    return np.left_shift(papers, 32, dtype=np.int64) + terms


def terms_in(postings: Postings, text: Text) -> Array:
    fields = [text.title, text.abstract, *text.keywords]
    stems = [stem for field in fields if field for stem in [*likeliest_reading(field), BREAK]]
    return postings.terms(stems).known.rows


def remaining_phrases(build: Build, present: dict[int, Text]) -> Sparse:
    used = build.paper_phrases
    stays = np.ones(used.nnz, bool)
    for row, text in present.items():
        letters = compact_form(".".join([text.title, text.abstract, *text.keywords, ""]))
        spellings = (build.spellings[phrase] for phrase in entries(used, row)[0].tolist())
        span = slice(used.indptr[row], used.indptr[row + 1])
        stays[span] = [compact_form(spelling) in letters for spelling in spellings]
    return with_values(used, used.data * stays)
