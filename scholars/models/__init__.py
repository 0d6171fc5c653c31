from scholars.models.citations import AwaitedKey, Citation, PaperKey, Referent, ReferentKey
from scholars.models.duplicates import MatchKey, Pair
from scholars.models.filing import Suggestion, Suspicion
from scholars.models.handles import Handle
from scholars.models.harvests import Source
from scholars.models.identity import Decision, Doubt, Pin
from scholars.models.imports import Change, Import
from scholars.models.jobs import Job
from scholars.models.papers import Paper
from scholars.models.people import (
    Authorship,
    OptedOutName,
    Scholar,
    ScholarId,
    StaffMember,
)
from scholars.models.records import SourceRecord
from scholars.models.repository import Repository
from scholars.models.reuse import Reuse, ReuseIndex
from scholars.models.world import Enrichment

__all__ = [
    "Authorship",
    "AwaitedKey",
    "Change",
    "Citation",
    "Decision",
    "Doubt",
    "Enrichment",
    "Handle",
    "Import",
    "Job",
    "MatchKey",
    "OptedOutName",
    "Pair",
    "Paper",
    "PaperKey",
    "Pin",
    "Referent",
    "ReferentKey",
    "Repository",
    "Reuse",
    "ReuseIndex",
    "Scholar",
    "ScholarId",
    "Source",
    "SourceRecord",
    "StaffMember",
    "Suggestion",
    "Suspicion",
]
