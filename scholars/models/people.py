"""People, their ids and their places in bylines."""

from django.db import models

from scholars.models.urls import address_of
from scholars.records.name_keys import full_name


def has_a_page(path: str = "") -> models.Q:
    """People who wrote a visible paper that is not from outside, and have not opted out."""
    shown = models.Q((f"{path}organisation", False), (f"{path}opted_out", False))
    # As "over 0", SQLite would search names by way of the index, which is three times as slow.
    return shown & ~models.Q((f"{path}paper_count", 0))


class ScholarQuerySet(models.QuerySet["Scholar"]):
    def researchers(self) -> "ScholarQuerySet":
        return self.filter(has_a_page())

    def in_order(self, pks: list[int]) -> list["Scholar"]:
        found = self.in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]


class Scholar(models.Model):
    """One person or organisation. The row outlives their papers, so that their address lasts."""

    name = models.TextField()
    folded_name = models.TextField()
    name_key = models.TextField(db_index=True)
    orcid = models.TextField(blank=True, db_index=True)
    organisation = models.BooleanField(default=False)
    ours = models.BooleanField(default=True)  # on the staff list, if there is one
    opted_out = models.BooleanField(default=False)
    # Whose wish keeps them out, if it is not their own, and whether staff have yet to confirm that.
    opted_out_with = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    opt_out_in_doubt = models.BooleanField(default=False, db_default=False)
    chosen_name = models.TextField(default="", db_default="")  # by staff
    department = models.TextField(blank=True)
    paper_count = models.IntegerField(default=0)  # derived by `scholars.authorship.links`
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects = ScholarQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["-paper_count", "id", "organisation", "opted_out", "ours"],
                name="scholar_by_output",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address_of("researcher", self.pk)

    def current(self) -> "Scholar":
        return self.merged_into or self


class OptedOutName(models.Model):
    """A name that has stood for someone who opted out, by which they are known again."""

    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="+")
    given = models.TextField()
    family = models.TextField()

    def __str__(self) -> str:
        return full_name(self.given, self.family)


class ScholarId(models.Model):
    """The id that a source gives a person."""

    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="ids")
    source = models.TextField()
    local_id = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["local_id", "source"], name="one_scholar_an_id")
        ]

    def __str__(self) -> str:
        return self.local_id


class Authorship(models.Model):
    """Who stands at one place among a work's authors, or among its advisors."""

    paper = models.ForeignKey("Paper", models.CASCADE, related_name="authorships", db_index=False)
    scholar = models.ForeignKey(Scholar, models.PROTECT, related_name="authorships")
    advisor = models.BooleanField(default=False)
    position = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["paper", "advisor", "position"], name="one_scholar_a_place"
            )
        ]

    def __str__(self) -> str:
        return f"place {self.position + 1} on paper {self.paper_id}"


class StaffMember(models.Model):
    """A row of the staff list. The e-mail address is shown on no page and in no export."""

    given = models.TextField(blank=True)
    family = models.TextField()
    orcid = models.TextField(blank=True)
    email = models.TextField(blank=True)
    department = models.TextField(blank=True)
    scholar = models.ForeignKey(Scholar, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return full_name(self.given, self.family)
