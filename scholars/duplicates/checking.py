"""Compare new and changed records with the repository, and fold those that are sure."""

from functools import partial

import numpy as np
from django.db import transaction

from keywords.batches import batched
from keywords.progress import Progress, silent
from scholars.bulk import in_turns, insert_rows
from scholars.duplicates.blocking import Numbers, entries_of, worth_comparing
from scholars.duplicates.matching import Finding
from scholars.duplicates.rematching import HISTORY, Judgement, forms_of, judge
from scholars.duplicates.stored import cards_of, entries_sharing, unmatched_records
from scholars.duplicates.titles import Title
from scholars.models import MatchKey, Pair
from scholars.works.updating import regroup

STAGE = "Finding duplicates"
KEYS_AT_ONCE = 200_000
Ends = tuple[int, int]


def check_duplicates(progress: Progress = silent) -> None:
    """The caller holds the "records" lock. If this is cut short, it is all done again."""
    changed = list(unmatched_records().order_by("pk").values_list("pk", flat=True))
    if not changed:
        return
    known = {pair.ends: pair.finding for pks in batched(changed) for pair in Pair.objects.of(pks)}
    own, titles = read_changed(changed, progress)
    near = worth_comparing(renew_keys(changed, own), np.array(changed), titles)
    found = judge_all(sorted(near | known.keys()), known)
    with transaction.atomic():
        store(found)
        regroup(pk for ends in found for pk in ends)
        unmatched_records().update(matched=True)


def read_changed(changed: list[int], progress: Progress) -> tuple[Numbers, dict[int, Title]]:
    """Their keys, and the titles of those that have only had one."""
    parts = []
    titles: dict[int, Title] = {}
    for pks in batched(changed, 500):
        progress(STAGE, len(titles), len(changed))
        cards = dict(cards_of(pks, "other_titles"))
        renamed = {pk: card for pk, card in cards.items() if card.fields["other_titles"]}
        plain = {pk: card for pk, card in cards.items() if pk not in renamed}
        forms = ((pk, form) for pk, card in renamed.items() for form in forms_of(card))
        parts += [entries_of(plain.items()), np.unique(entries_of(forms), axis=0)]
        titles.update((pk, card.title) for pk, card in plain.items())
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
        cards = dict(cards_of({pk for ends in some for pk in ends}, *HISTORY))
        for ends in some:
            was_sure = known.get(ends) == Finding.SURE
            result = judge(cards[ends[0]], cards[ends[1]], was_sure=was_sure)
            if result.finding != Finding.DIFFERENT or ends in known:
                found[ends] = result
    return found


def store(found: dict[Ends, Judgement]) -> None:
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


def decide_pairs(verdicts: dict[int, str]) -> dict[int, str]:
    """Record staff's verdicts, and give those that they replace."""
    pairs = list(Pair.objects.filter(pk__in=verdicts))
    before = {pair.pk: pair.verdict for pair in pairs}
    for pair in pairs:
        pair.verdict = verdicts[pair.pk]
    Pair.objects.bulk_update(pairs, ["verdict"])
    regroup(pk for pair in pairs for pk in pair.ends)
    return before
