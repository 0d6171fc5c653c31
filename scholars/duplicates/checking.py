"""Compare new and changed records with the repository, and fold those that are sure."""

import numpy as np
from django.db import transaction

from keywords.batches import QUERY_SIZE, batched
from keywords.progress import Progress
from scholars.bulk import insert_rows
from scholars.duplicates.blocking import Numbers, candidates, entries_of
from scholars.duplicates.folding import settle
from scholars.duplicates.matching import Finding, Match, match, may_match
from scholars.duplicates.stored import cards_of, entries_sharing
from scholars.models import MatchKey, Pair

STAGE = "Finding duplicates"
KEYS_AT_ONCE = 400_000  # on SQLite, readers' clicks wait for each such transaction


def check_duplicates(changed: list[int], progress: Progress) -> None:
    """The caller holds the "records" lock. Running it again does no harm."""
    if not changed:
        return
    known = {pair.ends for pks in batched(changed) for pair in Pair.objects.of(pks)}
    entries = renew_keys(changed, progress)
    near = zip(*candidates(entries, np.array(changed)).T.tolist(), strict=True)
    found = {}
    for some in batched(sorted({*near, *known})):
        cards = dict(cards_of({pk for ends in some for pk in ends}))
        for ends in some:
            first, second = cards[ends[0]], cards[ends[1]]
            if ends in known or may_match(first, second):
                result = match(first, second)
                if ends in known or result.finding != Finding.DIFFERENT:
                    found[ends] = result
    with transaction.atomic():
        store(found)
        settle({pk for ends in found for pk in ends})


def renew_keys(changed: list[int], progress: Progress) -> Numbers:
    """Gives the keys of the changed records, and of all others that share one."""
    parts = []
    for number, pks in enumerate(batched(changed)):
        progress(STAGE, number * QUERY_SIZE, len(changed))
        parts.append(entries_of(cards_of(pks)))
    own = np.concatenate(parts)
    others = own[:0]
    if MatchKey.objects.exists():
        for pks in batched(changed):
            MatchKey.objects.filter(paper__in=pks).delete()
        others = entries_sharing(own)
    for start in range(0, len(own), KEYS_AT_ONCE):
        some = own[start : start + KEYS_AT_ONCE]
        with transaction.atomic():
            insert_rows(MatchKey, ["key", "paper_id"], zip(*some.T.tolist(), strict=True))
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
