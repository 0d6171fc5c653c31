"""The report of an import or a harvest that runs as a job."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scholars.importing.report import Report
from scholars.models import Job

SHOWN_REJECTIONS = 200


@contextmanager
def reporting(job: Job) -> Iterator[Report]:
    """A report whose summary, rejections and table end up on the job."""
    job.report.name = f"{uuid.uuid4().hex}.csv"
    with Path(job.report.path).open("w", encoding="utf-8-sig", newline="") as table:
        report = Report(job.subject, preview=job.kind == Job.Kind.PREVIEW, table=table)
        yield report
    job.message = str(report)
    job.details = [str(rejection) for rejection in report.rejections[:SHOWN_REJECTIONS]]
