"""Mark what has to be linked or settled again."""

from collections.abc import Collection

from django.db.models import Q

from scholars.database.bulk import among
from scholars.models import AwaitedKey, Citation, Paper, PaperKey, Referent, ReferentKey


def unsettle_around(rows: Collection[int]) -> None:
    """The referents that these paper rows are, may be, or cite."""
    keys = PaperKey.objects.filter(among("paper", rows)).values("key")
    for affected in (
        among("paper", rows),
        Q(pk__in=ReferentKey.objects.filter(key__in=keys).values("referent")),
        Q(pk__in=Citation.objects.filter(among("citing", rows)).values("referent")),
        Q(pk__in=Paper.objects.filter(among("pk", rows)).values("referent")),
    ):
        Referent.objects.filter(affected).update(settled=False)


def unlink_citers(referents: Collection[int]) -> None:
    """Their references may now mean something else, or be all that describes the work."""
    citers = Citation.objects.filter(among("referent", referents)).values("citing")
    Paper.objects.recorded().filter(pk__in=citers).update(linked=False)


def note_new_keys(keys: Collection[int]) -> None:
    if AwaitedKey.objects.exists():
        waiting = AwaitedKey.objects.filter(among("key", keys)).values("citing")
        Paper.objects.filter(pk__in=waiting).update(linked=False)
