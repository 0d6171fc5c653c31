from django.db import models


class StoredAnalysis(models.Model):
    """A text's analysis, under a digest of the text. Derived: it can always be made again."""

    digest = models.TextField(primary_key=True)
    analysis = models.JSONField()

    def __str__(self) -> str:
        return self.digest


class Topic(models.Model):
    """A topic's lasting identity. Each build's topics are matched to these rows."""

    phrases = models.JSONField()  # the heaviest stemmed phrases, with their weights
    successor = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return next(iter(self.phrases), "")
