"""The cache of analyses, and what must outlast a build: topic ids and decisions about them."""

from collections.abc import Iterable

from django.db import models

from keywords.text.types import Analysis


class StoredAnalysis(models.Model):
    """A text's analysis, under a digest of the text. Derived: it can always be made again."""

    digest = models.TextField(primary_key=True)
    analysis = models.JSONField()

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def store(digests: Iterable[str], analyses: Iterable[Analysis]) -> None:
        StoredAnalysis.objects.bulk_create(
            map(StoredAnalysis, digests, analyses), ignore_conflicts=True
        )


class TopicQuerySet(models.QuerySet["Topic"]):
    def curated(self) -> "TopicQuerySet":
        untouched = models.Q(name="", hidden=False, merged_into=None, absorbed=None)
        return self.filter(pk__in=Topic.objects.exclude(untouched))


class Topic(models.Model):
    """A topic's or field's lasting identity. Each build's topics are matched to these rows."""

    phrases = models.JSONField()  # the heaviest stemmed phrases, with their weights
    # Its papers' pks, and the highest pk of any paper then (0 if unknown). They are those of its
    # last build, or, once staff have worked on it, those that they saw.
    papers = models.JSONField(default=list)
    newest_paper = models.BigIntegerField(default=0)
    label = models.TextField(blank=True)  # as staff saw it
    is_field = models.BooleanField(default=False)
    successor = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # What staff have decided.
    name = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="absorbed")

    objects = TopicQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name or self.label or next(iter(self.phrases), "")


class BlockedPhrase(models.Model):
    """A phrase that staff want in no label, list of phrases or reason."""

    spelling = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.spelling
