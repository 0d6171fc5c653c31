from pathlib import Path

from django.conf import settings
from django.db import models


class Publication(models.Model):
    """The one row that names the build being served. Replacing it publishes another."""

    folder_name = models.TextField()
    fingerprint = models.TextField()
    topic_ids = models.JSONField()  # of keywords.Topic, for each of the build's topics
    published = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.folder_name

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "builds" / self.folder_name
