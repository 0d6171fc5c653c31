from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from keywords.progress import Progress
from recommender.current import needs_build
from scholars import jobs
from scholars.editing import staff_are_editing
from scholars.models import Job

# A build that failed will most likely fail again, so it is not repeated every minute.
RETRY_AFTER = timedelta(hours=1)


@shared_task(name=jobs.task_name(Job.Kind.BUILD))
def build(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        from recommender.building import build_site  # beat needs no scikit-learn

        job.message = build_site(progress)

    jobs.run_job(job_id, work)


@shared_task(name=jobs.task_name(Job.Kind.EVALUATION))
def evaluation(job_id: int) -> None:
    def work(job: Job, progress: Progress) -> None:
        from recommender.evaluation.running import evaluate

        job.result = evaluate(progress)

    jobs.run_job(job_id, work)


@shared_task
def catch_up() -> None:
    """Pick up what a stopped worker dropped, and build if the records have changed meanwhile."""
    jobs.fail_abandoned_jobs()
    jobs.remove_old_files()
    for job in Job.objects.filter(state=Job.State.QUEUED).order_by("pk"):
        jobs.send(job)
    last = Job.objects.filter(kind=Job.Kind.BUILD).order_by("pk").last()
    failed_lately = (
        last and last.state == Job.State.FAILED and last.created > timezone.now() - RETRY_AFTER
    )
    if not (failed_lately or staff_are_editing()) and needs_build():
        jobs.request_build()


@shared_task
def send_digests() -> None:
    from recommender.digests import send_due_digests

    send_due_digests()
