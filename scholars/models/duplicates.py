from django.db import models

from scholars.models.papers import Paper


class MatchKey(models.Model):
    """Derived from a paper, so that a new record finds its candidates without reading the rest."""

    key = models.BigIntegerField(db_index=True)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.key)


class PairQuerySet(models.QuerySet["Pair"]):
    def of(self, pks: list[int]) -> "PairQuerySet":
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
        FOLDED = "folded"  # a lead and one of its copies
        VERSIONS = "versions"

    first = models.ForeignKey(Paper, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Paper, models.CASCADE, related_name="+")  # the later to arrive
    finding = models.TextField()
    strength = models.IntegerField(default=0)
    verdict = models.TextField(choices=Verdict, blank=True)
    standing = models.TextField(choices=Standing, blank=True, db_index=True)

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_row_a_pair")]

    def __str__(self) -> str:
        return f"papers {self.first_id} and {self.second_id}"

    @property
    def ends(self) -> tuple[int, int]:
        return self.first_id, self.second_id
