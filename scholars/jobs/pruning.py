"""Remove uploads, reports and work files that have had their time."""

import shutil
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from scholars.models import Job

KEEP_FILES_FOR = timedelta(days=7)


def remove_old_files() -> None:
    """Going by the folders also finds what a killed process left there."""
    before = timezone.now() - KEEP_FILES_FOR
    ended = Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED], created__lt=before)
    for job in ended.exclude(upload="", report=""):
        job.upload.delete(save=False)
        job.report.delete(save=False)
        job.save()
    with_files = Job.objects.exclude(upload="", report="").values_list("upload", "report")
    in_use = {name for names in with_files for name in names}
    for path in [*settings.MEDIA_ROOT.iterdir(), *(settings.DATA_DIR / "work").iterdir()]:
        with suppress(FileNotFoundError):
            if path.name not in in_use and path.stat().st_mtime < before.timestamp():
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
