"""Compare new and changed records with the repository, and fold those that are sure."""

import numpy as np
from django.db import transaction

from keywords.batches import batched
from keywords.progress import Progress
from scholars.bulk import insert_rows
from scholars.duplicates.blocking import Numbers, candidates, entries_of
from scholars.duplicates.folding import settle
from scholars.duplicates.matching import Finding, Match, match
from scholars.duplicates.stored import cards_of, entries_sharing
from scholars.models import MatchKey, Pair

STAGE = "Finding duplicates"


def check_duplicates(changed: list[int], progress: Progress) -> None:
    """The caller holds the "records" lock. Running it again does no harm."""
    if not changed:
        return
    progress(STAGE, 0, len(changed))
    known = {pair.ends for pks in batched(changed) for pair in Pair.objects.of(pks)}
    entries = renew_keys(changed, progress)
    near = candidates(entries, np.array(changed)).tolist()
    found = {}
    for some in batched(sorted({*map(tuple, near), *known})):
        cards = dict(cards_of({pk for ends in some for pk in ends}))
        for first, second in some:
            result = match(cards[first], cards[second])
            if result.finding != Finding.DIFFERENT or (first, second) in known:
                found[first, second] = result
    with transaction.atomic():
        store(found)
        settle({pk for ends in found for pk in ends})


def renew_keys(changed: list[int], progress: Progress) -> Numbers:
    """Gives the keys of the changed records, and of all others that share one."""
    for pks in batched(changed):
        MatchKey.objects.filter(paper__in=pks).delete()
    parts: list[Numbers] = []
    done = 0
    for pks in batched(changed):
        parts.append(entries_of(cards_of(pks)))
        progress(STAGE, done := done + len(pks), len(changed))
    own = np.concatenate(parts)
    others = entries_sharing(own) if MatchKey.objects.exists() else own[:0]
    # Short transactions, as readers' clicks wait for each on SQLite.
    for part in parts:
        with transaction.atomic():
            insert_rows(MatchKey, ["key", "paper_id"], part.tolist())
    return np.concatenate([own, others])


def store(found: dict[tuple[int, int], Match]) -> None:
    pairs = [
        Pair(first_id=first, second_id=second, finding=result.finding, strength=result.strength)
        for (first, second), result in found.items()
    ]
    Pair.objects.bulk_create(
        pairs,
        batch_size=2000,
        update_conflicts=True,
        unique_fields=["first", "second"],
        update_fields=["finding", "strength"],
    )
