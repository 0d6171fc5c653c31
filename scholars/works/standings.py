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
        for pair in self.deciding_pairs():
            self.note_pair(pair)

    def note_copies(self, work: Work) -> None:
        records = [record.pk for record in work.records]
        first = work.paper.pk if work.paper.pk in records else records[0]
        for copy in set(records) - {first}:
            self.of_pair[min(first, copy), max(first, copy)] = Standing.FOLDED

    def deciding_pairs(self) -> list[Pair]:
        """One pair speaks for any two works."""
        between = defaultdict(list)
        for pair in self.pairs:
            works = frozenset(self.work_of[record] for record in pair.ends)
            if len(works) == 2 and (pair.verdict or pair.finding != Finding.DIFFERENT):
                between[works].append(pair)
        return [min(rivals, key=precedence) for rivals in between.values()]

    def note_pair(self, pair: Pair) -> None:
        works = [self.works[self.work_of[record]] for record in pair.ends]
        if (pair.verdict or pair.finding) in (Verdict.VERSIONS, Finding.VERSION):
            self.of_pair[pair.ends] = Standing.VERSIONS
            first, second = works
            self.versions.join(first.paper.pk, second.paper.pk)
        elif not pair.verdict:
            self.note_doubt(pair, works)

    def note_doubt(self, pair: Pair, works: list[Work]) -> None:
        """Staff are asked only where their answer would change what the site shows."""
        if any(work.hidden_because() == Paper.HiddenBecause.DROPPED for work in works):
            return
        remaining = {work.paper.pk for work in works if not work.is_withdrawn}
        if len(remaining) == 1:
            self.resembling_withdrawn |= remaining
            self.of_pair[pair.ends] = Standing.OPEN
        elif remaining and pair.finding != SAME_TITLE:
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


def precedence(pair: Pair) -> tuple[bool, ...]:
    """First one that staff have kept apart, then a version, and last a mere likeness of titles."""
    return (
        pair.verdict in ("", Verdict.SAME),
        pair.finding != Finding.VERSION,
        pair.finding == SAME_TITLE,
    )
