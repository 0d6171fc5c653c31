import pytest

from recommender import building, tasks
from recommender.current import needs_build
from scholars.jobs import fail_abandoned_jobs
from scholars.locks import lock
from scholars.models import Job
from tests.records import record

pytestmark = pytest.mark.usefixtures("eager")


def test_beat_builds_once_after_an_import_from_the_command_line(load):
    load([record("1")])
    tasks.catch_up()
    tasks.catch_up()
    assert not needs_build()
    assert Job.objects.get().message.startswith("Built. Papers: 1.")


def test_a_task_delivered_twice_runs_once(load):
    job = Job.objects.create(kind="build")
    tasks.build(job.pk)
    load([record("1")])
    tasks.build(job.pk)
    assert needs_build()


def test_a_failed_build_says_why_and_is_not_repeated_at_once(db, monkeypatch):
    monkeypatch.setattr(building, "compute", lambda *_: 1 / 0)
    tasks.catch_up()
    tasks.catch_up()
    job = Job.objects.get()
    assert job.state == "failed" and "division by zero" in job.message


def test_a_job_fails_when_its_worker_is_gone_and_not_before(db):
    job = Job.objects.create(kind="build", state="running")
    with lock(f"job-{job.pk}"):
        fail_abandoned_jobs()
    assert Job.objects.get().state == "running"
    fail_abandoned_jobs()
    assert Job.objects.get().state == "failed"
