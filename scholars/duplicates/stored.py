"""Read cards and keys from the database."""

from collections.abc import Iterable, Iterator

import numpy as np
from django.db.models.functions import Left

from keywords.batches import batched
from scholars.duplicates.blocking import ENTRY, Numbers
from scholars.duplicates.cards import ABSTRACT_READ, FIELDS, Card
from scholars.models import MatchKey, Paper


def cards_of(pks: Iterable[int], *more_fields: str) -> Iterator[tuple[int, Card]]:
    for some in batched(pks, 2000):
        papers = Paper.objects.filter(pk__in=some)
        opening = Left("abstract", ABSTRACT_READ)
        for fields in papers.values("pk", *FIELDS, *more_fields, opening=opening):
            yield fields["pk"], Card(fields | {"abstract": fields["opening"]})


def entries_sharing(entries: Numbers) -> Numbers:
    """The stored keys that are among these, each with its paper."""
    rows = (
        row
        for keys in batched(np.unique(entries[:, 0]).tolist())
        for row in MatchKey.objects.filter(key__in=keys).values_list("key", "paper")
    )
    return np.fromiter(rows, ENTRY)
