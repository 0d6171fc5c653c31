"""The OpenAlex switch, and how far its fetches have got."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from scholars.models import Paper
from scholars.protocols.openalex_lookup import ALLOWANCE_WITH_KEY, ALLOWANCE_WITHOUT_KEY

FIRST_RETRY = timedelta(minutes=10)


def today() -> date:
    """In UTC, by which OpenAlex renews its allowance."""
    return timezone.now().date()


class OpenAlexSwitch(models.Model):
    """One row. Change it with `update`, as staff may turn it off while a fetch runs."""

    on = models.BooleanField(default=False)

    # The allowance of one day. A key has an allowance of its own.
    day = models.DateField(null=True)
    with_key = models.BooleanField(default=False)
    spent = models.IntegerField(default=0)
    remaining = models.IntegerField(default=0)  # less than our count leaves, if others share it

    last_attempt = models.DateTimeField(null=True)
    failures = models.IntegerField(default=0)  # in a row. A fetch counts as one until it ends well
    done_for = models.DateField(null=True)  # the last day on which all that could be done was done
    revision = models.BigIntegerField(default=0)  # of the records, when none lacked a look-up
    outcome = models.TextField(blank=True)
    coverage = models.JSONField(default=dict)  # as the last fetch left it

    def __str__(self) -> str:
        return f"OpenAlex is {'on' if self.on else 'off'}"

    @classmethod
    def get(cls) -> "OpenAlexSwitch":
        return cls.objects.first() or cls(pk=1)

    @property
    def allowance(self) -> int:
        return ALLOWANCE_WITH_KEY if settings.OPENALEX_KEY else ALLOWANCE_WITHOUT_KEY

    @property
    def counts_today(self) -> bool:
        return (self.day, self.with_key) == (today(), bool(settings.OPENALEX_KEY))

    @property
    def spent_today(self) -> int:
        return self.spent if self.counts_today else 0

    @property
    def remaining_today(self) -> int:
        return self.remaining if self.counts_today else self.allowance

    @property
    def retry_at(self) -> datetime | None:
        """After a failure: in ten minutes, then in twenty, and so on up to a day."""
        if not (self.failures and self.last_attempt):
            return None
        return self.last_attempt + min(FIRST_RETRY * 2 ** min(self.failures - 1, 9), timedelta(1))


class Question(models.Model):
    """When something was last asked. A fetch starts with what has waited longest, so it goes on
    where the last one stopped."""

    class Kind(models.TextChoices):
        ABSTRACT = "abstract"  # of a cited work, by its identifier
        CITING_OURS = "citing ours"  # who cites one of our papers, by OpenAlex's id
        CITING_CITED = "citing cited"  # who else cites a work that we cite
        TOPIC = "topic"
        RETRACTIONS = "retractions"  # by year of publication

    kind = models.TextField(choices=Kind)
    subject = models.TextField()
    asked = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_question")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.subject}"


class NewWork(models.Model):
    """A work that came as news. The row outlives a pruned paper, which would else be news again."""

    openalex_id = models.TextField(primary_key=True)
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="+")
    found = models.DateField()
    found_by = models.TextField(choices=Question.Kind)

    def __str__(self) -> str:
        return self.openalex_id
