"""What follows from the pairs once records are grouped: versions, and questions for staff."""

from collections import defaultdict
from functools import cached_property

from scholars.database.bulk import update_rows
from scholars.duplicates.algorithms.grouping import Groups
from scholars.duplicates.algorithms.matching import Finding
from scholars.duplicates.rematching import SAME_TITLE
from scholars.models import Pair, Paper
from scholars.works.work import Work

Standing, Verdict = Pair.Standing, Pair.Verdict
Ends = tuple[int, int]


class Standings:
    def __init__(self, pairs: list[Pair], works: dict[int, Work]) -> None:
        self.pairs, self.works = pairs, works
        self.work_of = {record.pk: pk for pk, work in works.items() for record in work.records}
        self.of_pair: dict[Ends, str] = {}
        self.resembling_withdrawn: set[int] = set()
        self.versions = Groups()
        for work in works.values():
            self.note_copies(work)
        for pair in self.spokesmen():
            self.note_pair(pair)

    def note_copies(self, work: Work) -> None:
        records = [record.pk for record in work.records]
        first = work.paper.pk if work.paper.pk in records else records[0]
        for copy in set(records) - {first}:
            self.of_pair[min(first, copy), max(first, copy)] = Standing.FOLDED

    def spokesmen(self) -> list[Pair]:
        """One pair speaks for any two works."""
        between = defaultdict(list)
        for pair in self.pairs:
            works = frozenset(self.work_of[record] for record in pair.ends)
            if len(works) == 2 and (pair.verdict or pair.finding != Finding.DIFFERENT):
                between[works].append(pair)
        return [min(rivals, key=weight_order) for rivals in between.values()]

    def note_pair(self, pair: Pair) -> None:
        works = [self.works[self.work_of[record]] for record in pair.ends]
        if (pair.verdict or pair.finding) in (Verdict.VERSIONS, Finding.VERSION):
            self.of_pair[pair.ends] = Standing.VERSIONS
            self.versions.join(works[0].paper.pk, works[1].paper.pk)
            return
        remaining = [work for work in works if not work.is_withdrawn]
        is_moot = any(work.hidden_because() == Paper.HiddenBecause.DROPPED for work in works)
        if pair.verdict or is_moot or not remaining:
            return
        if len(remaining) == 1:
            self.resembling_withdrawn.add(remaining[0].paper.pk)
        if len(remaining) == 1 or pair.finding != SAME_TITLE:
            self.of_pair[pair.ends] = Standing.OPEN

    @cached_property
    def versions_of_retracted(self) -> set[int]:
        return {
            pk
            for group in self.versions.all()
            if any(self.works[version].is_retracted for version in group)
            for pk in group
        }

    def save(self) -> None:
        now = ((pair, self.of_pair.get(pair.ends, Standing.NONE)) for pair in self.pairs)
        changed = ((str(standing), pair.pk) for pair, standing in now if standing != pair.standing)
        update_rows(Pair, ["standing"], changed)
        # A copy that joined by way of a third record needs a row to be unfolded by.
        indirect = sorted(self.of_pair.keys() - {pair.ends for pair in self.pairs})
        Pair.objects.bulk_create(
            Pair(first_id=a, second_id=b, finding=Finding.DIFFERENT, standing=Standing.FOLDED)
            for a, b in indirect
        )


def weight_order(pair: Pair) -> tuple[bool, ...]:
    """First one that staff have kept apart, then a version, and last a mere likeness of titles."""
    return (
        pair.verdict in ("", Verdict.SAME),
        pair.finding != Finding.VERSION,
        pair.finding == SAME_TITLE,
    )
