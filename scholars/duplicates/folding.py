"""Work out from the pairs which records are one work."""

from collections.abc import Iterable, Mapping

from keywords.runtime.batches import batched
from scholars.duplicates.algorithms.grouping import Groups
from scholars.duplicates.algorithms.matching import Comparison, Finding
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.rematching import are_two_outside_works
from scholars.duplicates.stored import normalised_records
from scholars.models import Pair

Verdict = Pair.Verdict


def partners_of(pks: Iterable[int]) -> set[int]:
    rows = (Pair.objects.of(some).values_list("first", "second") for some in batched(pks))
    return {pk for some in rows for ends in some for pk in ends}


def connected(pks: set[int]) -> tuple[set[int], list[Pair]]:
    """These records and all that chains of pairs lead to, with those pairs."""
    pairs: dict[int, Pair] = {}
    frontier = set(pks)
    while frontier:
        found = [pair for some in batched(frontier) for pair in Pair.objects.of(some)]
        pairs |= {pair.pk: pair for pair in found}
        frontier = {pk for pair in found for pk in pair.ends} - pks
        pks = pks | frontier
    return pks, sorted(pairs.values(), key=lambda pair: (-pair.strength, pair.ends))


def grouped(pairs: list[Pair], present: Mapping[int, int]) -> list[list[int]]:
    """The records of each work. `present` says which work each belongs to so far.

    Staff's verdicts come first. Then what is folded stays so, whatever else has arrived, and last
    the new sure pairs join where no conflict is in the way.
    """
    groups = Groups(pair.ends for pair in pairs if pair.verdict not in ("", Verdict.SAME))
    for pair in pairs:
        if pair.verdict == Verdict.SAME:
            groups.join(*pair.ends)

    sure = [pair for pair in pairs if not pair.verdict and pair.finding == Finding.SURE]
    # Where staff take one copy from a work, the others stay with it.
    sure.sort(key=lambda pair: pair.standing != Pair.Standing.FOLDED)
    new = []
    for pair in sure:
        if present[pair.first_id] == present[pair.second_id]:
            groups.join(*pair.ends)
        else:
            new.append(pair)

    involved = {pk for pair in new for end in pair.ends for pk in groups.of(end)}
    records = dict(normalised_records(involved, "outside"))
    for pair in new:
        groups.join(*pair.ends, lambda a, b: conflict(records[a], records[b]))
    return [groups.of(record) for record in present if groups.of(record)[0] == record]


def conflict(first: NormalisedRecord, second: NormalisedRecord) -> bool:
    return are_two_outside_works(first, second) or Comparison(first, second).contradictory
