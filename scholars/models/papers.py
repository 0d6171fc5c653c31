"""Works, and the one statement of which are shown and which are recommended."""

from functools import cached_property

from django.db import models
from django.db.models.functions import Coalesce, Lower

from scholars.models.descriptions import Description
from scholars.models.urls import address_of

LISTED = (
    "title", "authors", "venue", "year", "date", "type", "doi", "url", "abstract", "keywords",
    "status", "outside",
)  # fmt: skip


def is_visible(path: str = "") -> models.Q:
    """On the site. From another model, `path` is like "paper__"."""
    return ~models.Q((f"{path}status", Paper.Status.HIDDEN))


def is_ours(path: str = "") -> models.Q:
    """On the site and the university's own: it gives its authors a page, and counts for them."""
    return is_visible(path) & models.Q((f"{path}outside", False))


def is_recommendable() -> models.Q:
    return models.Q(status=Paper.Status.PUBLIC, version_retracted=False)


def lead_of(paper: str) -> Coalesce:
    """In a query, the key of the work to which the paper row in this field belongs."""
    return Coalesce(f"{paper}__duplicate_of", paper)


def partial_index(field: str, condition: models.Q) -> models.Index:
    return models.Index(fields=[field], condition=condition, name=f"paper_by_{field}")


class PaperQuerySet(models.QuerySet["Paper"]):
    def works(self) -> "PaperQuerySet":
        """Shown or not, but without the addresses that only lead to another."""
        return self.filter(duplicate_of=None)

    def recorded(self) -> "PaperQuerySet":
        """Those that records brought. Derived papers may outnumber them many times."""
        return self.filter(referent=None)

    def derived(self) -> "PaperQuerySet":
        return self.filter(referent__isnull=False)

    def visible(self) -> "PaperQuerySet":
        return self.filter(is_visible())

    def ours(self) -> "PaperQuerySet":
        return self.filter(is_ours())

    def recommendable(self) -> "PaperQuerySet":
        return self.filter(is_recommendable())

    def decided(self) -> "PaperQuerySet":
        """Those that staff have edited, withdrawn or rejected, or that screening has marked."""
        return self.exclude(edits={}, screening="")

    def hidden_because(self, *reasons: str) -> "PaperQuerySet":
        # The first condition is the index's, which SQLite uses only where it is spelled out.
        return self.exclude(hidden_because="").filter(hidden_because__in=reasons)

    def of_work(self, work: int) -> "PaperQuerySet":
        return self.filter(models.Q(pk=work) | models.Q(duplicate_of=work))

    def in_order(self, pks: list[int], *, whole: bool = False) -> list["Paper"]:
        """With the fields that lists show, unless they are wanted whole."""
        found = (self if whole else self.only(*LISTED)).in_bulk(pks)
        return [found[pk] for pk in pks if pk in found]

    def newest_first(self) -> "PaperQuerySet":
        return self.order_by(models.F("year").desc(nulls_last=True), "-pk")


class PaperManager(models.Manager.from_queryset(PaperQuerySet)):  # type: ignore[misc]
    """Nearly every page starts from these, and building one takes longer than running it."""

    @cached_property
    def cached_visible(self) -> PaperQuerySet:
        return self.get_queryset().visible()

    @cached_property
    def cached_recommendable(self) -> PaperQuerySet:
        return self.get_queryset().recommendable()

    def visible(self) -> PaperQuerySet:
        return self.cached_visible.all()

    def recommendable(self) -> PaperQuerySet:
        return self.cached_recommendable.all()


class Paper(Description):
    """A work: the paper itself, whatever number of records describe it.

    Each record brings a row, and so an address, with its own key. When records are found to be one
    work, the oldest row stands for it, and the others lead there by `duplicate_of`. What people
    decided stays on the row that they saw and counts for the whole work, so that a fold can be
    undone.

    A derived paper is an outside work that has no record: references or OpenAlex describe it.

    Only `edits` and `screening` are set by hand. `scholars.works.updating` derives the rest.
    """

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

    class HiddenBecause(models.TextChoices):
        FOLDED = "folded", "Folded into another paper"
        REJECTED = "rejected", "Rejected by staff"
        STAFF = "staff", "Withdrawn by staff"
        SOURCE = "source", "Withdrawn by its source"
        DROPPED = "dropped", "Dropped by its source"
        UNCONFIRMED = "unconfirmed", "Not known to be public"
        DOUBTFUL = "doubtful", "May be a copy of a withdrawn paper"
        HELD = "held", "Held by screening"
        WAITING = "waiting", "Waiting to be screened"
        UNCITED = "uncited", "No longer cited here"

    edits = models.JSONField(default=dict)  # staff's values by field, and their "status"
    screening = models.TextField(choices=Screening, default="", db_default="")

    # The record whose id commands and exports use for the work.
    source = models.TextField()
    local_id = models.TextField()
    status = models.TextField(choices=Status, default=Status.PUBLIC)
    hidden_because = models.TextField(choices=HiddenBecause, default="", db_default="")
    version_retracted = models.BooleanField(default=False, db_default=False)
    outside = models.BooleanField(default=False)
    open_access_url = models.TextField(default="", db_default="")  # from its `Enrichment`
    duplicate_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="folded", db_index=False
    )
    checked = models.BooleanField(default=False, db_default=False)  # for shared text
    linked = models.BooleanField(default=False, db_default=False)  # by its citations, both ways
    rewritings = models.IntegerField(default=0, db_default=0)  # times that its text has lost words
    withdrawn_by_upgrade = models.BooleanField(default=False, db_default=False)

    # A derived paper has these in the place of records.
    referent = models.ForeignKey(
        "Referent", models.DO_NOTHING, null=True, related_name="+", db_index=False
    )
    unedited = models.JSONField(null=True)  # the values that edits replace, and any "status"

    objects = PaperManager()

    class Meta:
        indexes = [
            models.Index(Lower("doi"), name="paper_by_doi"),
            # These hold the few rows that are out of the ordinary.
            partial_index("checked", models.Q(checked=False)),
            partial_index("linked", models.Q(linked=False)),
            partial_index("rewritings", ~models.Q(rewritings=0)),
            partial_index("screening", ~models.Q(screening="")),
            partial_index("hidden_because", ~models.Q(hidden_because="")),
            partial_index("duplicate_of", models.Q(duplicate_of__isnull=False)),
            # These keep derived papers and the others out of each other's way.
            partial_index("referent", models.Q(referent__isnull=False)),
            models.Index(fields=["id"], condition=models.Q(referent=None), name="paper_recorded"),
            models.Index(fields=["id"], condition=models.Q(outside=False), name="paper_ours"),
        ]

    def get_absolute_url(self) -> str:
        return address_of("paper", self.pk)

    @property
    def is_visible(self) -> bool:
        return self.status != self.Status.HIDDEN

    @property
    def is_derived(self) -> bool:
        return self.referent_id is not None

    @property
    def is_retracted(self) -> bool:
        return self.status == self.Status.RETRACTED
