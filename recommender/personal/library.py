"""A reader's own reference library, as one of their interests. It never enters the repository."""

from itertools import islice
from pathlib import Path

import numpy as np
from django.db import transaction

from keywords.numerics.matrices import Sparse, positions_in, scale_columns, top, unit_rows
from keywords.search.postings import UNKNOWN, Terms
from keywords.text.types import VERSION, Text
from keywords.vectors.features import gather
from keywords.vectors.weighting import tf_idf
from recommender.artefact.contents import Build
from recommender.feeds.algorithms.library_matches import nearest_papers
from recommender.models import Interest, Library, Reader
from recommender.personal.interests import Addition, new_interest, put_to_use
from recommender.published.current import OpenBuild
from scholars.formats import read_file
from scholars.formats.errors import UnreadableFile
from scholars.records import Record
from scholars.records.name_keys import work_key

MAX_RECORDS = 20_000
MAX_ABSTRACT = 3000  # characters read of each
MAX_KEYWORDS = 50
KEPT_TERMS = 5000


def import_library(reader: Reader, path: Path) -> tuple[int, int, Addition]:
    """Replace the reader's library. Gives the numbers of records kept and left out, and where."""
    items = list(islice(read_file(path), MAX_RECORDS + 1))
    if len(items) > MAX_RECORDS:
        raise UnreadableFile(f"it has more than the limit of {MAX_RECORDS:,} records")
    records = [item for item in items if isinstance(item, Record)]
    if not records:
        raise UnreadableFile("it holds no record with a title")
    terms = terms_of(records)
    with transaction.atomic():
        reader.lock()
        interest = reader.interests.exclude(library=None).first()
        if interest is None:
            interest = new_interest(reader, "my library")
        interest.library_terms = terms
        interest.library_works = sorted({work_key(record.title) for record in records} - {0})
        interest.save(update_fields=["library_terms", "library_works"])
        stored = {"records": [record.as_json() for record in records], "analysed_by": VERSION}
        Library.objects.update_or_create(interest=interest, defaults=stored)
        return len(records), len(items) - len(records), put_to_use(interest)


def terms_of(records: list[Record]) -> list[list[float]]:
    from keywords.text.analyser import analyse  # NLTK takes a second to import

    texts = (
        Text(record.title, record.abstract[:MAX_ABSTRACT], tuple(record.keywords[:MAX_KEYWORDS]))
        for record in records
    )
    features = gather(map(analyse, texts), min_papers=1)
    # Without IDF, which belongs to whichever build is serving when the terms are used.
    weights = tf_idf(features.term_counts, np.ones(len(features.term_keys))).sum(axis=0)
    kept = top(weights, KEPT_TERMS)
    terms = zip(features.term_keys[kept].tolist(), weights[kept].tolist(), strict=True)
    return [[key, round(weight, 3)] for key, weight in terms]


def refresh_libraries() -> None:
    """Read libraries again when text analysis has changed, or their terms would match no paper."""
    outdated = Library.objects.exclude(analysed_by=VERSION)
    for library in outdated.iterator(chunk_size=1):
        terms = terms_of([Record.model_validate(record) for record in library.records])
        with transaction.atomic():
            if outdated.filter(pk=library.pk).update(analysed_by=VERSION):
                Interest.objects.filter(pk=library.interest_id).update(library_terms=terms)


def library_profile(served: OpenBuild, interest: Interest) -> Sparse | None:
    """None if the interest has no library, or if no paper on the site is close to it."""
    if not interest.library_terms:
        return None

    def matching_profile() -> Sparse | None:
        profile = weighted_terms(served.build, interest.library_terms)
        return unit_rows(profile) if len(nearest_papers(served.build, profile)) else None

    return served.cached(("library", interest.library_terms), matching_profile)


def weighted_terms(build: Build, library_terms: list[list[float]]) -> Sparse:
    """Of unit length with the terms that no paper has, which count as the rarest. Without them, a
    library in another language would be all about the few words that it shares with the site."""
    keys, weights = map(np.array, zip(*library_terms, strict=True))
    terms = Terms(positions_in(build.postings.keys, keys), weights, np.zeros(len(keys), bool))
    idf = build.index.texts.space.idf
    known = scale_columns(build.postings.as_row(terms), idf)
    links_nothing = np.ones(len(keys), bool)
    links_nothing[terms.rows != UNKNOWN] = idf[terms.known.rows] == 0
    unknown = weights[links_nothing] * idf.max(initial=1)
    return known / float(np.linalg.norm(np.concatenate([known.data, unknown])))
