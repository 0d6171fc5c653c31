from scholars.models.filing import Suggestion, Suspicion
from scholars.models.handles import Handle
from scholars.models.harvests import Source
from scholars.models.imports import Change, Import
from scholars.models.jobs import Job
from scholars.models.papers import Paper, Repository
from scholars.models.people import Authorship, Decision, Doubt, Pin, Scholar, ScholarId, StaffMember

__all__ = [
    "Authorship",
    "Change",
    "Decision",
    "Doubt",
    "Handle",
    "Import",
    "Job",
    "Paper",
    "Pin",
    "Repository",
    "Scholar",
    "ScholarId",
    "Source",
    "StaffMember",
    "Suggestion",
    "Suspicion",
]
