"""Run work under a job row, so that staff can watch it and a second delivery does no harm."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from celery import current_app
from django.utils import timezone
from filelock import Timeout

from keywords.progress import Progress
from scholars.importing.report import Report
from scholars.locks import lock
from scholars.models import Job

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_SAVES = 0.5
SHOWN_REJECTIONS = 200
KEEP_FILES_FOR = timedelta(days=7)


def task_name(kind: str) -> str:
    """The name under which the task for a kind of job is registered. It takes the job's id."""
    return f"jobs.{kind}"


def queue(kind: Job.Kind, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, **fields)
    send(job)
    return job


def send(job: Job) -> None:
    current_app.signature(task_name(job.kind), args=[job.pk]).delay()


def request_build() -> None:
    """Queue a build, unless one is already last in the queue."""
    last = Job.objects.filter(state=Job.State.QUEUED).order_by("pk").last()
    if last is None or last.kind != Job.Kind.BUILD:
        queue(Job.Kind.BUILD)


def run_job(job_id: int, work: Callable[[Job, Progress], None]) -> None:
    """`work` sets the job's message, and its state if it failed."""
    with lock(f"job-{job_id}"):
        waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        if not waiting.update(state=Job.State.RUNNING):
            return
        job = Job.objects.get(pk=job_id)
        job.state = Job.State.DONE
        try:
            work(job, recorder(job_id))
        except Exception as error:
            logger.exception("Job %s failed", job_id)
            job.state, job.message = Job.State.FAILED, f"It stopped on an error: {error}"
        finish(job)


def recorder(job_id: int) -> Progress:
    last_stage, last_time = "", 0.0

    def record(stage: str, done: int = 0, total: int = 0) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > SECONDS_BETWEEN_SAVES:
            last_stage, last_time = stage, time.monotonic()
            percent = 100 * done // total if total else None
            Job.objects.filter(pk=job_id).update(stage=stage, percent=percent)

    return record


@contextmanager
def reporting(job: Job) -> Iterator[Report]:
    """A report whose summary, rejections and table end up on the job."""
    job.report.name = f"{uuid.uuid4().hex}.csv"
    with Path(job.report.path).open("w", encoding="utf-8-sig", newline="") as table:
        report = Report(job.subject, preview=job.kind == Job.Kind.PREVIEW, table=table)
        yield report
    job.message = str(report)
    job.details = [str(rejection) for rejection in report.rejections[:SHOWN_REJECTIONS]]


def finish(job: Job) -> None:
    if job.upload and not job.awaits_import:
        job.upload.delete(save=False)
    job.save()


def fail_abandoned_jobs() -> None:
    """A running job whose lock is free has lost its worker."""
    for pk in Job.objects.filter(state=Job.State.RUNNING).values_list("pk", flat=True):
        try:
            with lock(f"job-{pk}").acquire(blocking=False):
                if job := Job.objects.filter(pk=pk, state=Job.State.RUNNING).first():
                    job.state = Job.State.FAILED
                    job.message = "Collegia was stopped half-way. It is safe to do this again."
                    finish(job)
        except Timeout:
            continue


def remove_old_files() -> None:
    ended = Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED])
    old = ended.filter(created__lt=timezone.now() - KEEP_FILES_FOR)
    for job in old.exclude(upload="", report=""):
        job.upload.delete(save=False)
        job.report.delete()
