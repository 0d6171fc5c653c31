"""Staff's decisions on who is who. Each shows at once, and holds through imports and builds."""

from collections.abc import Iterator

from django.db.models import F, QuerySet

from scholars.authorship import opt_outs
from scholars.authorship.links import Link, locate, relink
from scholars.identity.facts import name_columns
from scholars.identity.writer import redirect
from scholars.models import Authorship, Decision, Doubt, Pin, Repository, Scholar, StaffMember
from scholars.records.bylines import key_of
from scholars.works.editing import changing_records
from scholars.works.work import works_at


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
        gone, kept = sorted(
            (first, second),
            key=lambda s: (s.pk in listed, not s.opt_out_in_doubt, s.paper_count, -s.pk),
        )
        both = Authorship.objects.filter(scholar__in=[kept, gone])
        decision = decide(f"Merged {gone} into {kept}", {kept: both, gone: both.none()})
        if gone.opt_out_in_doubt and gone.opted_out_with_id:
            # The question about the one who goes is now about the one who stays.
            opt_outs.extend(gone.opted_out_with_id, kept.pk, in_doubt=True)
        redirect(gone.pk, kept.pk, in_doubt=False)
        return decision


def keep_apart(first: Scholar, second: Scholar) -> Decision:
    with changing_records():
        check_distinct(first, second)
        places = {scholar: scholar.authorships.all() for scholar in (first, second)}
        return decide(f"Kept {first} apart from {second}", places)


def split(scholar: Scholar, paper_pks: list[int]) -> Decision:
    """Give some of a person's papers to a new person of the same name."""
    with changing_records():
        # A page opened earlier may name a paper that has since been folded into another.
        works = [work.paper.pk for work in works_at(paper_pks).values()]
        moved = scholar.authorships.filter(paper__in=works)
        kept = scholar.authorships.exclude(paper__in=works)
        if not (moved.exists() and kept.exists()):
            raise Refused("Tick some of the papers, but not all.")
        ours = not StaffMember.objects.exists()
        other = Scholar.objects.create(**name_columns(scholar.name), ours=ours)
        opt_outs.extend(scholar.pk, other.pk, in_doubt=True)
        summary = f"Split {moved.count()} of {scholar}’s papers off to another person"
        return decide(summary, {scholar: kept, other: moved})


def choose_name(scholar: Scholar, name: str) -> None:
    """With none, they go by the staff list or their papers again from the next build."""
    with changing_records():
        shown = name_columns(name) if name else {}
        Scholar.objects.filter(pk=scholar.pk).update(chosen_name=name, **shown)


def about_both(first: int, second: int) -> Decision | None:
    """The latest decision that concerns these two people."""
    pins = Pin.objects.filter(before__in=[first, second])
    latest_first = Decision.objects.filter(pk__in=pins.values("decision")).order_by("-pk")
    return next((one for one in latest_first if {first, second} <= set(one.people)), None)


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
            name_key=key_of(place.paper.people(place.advisor)[place.position]),
            scholar=scholar,
            before_id=place.scholar_id,
        )
        for scholar, own in places.items()
        for place in own.select_related("paper")
    ]
    Pin.objects.bulk_create(pins)
    relink([Link(pin.paper_id, pin.advisor, pin.position, pin.scholar_id) for pin in pins])
    Doubt.objects.filter(first__in=people, second__in=people).delete()
    return decision


def undo(decision: Decision) -> None:
    with changing_records():
        for later in Decision.objects.filter(pk__gt=decision.pk).order_by("-pk"):
            if set(later.people) & set(decision.people):
                raise Refused(f"Undo the later decision first: {later}.")
        moved = list(decision.pins.exclude(scholar=F("before")).select_related("paper"))
        relink(list(links_before(moved)))
        people = Scholar.objects.filter(pk__in=decision.people)
        by_merge = people.filter(opted_out_with__merged_into=F("pk"), opt_out_in_doubt=False)
        opt_outs.bring_back(
            set(by_merge.filter(opted_out_with__in=people).values_list("pk", flat=True))
        )
        people.update(merged_into=None)
        for pin in moved[:1]:
            listed = StaffMember.objects.filter(scholar=pin.scholar_id).exists()
            if not (listed or Authorship.objects.filter(scholar=pin.scholar_id).exists()):
                redirect(pin.scholar_id, pin.before_id, in_doubt=True)
        decision.delete()
        return_addresses(decision.people)
        Repository.invalidate_identities()


def return_addresses(parted: list[int]) -> None:
    """Whoever had been merged into one of these people, perhaps by steps, leads to them again."""
    moves = Pin.objects.exclude(scholar=F("before")).order_by("decision")
    last_move = dict(moves.values_list("before", "scholar"))
    for merged in Scholar.objects.filter(merged_into__in=parted).exclude(pk__in=parted):
        path = [merged.pk]
        while (step := last_move.get(path[-1])) and step not in path and path[-1] not in parted:
            path.append(step)
        if heir := Scholar.objects.filter(pk=path[-1], pk__in=parted, merged_into=None).first():
            merged.merged_into = heir
            merged.save(update_fields=["merged_into"])


def links_before(pins: list[Pin]) -> Iterator[Link]:
    for pin in pins:
        if (position := locate(pin, pin.paper.people(pin.advisor))) is not None:
            work = pin.paper.duplicate_of_id or pin.paper_id
            yield Link(work, pin.advisor, position, pin.before_id)
