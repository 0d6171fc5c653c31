"""The sources that are harvested, and when each is due."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from scholars.models.imports import Import
from scholars.records.source_addresses import ROR_PREFIX, place_of


class Source(models.Model):
    """A repository's OAI-PMH address, or an institution's ROR id for OpenAlex."""

    class Every(models.IntegerChoices):
        HOUR = 1, "Hourly"
        DAY = 24, "Daily"
        WEEK = 168, "Weekly"

    class InFull(models.IntegerChoices):
        WEEK = 7, "Weekly"
        MONTH = 30, "Monthly"
        NEVER = 0, "Only when asked"

    name = models.TextField()
    address = models.TextField(unique=True)
    # Its papers' `source`. It comes from the first address and then stays, so that a source that
    # is renamed, moved, or removed and added again updates the same papers.
    label = models.TextField()
    trusted = models.BooleanField(default=False)  # given on the command line, so may be private
    sets = models.TextField(blank=True)  # separated by spaces
    prefix = models.TextField(blank=True)
    outside = models.BooleanField(default=False)
    every_hours = models.IntegerField(choices=Every, default=Every.DAY)
    full_every_days = models.IntegerField(choices=InFull, default=InFull.WEEK)
    paused = models.BooleanField(default=False)

    harvested_until = models.DateTimeField(null=True)  # by the server's clock
    scope = models.JSONField(default=list)  # what `harvested_until` holds for
    last_import = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")
    until_before_import = models.DateTimeField(null=True)

    last_full_harvest = models.DateTimeField(null=True)  # the start of the last that ended well
    full_again_at = models.DateTimeField(null=True)  # in place of the usual interval
    missing = models.IntegerField(default=0)  # records that it lacked, and that await staff's word

    last_attempt = models.DateTimeField(null=True)
    last_success = models.DateTimeField(null=True)
    last_summary = models.TextField(blank=True)
    last_error_at = models.DateTimeField(null=True)
    last_error = models.TextField(blank=True)
    failures = models.IntegerField(default=0)  # in a row

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_openalex(self) -> bool:
        return self.address.startswith(ROR_PREFIX)

    @property
    def current_scope(self) -> list[object]:
        return [place_of(self.address), sorted(self.sets.split()), self.prefix, self.outside]

    @property
    def next_harvest(self) -> datetime:
        """After a failure: in an hour, then in two, and so on up to the usual interval."""
        if self.last_attempt is None:
            return timezone.now()
        if self.failures and self.last_error_at:
            hours = min(2 ** (self.failures - 1), self.every_hours)
            return max(self.last_attempt, self.last_error_at) + timedelta(hours=hours)
        return self.last_attempt + timedelta(hours=self.every_hours)

    @property
    def next_full_harvest(self) -> datetime | None:
        """The first harvest from this moment on fetches everything."""
        if self.full_every_days == self.InFull.NEVER:
            return None
        if self.full_again_at:
            return self.full_again_at
        if self.last_full_harvest:
            return self.last_full_harvest + timedelta(days=self.full_every_days)
        return self.last_attempt or timezone.now()

    def is_due_in_full(self) -> bool:
        due = self.next_full_harvest
        return due is not None and due <= timezone.now()

    def is_undone(self) -> bool:
        return Import.objects.filter(pk=self.last_import_id or 0, undone=True).exists()

    def resume_from(self) -> datetime | None:
        """The moment up to which its records are here, or None if all must be fetched."""
        if self.scope != self.current_scope:
            return None
        return self.until_before_import if self.is_undone() else self.harvested_until
