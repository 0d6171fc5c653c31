from functools import cached_property
from typing import Any
from urllib.parse import quote

from django.db import models
from django.urls import reverse

from scholars.identity.names import full_name
from scholars.records import DOI, Record


class PaperQuerySet(models.QuerySet["Paper"]):
    def visible(self) -> "PaperQuerySet":
        return self.exclude(status=Paper.Status.HIDDEN)

    def latest_revision(self) -> int:
        return self.aggregate(latest=models.Max("revision"))["latest"] or 0

    def in_order(self, pks: list[int]) -> list["Paper"]:
        found = self.defer("references", "identifiers").in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]

    def newest_first(self) -> "PaperQuerySet":
        return self.order_by(models.F("year").desc(nulls_last=True), "-pk")


class Paper(models.Model):
    """A record as its source gave it. The fields are those of `Record`, with `local_id` for id."""

    class Status(models.TextChoices):
        PUBLIC = "public"
        RETRACTED = "retracted"
        HIDDEN = "hidden"

    source = models.TextField()
    local_id = models.TextField()
    status = models.TextField(choices=Status, default=Status.PUBLIC)
    outside = models.BooleanField(default=False)
    year = models.IntegerField(null=True)
    # Every write stamps a number higher than any before it, so a build can tell what it has seen.
    revision = models.BigIntegerField(db_index=True)
    digest = models.TextField()
    type = models.TextField(blank=True)
    title = models.TextField()
    date = models.TextField(blank=True)
    venue = models.TextField(blank=True)
    volume = models.TextField(blank=True)
    issue = models.TextField(blank=True)
    pages = models.TextField(blank=True)
    language = models.TextField(blank=True)
    doi = models.TextField(blank=True)
    url = models.TextField(blank=True)
    authors = models.JSONField(default=list)
    advisors = models.JSONField(default=list)
    keywords = models.JSONField(default=list)
    identifiers = models.JSONField(default=list)
    subjects = models.JSONField(default=list)
    references = models.JSONField(default=list)
    abstract = models.TextField(blank=True)

    objects = PaperQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["local_id", "source"], name="one_paper_an_id")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("paper", args=[self.pk])

    @classmethod
    def from_record(cls, record: Record, **more: Any) -> "Paper":
        fields = record.as_json()
        return cls(local_id=fields.pop("id"), **fields, **more)

    @cached_property
    def record(self) -> Record:
        fields = {name: getattr(self, name) for name in Record.model_fields.keys() - {"line"}}
        return Record.model_validate({**fields, "id": self.local_id})

    @property
    def author_names(self) -> list[str]:
        return [
            full_name(author.get("given", ""), author.get("family", "")) or "Unnamed"
            for author in self.authors
        ]

    @property
    def doi_link(self) -> str:
        return f"https://doi.org/{quote(self.doi)}" if DOI.fullmatch(self.doi) else ""

    @property
    def link(self) -> str:
        """Where to read the paper. Any other scheme than the web's could run a script."""
        return self.url if self.url.lower().startswith(("http://", "https://")) else self.doi_link


class ScholarQuerySet(models.QuerySet["Scholar"]):
    def researchers(self) -> "ScholarQuerySet":
        """Those with a page: authors of a visible paper that is not from outside."""
        return self.filter(paper_count__gt=0)

    def in_order(self, pks: list[int]) -> list["Scholar"]:
        found = self.in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]


class Scholar(models.Model):
    """One person. The row outlives their papers, so that their address stays theirs."""

    name = models.TextField()
    folded_name = models.TextField()
    name_key = models.TextField(db_index=True)
    orcid = models.TextField(blank=True, db_index=True)
    paper_count = models.IntegerField(default=0)

    objects = ScholarQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("researcher", args=[self.pk])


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
    """Who stands at one place in a paper's byline."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="authorships", db_index=False)
    scholar = models.ForeignKey(Scholar, models.PROTECT, related_name="authorships")
    position = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper", "position"], name="one_scholar_a_place")
        ]

    def __str__(self) -> str:
        return f"author {self.position + 1} of paper {self.paper_id}"


class Job(models.Model):
    """An import or a build that the worker does, with its progress and outcome."""

    class Kind(models.TextChoices):
        IMPORT = "import"
        BUILD = "build"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.TextField(choices=Kind)
    state = models.TextField(choices=State, default=State.QUEUED)
    upload = models.FileField(blank=True)
    arguments = models.JSONField(default=dict)
    stage = models.TextField(blank=True)
    percent = models.IntegerField(null=True)
    message = models.TextField(blank=True)
    details = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)
