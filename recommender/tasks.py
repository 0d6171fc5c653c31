from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from keywords.progress import Progress
from recommender.current import needs_build
from scholars.jobs import fail_abandoned_jobs, run_job
from scholars.models import Job
from scholars.tasks import import_upload

# A build that failed will most likely fail again, so it is not repeated every minute.
RETRY_AFTER = timedelta(hours=1)


@shared_task
def build(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        from recommender.building import build_site  # web processes need no scikit-learn

        job.message = build_site(progress)

    run_job(job_id, work)


def send(job: Job) -> None:
    task = import_upload if job.kind == Job.Kind.IMPORT else build
    task.delay(job.pk)


def request_build() -> None:
    """Queue a build, unless one is already last in the queue."""
    last = Job.objects.filter(state=Job.State.QUEUED).order_by("pk").last()
    if last is None or last.kind != Job.Kind.BUILD:
        send(Job.objects.create(kind=Job.Kind.BUILD))


@shared_task
def catch_up() -> None:
    """Pick up what a stopped worker dropped, and build if records were imported meanwhile."""
    fail_abandoned_jobs()
    for job in Job.objects.filter(state=Job.State.QUEUED).order_by("pk"):
        send(job)
    last = Job.objects.filter(kind=Job.Kind.BUILD).order_by("pk").last()
    failed_lately = (
        last and last.state == Job.State.FAILED and last.created > timezone.now() - RETRY_AFTER
    )
    if not failed_lately and needs_build():
        request_build()
