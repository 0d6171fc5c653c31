"""The build being served, and each reader's private data."""

from pathlib import Path

from django.conf import settings
from django.db import models

from scholars.models import Paper, Scholar


class PublishedBuild(models.Model):
    """The one row that names the build being served. Replacing it publishes another."""

    folder_name = models.TextField()
    fingerprint = models.TextField()
    topic_ids = models.JSONField()  # of keywords.Topic, for each of the build's topics
    field_ids = models.JSONField(default=list)
    edits = models.IntegerField(default=0)  # counts staff's changes to topics, so that pages notice
    published = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "recommender_publication"

    def __str__(self) -> str:
        return self.folder_name

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "builds" / self.folder_name


class Arrival(models.Model):
    """When a recent paper first reached the feeds."""

    # A paper may be deleted while its build runs, so each build clears the rows that are left over.
    paper = models.OneToOneField(
        Paper, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    published = models.DateTimeField(null=True, db_index=True)  # its build; null if it was no news

    def __str__(self) -> str:
        return f"arrival of paper {self.paper_id}"


class ReaderQuerySet(models.QuerySet["Reader"]):
    def owners_of(self, scholar: Scholar) -> "ReaderQuerySet":
        return self.filter(models.Q(scholar=scholar) | models.Q(scholar__merged_into=scholar))


class Reader(models.Model):
    """An account's private side. Nothing here or below it reaches a build or a public page."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    scholar = models.ForeignKey(Scholar, models.SET_NULL, null=True, related_name="+")
    count_opened = models.BooleanField(default=True)
    wants_digest = models.BooleanField(default=False)
    feed_token = models.TextField(blank=True, db_index=True)  # empty while there is no Atom feed
    # Their latest visit to the feed and the one before, each with the time of the build it showed.
    visited = models.DateTimeField(null=True)
    build_seen = models.DateTimeField(null=True)
    visited_before = models.DateTimeField(null=True)
    build_seen_before = models.DateTimeField(null=True)

    objects = ReaderQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.user)

    @property
    def profile(self) -> Scholar | None:
        return self.scholar.current() if self.scholar else None

    def lock(self) -> None:
        """Until the transaction ends. On PostgreSQL, two requests of theirs would otherwise both
        find something missing, and both make it."""
        Reader.objects.select_for_update(no_key=True).filter(pk=self.pk).first()


class Feedback(models.Model):
    class Kind(models.TextChoices):
        SAVED = "saved"
        HIDDEN = "hidden"
        KNOWN = "known"  # hidden, and it says nothing about what they want
        LESS = "less"  # hidden, and its whole subject is lowered
        OPENED = "opened"

    reader = models.ForeignKey(Reader, models.CASCADE, related_name="feedback")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    kind = models.TextField(choices=Kind)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reader", "paper", "kind"], name="one_of_a_kind")
        ]

    def __str__(self) -> str:
        return f"{self.kind} paper {self.paper_id}"


class Interest(models.Model):
    """One subject of someone's reading: some of their own papers, others that they chose, or the
    library that they uploaded."""

    reader = models.ForeignKey(Reader, models.CASCADE, related_name="interests")
    name = models.TextField()
    muted = models.BooleanField(default=False)
    papers = models.ManyToManyField(Paper, related_name="+")
    # Those of its papers that the reader did not choose. They count only while they are their own.
    own_papers = models.ManyToManyField(Paper, related_name="+")
    # While it is muted, the pks of the papers on which that was decided.
    retired_papers = models.JSONField(default=list)
    library_terms = models.JSONField(default=list)  # pairs of a term's key and its weight
    library_works = models.JSONField(default=list)  # the key of each title

    def __str__(self) -> str:
        return self.name


class Library(models.Model):
    """The records of an uploaded library, kept apart so that a feed need not load them."""

    interest = models.OneToOneField(Interest, models.CASCADE)
    records = models.JSONField()
    analysed_by = models.IntegerField(default=1)  # the version of text analysis behind its terms

    def __str__(self) -> str:
        return str(self.interest)


class Digest(models.Model):
    """An e-mail. The row is made before it is sent, so that no retry sends it again."""

    reader = models.ForeignKey(Reader, models.CASCADE, related_name="digests")
    week = models.DateField()  # its Monday
    build_seen = models.DateTimeField(null=True)  # the next one has the news since then
    papers = models.ManyToManyField(Paper, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "week"], name="one_digest_a_week")]

    def __str__(self) -> str:
        return f"week of {self.week}"
