"""A reader's own reference library, as one of their interests. It never enters the repository."""

from itertools import islice
from pathlib import Path

import numpy as np
from django.db import transaction
from scipy import sparse

from keywords.features import gather
from keywords.matrices import Sparse, top, unit_rows
from keywords.text.analysis import Text
from keywords.weighting import tf_idf
from recommender.artefact import Build
from recommender.models import Interest, Library, Reader
from recommender.reading.interests import new_interest
from scholars.identity.names import work_key
from scholars.readers import read_file
from scholars.readers.errors import UnreadableFile
from scholars.records import Record

MAX_RECORDS = 20_000
MAX_ABSTRACT = 3000  # characters read of each
KEPT_TERMS = 5000


def import_library(reader: Reader, path: Path) -> tuple[int, int]:
    """Replace the reader's library. Gives the numbers of records kept and left out."""
    from keywords.text.english import analyse  # NLTK takes a second to import

    items = list(islice(read_file(path), MAX_RECORDS + 1))
    if len(items) > MAX_RECORDS:
        raise UnreadableFile(f"it has more than the limit of {MAX_RECORDS:,} records")
    records = [item for item in items if isinstance(item, Record)]
    if not records:
        raise UnreadableFile("it holds no record with a title")
    texts = (Text(r.title, r.abstract[:MAX_ABSTRACT], tuple(r.keywords[:50])) for r in records)
    features = gather(map(analyse, texts), min_papers=1)
    # Without IDF, which belongs to whichever build is serving when the terms are used.
    weights = tf_idf(features.term_counts, np.ones(len(features.term_keys))).sum(axis=0)
    kept = top(weights, KEPT_TERMS)

    with transaction.atomic():
        interest = reader.interests.exclude(library=None).first() or new_interest(
            reader, "my library"
        )
        terms = zip(features.term_keys[kept].tolist(), weights[kept].tolist(), strict=True)
        interest.library_terms = [[key, round(weight, 3)] for key, weight in terms]
        interest.library_works = sorted({work_key(record.title) for record in records} - {0})
        interest.save()
        stored = [record.as_json() for record in records]
        Library.objects.update_or_create(interest=interest, defaults={"records": stored})
    return len(records), len(items) - len(records)


def library_profile(build: Build, interest: Interest) -> Sparse | None:
    if not (interest.library_terms and len(build.term_keys)):
        return None
    keys, weights = map(np.array, zip(*interest.library_terms, strict=True))
    columns = np.searchsorted(build.term_keys, keys).clip(max=len(build.term_keys) - 1)
    found = build.term_keys[columns] == keys
    values = (weights * build.index.texts.space.idf[columns])[found]
    places = (np.zeros(len(values), np.int32), columns[found].astype(np.int32))
    return unit_rows(sparse.csr_array((values, places), (1, len(build.term_keys)), np.float32))
