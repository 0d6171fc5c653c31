from functools import cached_property
from typing import Any
from urllib.parse import quote

from django.db import models
from django.db.models.functions import Lower

from scholars.addresses import address_of
from scholars.identity.names import full_name
from scholars.records import DOI, Record

# A record's fields, less those that say where it is kept, each with its value when absent.
BLANK_RECORD: dict[str, Any] = Record.model_construct(title="").model_dump(exclude={"id", "source"})
LISTED = (
    *("title", "authors", "venue", "year", "date", "type", "doi", "url", "abstract", "keywords"),
    *("status", "copy_retracted", "outside"),
)


class Repository(models.Model):
    """One row that counts changes, so that derived data can tell whether it has seen them all."""

    revision = models.BigIntegerField(default=0)
    resolved_revision = models.BigIntegerField(default=0)  # up to which authors are resolved

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @classmethod
    def get(cls) -> "Repository":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def note_change(cls) -> None:
        if not cls.objects.update(revision=models.F("revision") + 1):
            cls.objects.create(pk=1, revision=1)

    @classmethod
    def doubt_everyone(cls) -> None:
        """For when grounds on which people were told apart are gone: all are resolved anew."""
        cls.objects.update(resolved_revision=0)


def admitted(path: str = "") -> models.Q:
    """Neither hidden nor kept out by screening. From another model, `path` is like "paper__"."""
    is_hidden = models.Q((f"{path}status", Paper.Status.HIDDEN))
    return ~is_hidden & models.Q((f"{path}screening__in", Paper.ADMITTED))


class PaperQuerySet(models.QuerySet["Paper"]):
    def admitted(self) -> "PaperQuerySet":
        return self.filter(admitted())

    def visible(self) -> "PaperQuerySet":
        """On the site: one record for each work."""
        return self.admitted().filter(duplicate_of=None)

    def recommendable(self) -> "PaperQuerySet":
        return self.visible().filter(status=Paper.Status.PUBLIC, copy_retracted=False)

    def of_work(self, lead: int) -> "PaperQuerySet":
        return self.filter(models.Q(pk=lead) | models.Q(duplicate_of=lead))

    def in_order(self, pks: list[int], *, whole: bool = False) -> list["Paper"]:
        """With the fields that lists show, unless they are wanted whole."""
        found = (self if whole else self.only(*LISTED)).in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]

    def newest_first(self) -> "PaperQuerySet":
        return self.order_by(models.F("year").desc(nulls_last=True), "-pk")


class PaperManager(models.Manager.from_queryset(PaperQuerySet)):  # type: ignore[misc]
    """Nearly every page starts from these, and building one takes longer than running it."""

    @cached_property
    def ready(self) -> tuple[PaperQuerySet, PaperQuerySet]:
        return self.get_queryset().visible(), self.get_queryset().recommendable()

    def visible(self) -> PaperQuerySet:
        return self.ready[0].all()

    def recommendable(self) -> PaperQuerySet:
        return self.ready[1].all()


class Paper(models.Model):
    """A record, with any edits by staff. The fields are `Record`'s, with `local_id` for id."""

    class Status(models.TextChoices):
        PUBLIC = "public"
        RETRACTED = "retracted"
        HIDDEN = "hidden"

    class Screening(models.TextChoices):
        PASSED = ""
        WAITING = "waiting"  # for the next build to screen it
        HELD = "held"
        ACCEPTED = "accepted"  # by staff, as is the next
        REJECTED = "rejected"

    ADMITTED = (Screening.PASSED, Screening.ACCEPTED)

    source = models.TextField()
    local_id = models.TextField()
    status = models.TextField(choices=Status, default=Status.PUBLIC)
    outside = models.BooleanField(default=False)
    year = models.IntegerField(null=True, blank=True)
    created_by = models.ForeignKey("Import", models.PROTECT, related_name="papers")
    # For each field that staff have edited, what the source says. Imports update that alone.
    overridden = models.JSONField(default=dict)
    checked = models.BooleanField(default=False, db_default=False)  # since it last changed
    screening = models.TextField(choices=Screening, default="", db_default="")
    duplicate_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="copies", db_index=False
    )
    copy_retracted = models.BooleanField(default=False, db_default=False)  # one folded under it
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

    objects = PaperManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["local_id", "source"], name="one_paper_an_id")
        ]
        indexes = [
            models.Index(Lower("doi"), name="paper_by_doi"),
            *(
                # These hold the few rows that are out of the ordinary.
                models.Index(fields=[name], condition=condition, name=f"paper_by_{name}")
                for name, condition in (
                    ("checked", models.Q(checked=False)),
                    ("screening", ~models.Q(screening="")),
                    ("duplicate_of", models.Q(duplicate_of__isnull=False)),
                )
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address_of("paper", self.pk)

    @property
    def is_admitted(self) -> bool:
        return self.status != self.Status.HIDDEN and self.screening in self.ADMITTED

    @property
    def is_retracted(self) -> bool:
        return self.status == self.Status.RETRACTED or self.copy_retracted

    def as_shown(self) -> dict[str, Any]:
        return without_blanks({name: getattr(self, name) for name in BLANK_RECORD})

    def as_given(self) -> dict[str, Any]:
        return without_blanks(self.as_shown() | self.overridden)

    def take_from_source(self, given: dict[str, Any]) -> None:
        for name, value in (BLANK_RECORD | given).items():
            if name in self.overridden:
                self.overridden[name] = value
            else:
                setattr(self, name, value)

    def people(self, advisors: bool) -> list[dict[str, Any]]:
        return self.advisors if advisors else self.authors

    @property
    def author_names(self) -> list[str]:
        return [written_name(author) for author in self.authors]

    @property
    def advisor_names(self) -> list[str]:
        return [written_name(advisor) for advisor in self.advisors]

    @property
    def doi_link(self) -> str:
        return f"https://doi.org/{quote(self.doi)}" if DOI.fullmatch(self.doi) else ""

    @property
    def link(self) -> str:
        """Where to read the paper. Any other scheme than the web's could run a script."""
        return self.url if self.url.lower().startswith(("http://", "https://")) else self.doi_link


def without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        name: fields[name]
        for name, blank in BLANK_RECORD.items()
        if fields.get(name, blank) != blank
    }


def written_name(person: dict[str, Any]) -> str:
    return full_name(person.get("given", ""), person.get("family", "")) or "Unnamed"
