"""The identifiers by which a work is looked up."""

from django.db import models


class Handle(models.Model):
    """An index of the handles of works, and of their copies' DOIs, in lower case."""

    paper = models.ForeignKey("Paper", models.CASCADE, related_name="+")
    name = models.TextField(db_index=True)

    def __str__(self) -> str:
        return self.name
