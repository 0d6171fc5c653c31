"""The Celery tasks for imports and harvests. Each runs one function under a job."""

from pathlib import Path

from celery import shared_task

from keywords.runtime.progress import Progress
from scholars.harvesting.scheduling import harvest_for_job, request_due_harvests
from scholars.importing.importer import import_file
from scholars.importing.job_reports import reporting
from scholars.importing.undoing import NothingToUndo, undo_import
from scholars.jobs.queue import request_build, run_job, task_name
from scholars.models import Job


def import_or_preview(job: Job, progress: Progress) -> None:
    with reporting(job) as report:
        import_file(Path(job.upload.path), report, progress=progress, **job.arguments)
    if report.failed:
        job.state = Job.State.FAILED


@shared_task(name=task_name(Job.Kind.PREVIEW))
def preview_upload(job_id: int) -> None:
    run_job(job_id, import_or_preview)


@shared_task(name=task_name(Job.Kind.IMPORT))
def import_upload(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        import_or_preview(job, progress)
        request_build()

    run_job(job_id, work)


@shared_task(name=task_name(Job.Kind.UNDO))
def undo(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        try:
            job.message = undo_import(job.arguments["import"])
            request_build()
        except NothingToUndo as error:
            job.state = Job.State.FAILED
            job.message = str(error)

    run_job(job_id, work)


@shared_task(name=task_name(Job.Kind.HARVEST))
def harvest(job_id: int) -> None:
    run_job(job_id, harvest_for_job)


@shared_task
def harvest_due_sources() -> None:
    request_due_harvests()
