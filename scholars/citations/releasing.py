"""Let go of recorded papers that are about to be deleted, as when an import is undone."""

from django.apps import apps
from django.db.models import ForeignKey

from scholars.citations.derived_papers import add_papers, kept_among
from scholars.citations.outdating import unsettle_around
from scholars.citations.settling import start_afresh
from scholars.database.bulk import among
from scholars.models import Paper, Referent
from scholars.records.fields import Fields


def release(works: list[int]) -> None:
    """The next linking brings back the outside works that these were."""
    rows = Paper.objects.recorded().filter(among("pk", works) | among("duplicate_of", works))
    leads = {pk: lead or pk for pk, lead in rows.values_list("pk", "duplicate_of")}
    unsettle_around(leads)
    cited = Referent.objects.filter(among("paper", leads))
    start_afresh(list(cited.values_list("pk", flat=True)))

    # Of a work's referents, one with a title is the likeliest to be shown.
    by_title = cited.order_by("title").values_list("paper", "pk")
    referents = {leads[row]: referent for row, referent in by_title}
    kept = sorted(kept_among([row for row, work in leads.items() if work in referents]))
    # References will fill them in.
    blanks: list[tuple[int, Fields]] = [(referents[leads[row]], {}) for row in kept]
    heirs = add_papers(blanks, hidden_because=Paper.HiddenBecause.UNCITED.value)
    for row, heir in zip(kept, heirs, strict=True):
        hand_over(row, heir)


def hand_over(row: int, heir: int) -> None:
    """All that the other apps hold about a paper, which is what readers did with it."""
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.concrete_fields:
            is_link = isinstance(field, ForeignKey) and field.related_model is Paper
            if is_link and model._meta.app_label != Paper._meta.app_label:
                model._base_manager.filter(**{field.name: row}).update(**{field.name: heir})
