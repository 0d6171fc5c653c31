"""The imports, and what it takes to undo the latest."""

from django.db import models


class Import(models.Model):
    """A file or harvest that changed something."""

    name = models.TextField()
    started = models.DateTimeField(auto_now_add=True)
    summary = models.TextField(blank=True)  # empty while it runs, and if it was cut short
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Change(models.Model):
    """What the latest import replaced in a record. Earlier imports' changes are not kept."""

    record = models.OneToOneField("SourceRecord", models.CASCADE, related_name="+")
    before = models.JSONField()  # by column

    def __str__(self) -> str:
        return f"change to record {self.record_id}"
