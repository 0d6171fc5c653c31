"""Text that papers share, and the index by which it was found."""

from django.db import models


class Reuse(models.Model):
    """A record shares passages with an earlier one. Builds keep this true, and keep its verdict."""

    class Verdict(models.TextChoices):
        UNDECIDED = ""
        FINE = "fine"
        FOLLOW_UP = "follow-up", "To follow up"

    paper = models.ForeignKey("Paper", models.CASCADE, related_name="+", db_index=False)
    source = models.ForeignKey("Paper", models.CASCADE, related_name="+")
    share = models.FloatField()  # of the paper's abstract
    # Places in the texts would be wrong from an edit until the next build. These never are.
    shingles = models.BinaryField()
    verdict = models.TextField(choices=Verdict, blank=True)
    current = models.BooleanField(default=True)  # if not, it is kept for its verdict alone

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "source"], name="one_reuse_a_pair")]

    def __str__(self) -> str:
        return f"paper {self.paper_id} shares text with paper {self.source_id}"


class ReuseIndex(models.Model):
    """One row, which names the file of fingerprints that the findings were made from."""

    version = models.IntegerField()
    checksum = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.version}-{self.checksum:08x}"
