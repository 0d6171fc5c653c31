"""Staff's decisions on who is who. Each shows at once, and holds through imports and builds."""

from collections.abc import Iterable

from django.db.models import QuerySet

from scholars.editing import changing_records
from scholars.identity.counts import recount_papers
from scholars.identity.names import family_key
from scholars.identity.register import redirect
from scholars.identity.resolving import locate
from scholars.models import Authorship, Decision, Doubt, Pin, Repository, Scholar, StaffMember


class Refused(Exception):
    """Why a decision cannot be carried out, in a sentence for staff."""


def merge(first: Scholar, second: Scholar) -> Decision:
    with changing_records():
        check_distinct(first, second)
        if first.orcid and second.orcid and first.orcid != second.orcid:
            raise Refused("They have different ORCIDs, so they are two people.")
        papers = first.authorships.filter(advisor=False).values("paper")
        if shared := second.authorships.filter(advisor=False, paper__in=papers).first():
            raise Refused(f"Both are authors of “{shared.paper}”, so they are two people.")
        listed = set(StaffMember.objects.values_list("scholar", flat=True))
        if {first.pk, second.pk} <= listed:
            raise Refused("Both are on the staff list. If they are one person, correct the list.")
        gone, kept = sorted((first, second), key=lambda s: (s.pk in listed, s.paper_count, -s.pk))
        both = Authorship.objects.filter(scholar__in=[kept, gone])
        decision = decide(f"Merged {gone} into {kept}", {kept: both, gone: both.none()})
        redirect(gone.pk, kept.pk)
        return decision


def keep_apart(first: Scholar, second: Scholar) -> Decision:
    with changing_records():
        check_distinct(first, second)
        places = {scholar: scholar.authorships.all() for scholar in (first, second)}
        return decide(f"Kept {first} apart from {second}", places)


def split(scholar: Scholar, paper_pks: list[int]) -> Decision:
    """Give some of a person's papers to a new person of the same name."""
    with changing_records():
        moved = scholar.authorships.filter(paper__in=paper_pks)
        kept = scholar.authorships.exclude(paper__in=paper_pks)
        if not (moved.exists() and kept.exists()):
            raise Refused("Tick some of the papers, but not all.")
        names = {
            name: getattr(scholar, name)
            for name in ("name", "folded_name", "name_key", "opted_out")
        }
        other = Scholar.objects.create(**names, ours=not StaffMember.objects.exists())
        summary = f"Split {moved.count()} of {scholar}’s papers off to another person"
        return decide(summary, {scholar: kept, other: moved})


def check_distinct(first: Scholar, second: Scholar) -> None:
    current = Scholar.objects.filter(pk__in=[first.pk, second.pk], merged_into=None)
    if current.count() < 2:
        raise Refused("Those are already one person, or one has been merged with someone else.")


def decide(summary: str, places: dict[Scholar, QuerySet[Authorship]]) -> Decision:
    people = [scholar.pk for scholar in places]
    decision = Decision.objects.create(summary=summary, people=people)
    pins = [
        Pin(
            decision=decision,
            paper=place.paper,
            advisor=place.advisor,
            position=place.position,
            family_key=family_key(place.paper.people(place.advisor)[place.position]),
            scholar=scholar,
            before_id=place.scholar_id,
        )
        for scholar, own in places.items()
        for place in own.select_related("paper")
    ]
    Pin.objects.bulk_create(pins)
    relink((pin, pin.scholar_id) for pin in pins if pin.scholar_id != pin.before_id)
    recount_papers(people)
    Doubt.objects.filter(first__in=people, second__in=people).delete()
    return decision


def undo(decision: Decision) -> None:
    with changing_records():
        for later in Decision.objects.filter(pk__gt=decision.pk).order_by("-pk"):
            if set(later.people) & set(decision.people):
                raise Refused(f"Undo the later decision first: {later}.")
        moved = [p for p in decision.pins.select_related("paper") if p.scholar_id != p.before_id]
        relink((pin, pin.before_id) for pin in moved)
        Scholar.objects.filter(pk__in=decision.people).update(merged_into=None)
        for pin in moved[:1]:
            listed = StaffMember.objects.filter(scholar=pin.scholar_id).exists()
            if not (listed or Authorship.objects.filter(scholar=pin.scholar_id).exists()):
                redirect(pin.scholar_id, pin.before_id)
        recount_papers(decision.people)
        decision.delete()
        Repository.doubt_everyone()


def relink(moves: Iterable[tuple[Pin, int]]) -> None:
    for pin, scholar in moves:
        if (position := locate(pin, pin.paper.people(pin.advisor))) is not None:
            places = Authorship.objects.filter(paper=pin.paper, advisor=pin.advisor)
            places.filter(position=position).update(scholar=scholar)
