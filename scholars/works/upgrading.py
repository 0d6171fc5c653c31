"""Finish an upgrade that changes the rules for works.

A migration may not use today's models, so it moves the data and sets `Repository.works_outdated`.
This applies the rules, before any page is served.
"""

from django.db import transaction
from django.db.models import Q

from keywords.runtime.batches import batched
from scholars.authorship import opt_outs
from scholars.models import Paper, Repository, SourceRecord
from scholars.models.papers import PaperQuerySet
from scholars.works.updating import check_duplicates, update_works


def withdrawn_by_upgrade() -> PaperQuerySet:
    return Paper.objects.works().exclude(hidden_because="").filter(withdrawn_by_upgrade=True)


@transaction.atomic
def finish_upgrade() -> str:
    """The caller holds the "records" lock. Gives a sentence for the admin, if anything has left
    the site."""
    if not Repository.get().works_outdated:
        return ""
    were_visible = set(Paper.objects.recorded().visible().values_list("pk", flat=True))
    check_duplicates()
    flagged = SourceRecord.objects.filter(
        ~Q(withdrawn="") | Q(retracted=True) | Q(unconfirmed=True)
    )
    unusual = ~Q(status=Paper.Status.PUBLIC) | ~Q(edits={}) | Q(pk__in=flagged.values("paper"))
    update_works(list(Paper.objects.filter(unusual).values_list("pk", flat=True)))

    off_the_site = Paper.objects.exclude(hidden_because="").values_list("pk", "duplicate_of")
    gone = {lead or pk for pk, lead in off_the_site if pk in were_visible}
    for pks in batched(gone):
        Paper.objects.filter(pk__in=pks).exclude(hidden_because="").update(
            withdrawn_by_upgrade=True
        )
    Repository.objects.update(works_outdated=False)
    Repository.note_change()
    Repository.invalidate_identities()

    papers, people = withdrawn_by_upgrade().count(), opt_outs.in_doubt().count()
    if not (papers or people):
        return ""
    return (
        f"The upgrade took {papers:,} papers and {people:,} people off the site, as they had been "
        "withdrawn or had opted out. They are listed under Staff → Papers and Staff → Who is who."
    )
