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
    """What a paper was before the latest import. Earlier imports' changes are not kept."""

    paper = models.OneToOneField("Paper", models.CASCADE, related_name="+")
    before = models.JSONField()

    def __str__(self) -> str:
        return f"change to paper {self.paper_id}"
