"""Who cites what. `scholars.citations` derives all of this."""

from django.db import models


class Referent(models.Model):
    """One work that references name, in however many ways, or that OpenAlex has described.

    It is shown as a recorded paper if it is one. If not, it has a derived paper of its own from
    when its title is known.
    """

    paper = models.ForeignKey("Paper", models.SET_NULL, null=True, related_name="+", db_index=False)
    # It could be any of several recorded papers, and so links to none.
    ambiguous = models.BooleanField(db_default=False)
    settled = models.BooleanField(db_default=True)  # false while the above may be out of date
    described = models.DateTimeField(null=True)  # when OpenAlex last spoke of it, or was asked
    discovered = models.BooleanField(db_default=False)  # it came before any of our papers cited it

    # `scholars.citations.algorithms.traits.Traits` explains these.
    doi = models.TextField()
    openalex = models.TextField()
    pmid = models.TextField()
    title = models.BigIntegerField()
    year = models.IntegerField()
    author = models.TextField()
    venue = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=[field], condition=condition, name=f"referent_by_{field}")
            for field, condition in (
                ("paper", models.Q(paper__isnull=False)),
                ("ambiguous", models.Q(ambiguous=True)),
                ("settled", models.Q(settled=False)),
            )
        ]

    def __str__(self) -> str:
        return self.doi or f"cited work {self.pk}"


class Citation(models.Model):
    """It stays on the row that the citing record brought, so that it follows folding, and is kept
    while that is off the site."""

    citing = models.ForeignKey("Paper", models.CASCADE, related_name="+")
    referent = models.ForeignKey(Referent, models.CASCADE, related_name="+", db_index=False)
    first_seen = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["referent", "citing"], name="citation_by_referent")]

    def __str__(self) -> str:
        return f"paper {self.citing_id} cites {self.referent_id}"


class Key(models.Model):
    """The number for an id, a DOI, a title or a place in a journal."""

    key = models.BigIntegerField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.key)


class ReferentKey(Key):
    referent = models.ForeignKey(Referent, models.CASCADE, related_name="+")


class PaperKey(Key):
    """One by which a recorded paper can be cited."""

    paper = models.ForeignKey("Paper", models.CASCADE, related_name="+")


class AwaitedKey(Key):
    """One by which an imported outside paper cites a work that is not known yet."""

    citing = models.ForeignKey("Paper", models.CASCADE, related_name="+")
