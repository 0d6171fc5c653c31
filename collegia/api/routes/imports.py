"""Routes for staff to upload, preview and import files."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Field, File, Form, Query, Router, Schema, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel

from collegia.api.common.access import StaffToken
from collegia.api.common.lookups import Cleaned
from collegia.api.common.paging import Page, Paging, by_id
from collegia.api.common.rates import costly
from scholars.importing.uploads import discard_preview, import_preview, queue_upload
from scholars.models import Job

router = Router(tags=["Imports"], auth=StaffToken())
NOT_WAITING = "This job is not a finished preview that awaits a decision."
MAY_CONFLICT: dict[str, Any] = {"responses": {409: {}}}


class Options(Schema):
    source: Annotated[str, Field(max_length=200), Cleaned] = Field(
        "", description="The same for every export from one system. By default, the file's name."
    )
    outside: bool = Field(False, description="The papers are from outside the university.")
    all_public: bool = Field(False, description="This DSpace export holds no private items.")
    preview: bool = Field(False, description="Only report what an import would do.")


class ImportJob(BaseModel):
    id: int
    kind: Literal["preview", "import"]
    state: Literal["queued", "running", "done", "failed"]
    file: str
    created: datetime
    stage: str
    percent: int | None
    message: str = Field(description="The outcome, once it has ended.")
    rejections: list[str] = Field(description="The first 200.")
    awaits_import: bool

    @staticmethod
    def of(job: Job) -> "ImportJob":
        renamed = {"file": job.subject, "rejections": job.details}
        return ImportJob.model_validate(vars(job) | renamed | {"awaits_import": job.awaits_import})


def jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind__in=[Job.Kind.PREVIEW, Job.Kind.IMPORT])


def find_job(pk: int) -> Job:
    if job := jobs().filter(pk=pk).first():
        return job
    raise Http404(f"There is no import or preview {pk}.")


@router.post("/imports", response={202: ImportJob})
@costly
def upload(request: HttpRequest, file: File[UploadedFile], options: Form[Options]) -> ImportJob:
    """Queue a file in any format that Collegia reads. A build follows an import by itself."""
    if not file.size:
        raise HttpError(422, "file: It is empty.")
    kind = Job.Kind.PREVIEW if options.preview else Job.Kind.IMPORT
    return ImportJob.of(queue_upload(kind, file, **options.model_dump(exclude={"preview"})))


@router.get("/imports", response=Page[ImportJob])
def list_imports(request: HttpRequest, paging: Query[Paging]) -> Any:
    """The jobs for uploaded files, by id."""
    return by_id(request, paging, jobs(), ImportJob.of)


@router.get("/imports/{int:id}", response=ImportJob)
def get_import(request: HttpRequest, id: int) -> ImportJob:
    """How a job stands."""
    return ImportJob.of(find_job(id))


@router.post("/imports/{int:id}/confirm", response={202: ImportJob}, openapi_extra=MAY_CONFLICT)
def confirm_preview(request: HttpRequest, id: int) -> ImportJob:
    """Import the file of a finished preview, as a new job."""
    if job := import_preview(find_job(id)):
        return ImportJob.of(job)
    raise HttpError(409, NOT_WAITING)


@router.post("/imports/{int:id}/discard", response={204: None}, openapi_extra=MAY_CONFLICT)
def discard(request: HttpRequest, id: int) -> None:
    """Delete the file of a finished preview."""
    if not discard_preview(find_job(id)):
        raise HttpError(409, NOT_WAITING)
