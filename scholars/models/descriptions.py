"""The bibliographic fields that a record and a work both have."""

from typing import Any
from urllib.parse import quote

from django.db import models

from scholars.records import DOI
from scholars.records.fields import BLANK_FIELDS, Fields, without_blanks
from scholars.records.name_keys import full_name


class Description(models.Model):
    year = models.IntegerField(null=True, blank=True)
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

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    def described(self) -> Fields:
        return without_blanks({name: getattr(self, name) for name in BLANK_FIELDS})

    def people(self, advisors: bool) -> list[Fields]:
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


def written_name(person: dict[str, Any]) -> str:
    return full_name(person.get("given", ""), person.get("family", "")) or "Unnamed"
