"""Whom a list of people shows: with a staff list, our own researchers unless asked otherwise."""

from dataclasses import dataclass

from django.http import HttpRequest

from scholars.models import Scholar, StaffMember
from scholars.models.people import ScholarQuerySet

EVERYONE = "*"


@dataclass(frozen=True)
class Audience:
    has_staff_list: bool
    departments: list[str]
    chosen: str  # a department, EVERYONE, or nothing for the whole staff

    @classmethod
    def of(cls, request: HttpRequest) -> "Audience":
        listed = list(
            StaffMember.objects.order_by("department")
            .values_list("department", flat=True)
            .distinct()
        )
        departments = list(filter(None, listed))
        chosen = request.GET.get("among", "")
        return cls(bool(listed), departments, chosen if chosen in (EVERYONE, *departments) else "")

    def people(self) -> ScholarQuerySet:
        researchers = Scholar.objects.researchers()
        if self.chosen == EVERYONE or not self.has_staff_list:
            return researchers
        if self.chosen:
            return researchers.filter(department=self.chosen)
        return researchers.filter(ours=True)
