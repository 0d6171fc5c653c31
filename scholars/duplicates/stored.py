"""Read normalised records and their match keys from the database."""

from collections.abc import Iterable, Iterator

import numpy as np
from django.db.models import Q, QuerySet
from django.db.models.functions import Left

from keywords.runtime.batches import batched
from scholars.duplicates.algorithms.blocking import ENTRY, Numbers
from scholars.duplicates.algorithms.normalised import ABSTRACT_READ, FIELDS, NormalisedRecord
from scholars.models import MatchKey, SourceRecord


def unmatched_records() -> QuerySet[SourceRecord]:
    return SourceRecord.objects.filter(matched=False)


def normalised_records(
    pks: Iterable[int], *more_fields: str
) -> Iterator[tuple[int, NormalisedRecord]]:
    for some in batched(sorted(pks), 2000):
        unbroken = some[-1] - some[0] == len(some) - 1  # as after an import, and quicker to ask for
        records = SourceRecord.objects.filter(
            Q(pk__range=(some[0], some[-1])) if unbroken else Q(pk__in=some)
        )
        opening = Left("abstract", ABSTRACT_READ)
        for fields in records.values("pk", *FIELDS, *more_fields, opening=opening):
            fields["abstract"] = fields.pop("opening")
            yield fields["pk"], NormalisedRecord(fields)


def entries_sharing(entries: Numbers) -> Numbers:
    """The stored keys that are among these, each with its record."""
    rows = (
        row
        for keys in batched(np.unique(entries[:, 0]).tolist())
        for row in MatchKey.objects.filter(key__in=keys).values_list("key", "record")
    )
    return np.fromiter(rows, ENTRY)
