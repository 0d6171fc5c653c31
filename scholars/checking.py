"""Check the records that are new or changed since the last time: screening, duplicates, reuse."""

from keywords.batches import batched
from keywords.collecting import not_collecting
from keywords.progress import Progress, silent
from scholars.models import Paper


@not_collecting()
def check_records(progress: Progress = silent) -> None:
    """The caller holds the "records" lock. If this is cut short, it is all done again."""
    # Commands that check nothing need no SciPy.
    from scholars.duplicates.checking import check_duplicates
    from scholars.filing.holding import screen_waiting_records
    from scholars.reuse.checking import check_reuse

    screen_waiting_records(progress)
    changed = list(Paper.objects.filter(checked=False).order_by("pk").values_list("pk", flat=True))
    check_duplicates(changed, progress)
    check_reuse(changed, progress)
    for pks in batched(changed):
        Paper.objects.filter(pk__in=pks).update(checked=True)
