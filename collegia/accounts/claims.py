"""A profile becomes someone's by their ORCID sign-in or by staff's word, never by name alone."""

from django.contrib.auth.models import User
from django.db import transaction

from collegia.models import Claim
from recommender.models import Reader
from recommender.personal.own_papers import link_profile
from scholars.models import Scholar


@transaction.atomic
def give_profile(user: User, scholar: Scholar) -> bool:
    """False if it is someone else's."""
    scholar = Scholar.objects.select_for_update().get(pk=scholar.current().pk)
    if any(owner.user_id != user.pk for owner in Reader.objects.owners_of(scholar)):
        return False
    link_profile(user.pk, scholar)
    Claim.objects.filter(user=user).delete()
    return True


@transaction.atomic
def ask_for_profile(reader: Reader, scholar: Scholar) -> None:
    """A claim never changes: one to another profile is a new row, which staff have yet to see."""
    reader.lock()
    Claim.objects.filter(user=reader.user).exclude(scholar=scholar).delete()
    Claim.objects.get_or_create(user=reader.user, scholar=scholar)


def claim_by_orcid(user: User) -> None:
    if Reader.objects.filter(user=user).exclude(scholar=None).exists():
        return
    orcids = user.socialaccount_set.filter(provider="orcid").values("uid")  # type: ignore[attr-defined]
    matching = Scholar.objects.filter(orcid__in=orcids, merged_into=None).order_by("-paper_count")
    if scholar := matching.first():
        give_profile(user, scholar)
