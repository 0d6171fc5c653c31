"""What OpenAlex adds to the university's own papers."""

from django.db import models


class Enrichment(models.Model):
    """OpenAlex's answer for one DOI.

    It is not a record, so it never makes a work, joins two or keeps one on the site. It belongs to
    whichever work has the DOI, and `scholars.works.enriching` says which gaps it may fill.
    """

    doi = models.TextField(primary_key=True)  # in lower case
    asked = models.DateField()
    openalex_id = models.TextField(blank=True)  # empty if OpenAlex has no paper with this DOI
    title = models.TextField(blank=True)
    abstract = models.TextField(blank=True)
    references = models.JSONField(default=list)  # OpenAlex's ids
    open_access_url = models.TextField(blank=True)
    retracted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.doi
