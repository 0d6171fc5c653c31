"""What finds copies of a work, and the pairs of records that were found."""

from collections.abc import Iterable

from django.db import models

from scholars.models.records import SourceRecord


class MatchKey(models.Model):
    """Derived from a record, so that a new one finds its candidates without reading the rest."""

    key = models.BigIntegerField(db_index=True)
    record = models.ForeignKey(SourceRecord, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.key)


class PairQuerySet(models.QuerySet["Pair"]):
    def of(self, pks: Iterable[object]) -> "PairQuerySet":
        return self.filter(models.Q(first__in=pks) | models.Q(second__in=pks))


class Pair(models.Model):
    """Two records that may be one work: what the rules found, and what staff have said."""

    class Verdict(models.TextChoices):
        SAME = "same", "Same work"
        VERSIONS = "versions", "Versions"
        DIFFERENT = "different", "Different works"

    class Standing(models.TextChoices):
        """What follows from this pair and all those around it."""

        NONE = ""  # the two are apart, or another pair speaks for them
        OPEN = "open"
        FOLDED = "folded"  # a work's first record and one of its copies
        VERSIONS = "versions"

    first = models.ForeignKey(SourceRecord, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(SourceRecord, models.CASCADE, related_name="+")  # the later one
    finding = models.TextField()
    strength = models.IntegerField(default=0)
    verdict = models.TextField(choices=Verdict, blank=True)
    standing = models.TextField(choices=Standing, blank=True, db_index=True)

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_row_a_pair")]

    def __str__(self) -> str:
        return f"records {self.first_id} and {self.second_id}"

    @property
    def ends(self) -> tuple[int, int]:
        return self.first_id, self.second_id
