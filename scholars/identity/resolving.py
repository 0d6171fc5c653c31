"""Resolve all of the repository's authors, if anything has changed since the last time."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models.functions import Left

from keywords.runtime.progress import Progress, silent
from scholars.authorship.links import locate
from scholars.identity.algorithms.mentions import STAFF_LIST, Mention, Setting, setting_of
from scholars.identity.writer import IdentityWriter, Place, stored_links
from scholars.models import Decision, Paper, Pin, Repository, StaffMember
from scholars.models.papers import is_ours, lead_of
from scholars.records.bylines import ids_of
from scholars.records.spelling import spelling_of

STAFF_SOURCE = "\0staff"  # no source can be called this


def resolve_authors(progress: Progress = silent, *, newcomers_only: bool = False) -> None:
    """The caller holds the "records" lock."""
    state = Repository.get()
    if state.resolved_revision == state.revision:
        return
    progress("Telling people apart")
    # Imported late, so that commands which resolve nothing need no SciPy.
    from scholars.identity.algorithms.clustering import resolve

    links = stored_links()
    known = links if newcomers_only and state.resolved_revision else {}
    settings: list[Setting] = []
    places = []
    mentions = []
    for place, mention in chain(staff_mentions(), paper_mentions(settings)):
        if place in known:
            mention = mention._replace(known_as=known[place].scholar)
        places.append(place)
        mentions.append(mention)
    writer = IdentityWriter(places, mentions, resolve(mentions, settings), links)
    writer.save(keep_doubts=bool(known))
    Repository.objects.update(resolved_revision=state.revision)


def mention_of(
    person: dict[str, Any], paper: int, advisor: bool, source: str, pin: int, counts: bool = True
) -> Mention:
    given, family = person.get("given", ""), person.get("family", "")
    ids = ids_of(person, source)
    source, own_id = ids[0] if ids else (source, "")
    return Mention(
        paper,
        advisor,
        spelling_of(given, family or own_id or person.get("orcid", "")),
        given=given,
        family=family,
        source=source,
        id=own_id,
        other_ids=tuple(ids[1:]),
        orcid=person.get("orcid", ""),
        affiliation=person.get("affiliation", ""),
        organisation=person.get("organisation", False),
        pin=pin,
        counts=counts,
    )


def staff_mentions() -> Iterator[tuple[Place, Mention]]:
    decided = {pk for people in Decision.objects.values_list("people", flat=True) for pk in people}
    for member in StaffMember.objects.order_by("pk").values():
        person = {**member, "id": str(member["id"]), "affiliation": member["department"]}
        pin = member["scholar_id"] if member["scholar_id"] in decided else 0
        mention = mention_of(person, STAFF_LIST, False, STAFF_SOURCE, pin)
        yield Place(STAFF_LIST, False, member["id"]), mention


def paper_mentions(settings: list[Setting]) -> Iterator[tuple[Place, Mention]]:
    """Also adds each paper's setting to the list."""
    pins: dict[tuple[int, bool], list[Pin]] = {}
    for pin in Pin.objects.annotate(work=lead_of("paper")).order_by("pk"):
        pins.setdefault((pin.work, pin.advisor), []).append(pin)
    papers = Paper.objects.recorded().works().annotate(counts=is_ours()).order_by("pk")
    rows = papers.annotate(opening=Left("abstract", 500)).values_list(
        "pk", "source", "counts", "authors", "advisors", "title", "opening", "keywords", "venue",
        "year", named=True,
    )  # fmt: skip
    for row, paper in enumerate(rows.iterator()):
        if paper.counts:
            setting = setting_of(
                paper.title, paper.opening, paper.keywords, paper.venue, paper.year
            )
        else:
            setting = Setting(text="", venue="", year=None)
        settings.append(setting)
        for advisor, people in ((False, paper.authors), (True, paper.advisors)):
            own_pins = pins.get((paper.pk, advisor), ())
            pinned = {locate(pin, people): pin.scholar_id for pin in own_pins}
            for position, person in enumerate(people):
                pinned_to = pinned.get(position, 0)
                mention = mention_of(person, row, advisor, paper.source, pinned_to, paper.counts)
                yield Place(paper.pk, advisor, position), mention
