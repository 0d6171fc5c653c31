"""Compare new and changed records with the repository, and fold those that are sure."""

from functools import partial

import numpy as np
from django.db import transaction

from keywords.batches import batched
from keywords.progress import Progress
from scholars.bulk import in_turns, insert_rows
from scholars.duplicates.blocking import Numbers, entries_of, worth_comparing
from scholars.duplicates.folding import settle
from scholars.duplicates.matching import Finding, Match, match
from scholars.duplicates.stored import cards_of, entries_sharing
from scholars.duplicates.titles import Title
from scholars.models import MatchKey, Pair

STAGE = "Finding duplicates"
KEYS_AT_ONCE = 200_000


def check_duplicates(changed: list[int], progress: Progress) -> None:
    """The caller holds the "records" lock. Running it again does no harm."""
    if not changed:
        return
    known = {pair.ends for pks in batched(changed) for pair in Pair.objects.of(pks)}
    own, titles = read_changed(changed, progress)
    near = worth_comparing(renew_keys(changed, own), np.array(changed), titles)
    found = {}
    for some in batched(sorted(near | known)):
        cards = dict(cards_of({pk for ends in some for pk in ends}))
        for first, second in some:
            result = match(cards[first], cards[second])
            if result.finding != Finding.DIFFERENT or (first, second) in known:
                found[first, second] = result
    with transaction.atomic():
        store(found)
        settle({pk for ends in found for pk in ends})


def read_changed(changed: list[int], progress: Progress) -> tuple[Numbers, dict[int, Title]]:
    """Their keys and their titles."""
    parts = []
    titles: dict[int, Title] = {}
    for pks in batched(changed, 500):
        progress(STAGE, len(titles), len(changed))
        cards = dict(cards_of(pks))
        parts.append(entries_of(cards.items()))
        titles.update((pk, card.title) for pk, card in cards.items())
    return np.concatenate(parts), titles


def renew_keys(changed: list[int], own: Numbers) -> Numbers:
    """Store the changed records' keys. Gives them with those of all others that share one."""
    others = own[:0]
    if MatchKey.objects.exists():
        for pks in batched(changed):
            MatchKey.objects.filter(paper__in=pks).delete()
        others = entries_sharing(own)
    rows = zip(map(int, own[:, 0]), map(int, own[:, 1]), strict=True)
    in_turns(rows, partial(insert_rows, MatchKey, ["key", "paper_id"]), KEYS_AT_ONCE)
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
