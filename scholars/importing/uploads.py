"""Hand an uploaded file to the worker, to preview or to import."""

import uuid

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile

from scholars.jobs.queue import queue
from scholars.models import Job


def queue_upload(kind: Job.Kind, file: "UploadedFile[bytes]", **options: str | bool) -> Job:
    """The options are those of `import_file`."""
    stored = default_storage.save(uuid.uuid4().hex, file)
    return queue(kind, subject=file.name, upload=stored, arguments=options)


def import_preview(preview: Job) -> Job | None:
    """None unless it awaits a decision."""
    if not take_upload(preview):
        return None
    fields = {"subject": preview.subject, "arguments": preview.arguments}
    return queue(Job.Kind.IMPORT, upload=preview.upload.name, **fields)


def discard_preview(preview: Job) -> bool:
    if taken := take_upload(preview):
        preview.upload.delete(save=False)
    return taken


def take_upload(preview: Job) -> bool:
    """True for one caller only, so that a double click imports once."""
    untaken = Job.objects.filter(pk=preview.pk).exclude(upload="")
    return preview.awaits_import and bool(untaken.update(upload=""))
