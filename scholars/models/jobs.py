"""Background work, as staff see it."""

from django.db import models


class Job(models.Model):
    """Work that the worker does, with its progress and outcome."""

    class Kind(models.TextChoices):
        PREVIEW = "preview"
        IMPORT = "import"
        UNDO = "undo"
        HARVEST = "harvest"
        OPENALEX = "openalex", "Fetch from OpenAlex"
        BUILD = "build"
        EVALUATION = "evaluation"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.TextField(choices=Kind)
    state = models.TextField(choices=State, default=State.QUEUED)
    subject = models.TextField(blank=True)  # the file or source, as staff know it
    arguments = models.JSONField(default=dict)
    upload = models.FileField(blank=True)
    report = models.FileField(blank=True)
    stage = models.TextField(blank=True)
    percent = models.IntegerField(null=True)
    message = models.TextField(blank=True)
    details = models.JSONField(default=list)
    result = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def awaits_import(self) -> bool:
        return (
            self.kind == self.Kind.PREVIEW and self.state == self.State.DONE and bool(self.upload)
        )
