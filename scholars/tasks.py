from pathlib import Path

from celery import shared_task

from keywords.progress import Progress
from scholars.importing import import_file
from scholars.jobs import run_job
from scholars.models import Job

SHOWN_REJECTIONS = 200


@shared_task
def import_upload(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        report = import_file(Path(job.upload.path), progress=progress, **job.arguments)
        job.message = str(report)
        job.details = [str(rejection) for rejection in report.rejections[:SHOWN_REJECTIONS]]
        if report.failed:
            job.state = Job.State.FAILED

    run_job(job_id, work)
