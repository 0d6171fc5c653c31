"""Step 1 of a build: bring the database up to date, and decide how much to compute."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Q

from keywords.numerics.matrices import Array
from keywords.runtime.batches import batched
from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from recommender.artefact.contents import Build
from recommender.building.algorithms.incremental import is_small_change
from recommender.published.current import current_build, input_fingerprint, recipe
from scholars.citations.linking import link_citations
from scholars.classification.holding import screen_waiting_records
from scholars.identity.resolving import resolve_authors
from scholars.models import Paper, Repository
from scholars.reuse.checking import check_reuse
from scholars.works.updating import check_duplicates


@dataclass(frozen=True)
class Plan:
    fingerprint: str  # of the records that the build is made from
    to_update: Build | None  # None for a whole build
    extent: Array  # of the repository at the last whole build, which may be this one


def prepare(progress: Progress, *, force: bool) -> Plan:
    """The caller holds the "records" lock."""
    if force:
        Repository.invalidate_identities()
    fingerprint = input_fingerprint()
    check_records(progress)
    link_citations(progress)
    extent = read_extent()
    to_update = None if force else build_to_update(extent)
    resolve_authors(progress, newcomers_only=to_update is not None)
    return Plan(fingerprint, to_update, to_update.extent if to_update else extent)


@gc_paused()
def check_records(progress: Progress = silent) -> None:
    """Check what is new or changed: duplicates, screening and shared text.

    The caller holds the "records" lock. If this is cut short, it is all done again.
    """
    check_duplicates(progress)
    screen_waiting_records(progress)
    changed = list(Paper.objects.filter(checked=False).order_by("pk").values_list("pk", flat=True))
    check_reuse(changed, progress)
    for pks in batched(changed):
        Paper.objects.filter(pk__in=pks).update(checked=True)


def read_extent() -> Array:
    """Counts that show whether the repository has changed much, in size or in kind."""
    counts = (
        Paper.objects.recorded()
        .visible()
        .aggregate(
            papers=Count("pk"),
            with_abstract=Count("pk", filter=~Q(abstract="")),
            with_references=Count("pk", filter=~Q(references=[])),
            with_authors=Count("pk", filter=~Q(authors=[])),
            from_outside=Count("pk", filter=Q(outside=True)),
        )
    )
    counts["from_outside"] += Paper.objects.derived().count()
    return np.array(list(counts.values()))


def build_to_update(extent: Array) -> Build | None:
    """The one being served, if it was made in the same way from nearly the same records."""
    served = current_build()
    if served is None or not served.fingerprint.startswith(recipe()):
        return None
    return served.as_built if is_small_change(served.build.extent, extent) else None
