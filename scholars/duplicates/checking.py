"""Compare new and changed records with the repository."""

from functools import partial

import numpy as np

from keywords.runtime.batches import batched
from keywords.runtime.progress import Progress
from scholars.database.bulk import in_turns, insert_rows
from scholars.duplicates.algorithms.blocking import Numbers, entries_of, worth_comparing
from scholars.duplicates.algorithms.matching import Finding
from scholars.duplicates.algorithms.titles import Title
from scholars.duplicates.rematching import HISTORY, Judgement, forms_of, judge
from scholars.duplicates.stored import entries_sharing, normalised_records
from scholars.models import MatchKey, Pair

STAGE = "Finding duplicates"
KEYS_AT_ONCE = 200_000
Ends = tuple[int, int]


def compare_with_all(changed: list[int], progress: Progress) -> dict[Ends, Judgement]:
    """The pairs that these records are in, as they are now to be judged."""
    known = {pair.ends: pair.finding for pks in batched(changed) for pair in Pair.objects.of(pks)}
    own, titles = read_changed(changed, progress)
    near = worth_comparing(renew_keys(changed, own), np.array(changed), titles)
    return judge_all(sorted(near | known.keys()), known)


def read_changed(changed: list[int], progress: Progress) -> tuple[Numbers, dict[int, Title]]:
    """Their keys, and the titles of those that have only had one."""
    parts = []
    titles: dict[int, Title] = {}
    for pks in batched(changed, 500):
        progress(STAGE, len(titles), len(changed))
        records = dict(normalised_records(pks, "other_titles"))
        renamed = {pk: record for pk, record in records.items() if record.fields["other_titles"]}
        plain = {pk: record for pk, record in records.items() if pk not in renamed}
        forms = ((pk, form) for pk, record in renamed.items() for form in forms_of(record))
        parts += [entries_of(plain.items()), np.unique(entries_of(forms), axis=0)]
        titles.update((pk, record.title) for pk, record in plain.items())
    return np.concatenate(parts), titles


def renew_keys(changed: list[int], own: Numbers) -> Numbers:
    """Store the changed records' keys. Gives them with those of all others that share one."""
    others = own[:0]
    if MatchKey.objects.exists():
        for pks in batched(changed):
            MatchKey.objects.filter(record__in=pks).delete()
        others = entries_sharing(own)
    rows = zip(map(int, own[:, 0]), map(int, own[:, 1]), strict=True)
    in_turns(rows, partial(insert_rows, MatchKey, ["key", "record_id"]), KEYS_AT_ONCE)
    return np.concatenate([own, others])


def judge_all(candidates: list[Ends], known: dict[Ends, str]) -> dict[Ends, Judgement]:
    """Those that are worth keeping, and those that are stored already."""
    found = {}
    for some in batched(candidates):
        records = dict(normalised_records({pk for ends in some for pk in ends}, *HISTORY))
        for first, second in some:
            earlier = known.get((first, second))
            result = judge(records[first], records[second], earlier)
            if result.finding != Finding.DIFFERENT or earlier is not None:
                found[first, second] = result
    return found


def store_pairs(found: dict[Ends, Judgement]) -> None:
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
