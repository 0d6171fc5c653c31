"""Check what is new or changed since the last time: duplicates, screening and shared text."""

from keywords.runtime.batches import batched
from keywords.runtime.gc_pause import gc_paused
from keywords.runtime.progress import Progress, silent
from scholars.models import Paper
from scholars.works.updating import check_duplicates


@gc_paused()
def check_records(progress: Progress = silent) -> None:
    """The caller holds the "records" lock. If this is cut short, it is all done again."""
    # Commands that check nothing need no SciPy.
    from scholars.classification.holding import screen_waiting_records
    from scholars.reuse.checking import check_reuse

    check_duplicates(progress)
    screen_waiting_records(progress)
    changed = list(Paper.objects.filter(checked=False).order_by("pk").values_list("pk", flat=True))
    check_reuse(changed, progress)
    for pks in batched(changed):
        Paper.objects.filter(pk__in=pks).update(checked=True)
