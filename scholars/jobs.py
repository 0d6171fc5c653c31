"""Run work under a job row, so that staff can watch it and a second delivery does no harm."""

import logging
import time
from collections.abc import Callable

from filelock import Timeout

from keywords.progress import Progress
from scholars.locks import lock
from scholars.models import Job

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_SAVES = 0.5


def run_job(job_id: int, work: Callable[[Job, Progress], None]) -> None:
    """`work` sets the job's message, and its state if it failed."""
    with lock(f"job-{job_id}"):
        if not Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
            state=Job.State.RUNNING
        ):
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


def finish(job: Job) -> None:
    if job.upload:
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
