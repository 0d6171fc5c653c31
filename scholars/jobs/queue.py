"""Run work under a job row, so that staff can watch it and a second delivery does no harm."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.db import connection
from django.db.models import QuerySet
from filelock import Timeout

from keywords.runtime.progress import Progress
from keywords.workers.queueing import send_task
from scholars.database.locks import lock
from scholars.models import Job

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_SAVES = 0.5
SECONDS_OF_SILENCE = 900  # the longest stage of a very large build
CUT_SHORT = "Collegia was stopped half-way. It is safe to do this again."
# The jobs of one lane run one at a time, in order, however many workers there are.
LANES = (
    (Job.Kind.BUILD, Job.Kind.EVALUATION),
    (Job.Kind.IMPORT, Job.Kind.PREVIEW, Job.Kind.UNDO),
    (Job.Kind.HARVEST, Job.Kind.OPENALEX),
)
Work = Callable[[Job, Progress], None]


def task_name(kind: str) -> str:
    """The name under which the task for a kind of job is registered. It takes the job's id."""
    return f"jobs.{kind}"


def queue(kind: Job.Kind, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, **fields)
    send(job)
    return job


def send(job: Job) -> None:
    send_task(task_name(job.kind), job.pk)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED).order_by("pk")


def request_build() -> None:
    """Queue a build, unless one has yet to start."""
    with lock("build-queue"):
        if waiting().filter(kind=Job.Kind.BUILD).exists():
            return
        job = Job.objects.create(kind=Job.Kind.BUILD)
    send(job)


def run_job(job_id: int, work: Work) -> None:
    """If it is not this job's turn, it stays queued, and the worker is free for something else.

    `work` sets the job's message, and its state if it failed.
    """
    job = waiting().filter(pk=job_id).first()
    if job is None:
        return
    lane = next(kinds for kinds in LANES if job.kind in kinds)
    in_line = waiting().filter(kind__in=lane)
    turn = lock(f"lane-{lane[0]}")
    try:
        turn.acquire(blocking=False)
    except Timeout:
        return
    try:
        if in_line.first() == job:
            carry_out(job, work)
    finally:
        turn.release()
    if following := in_line.first():
        send(following)


def carry_out(job: Job, work: Work) -> None:
    started = time.monotonic()
    with lock(f"job-{job.pk}"):
        Job.objects.filter(pk=job.pk).update(state=Job.State.RUNNING)
        job.state = Job.State.DONE
        try:
            work(job, recorder(job.pk))
        except Exception as error:
            logger.exception("Job %s failed", job.pk)
            job.state = Job.State.FAILED
            job.message = f"It stopped on an error: {error}"
            if connection.connection and not connection.is_usable():
                connection.close()
        finish(job)
    seconds = round(time.monotonic() - started, 1)
    logger.info("job", extra={"job": job.pk, "kind": job.kind, "state": job.state, "s": seconds})


def recorder(job_id: int) -> Progress:
    last_stage = ""
    last_time = 0.0

    def record(stage: str, done: int = 0, total: int = 0) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > SECONDS_BETWEEN_SAVES:
            last_stage = stage
            last_time = time.monotonic()
            percent = 100 * done // total if total else None
            Job.objects.filter(pk=job_id).update(stage=stage, percent=percent)
            note_worker()

    return record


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
                    job.message = CUT_SHORT
                    finish(job)
        except Timeout:
            continue


def fail_unfinished_jobs() -> None:
    """For the jobs of a restored database, which come without their files."""
    unfinished = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])
    unfinished.update(state=Job.State.FAILED, message=CUT_SHORT)
    Job.objects.update(upload="", report="")


def note_worker() -> None:
    cache.set("worker", True, SECONDS_OF_SILENCE)


def worker_is_alive() -> bool:
    return bool(cache.get("worker"))
