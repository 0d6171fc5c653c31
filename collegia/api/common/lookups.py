"""From a route's parameters to what they name, or to the error that says why not."""

from typing import Annotated

from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest
from ninja import Field
from ninja.errors import HttpError
from pydantic import AfterValidator

from collegia.api.common.paging import Paging
from collegia.presenters.audience import EVERYONE, Audience
from collegia.presenters.branches import Branch
from recommender.published.current import OpenBuild, current_build
from scholars.lookup.papers import works_of
from scholars.models import Paper, Scholar
from scholars.records import clean_text

# After any limit of length. It takes out null characters too, which PostgreSQL would refuse.
Cleaned = AfterValidator(clean_text)
Year = Annotated[int, Field(ge=1, le=9999)]


class Among(Paging):
    among: str = Field(
        "", description=f"With a staff list: a department, or “{EVERYONE}” for co-authors too."
    )

    def audience(self, request: HttpRequest) -> Audience:
        audience = Audience.of(request)
        if audience.chosen != self.among:
            raise HttpError(422, "among: The staff list has no such department.")
        return audience


def required_build() -> OpenBuild:
    if served := current_build():
        return served
    raise HttpError(503, "This route needs a build, and there is none yet. Try again soon.")


def find_paper(pk: int) -> Paper:
    if paper := works_of(Paper.objects.filter(pk=pk)).first():
        return paper
    raise Http404(f"There is no paper {pk}.")


def find_person(pk: int) -> Scholar:
    current = Scholar.objects.filter(pk=pk).values(current=Coalesce("merged_into", "pk"))
    if scholar := Scholar.objects.researchers().filter(pk__in=current).first():
        return scholar
    raise Http404(f"There is no person {pk}.")


def find_branch(pk: int) -> Branch:
    if branch := Branch.find(required_build(), pk):
        return branch
    raise Http404(f"There is no topic or field {pk}.")
