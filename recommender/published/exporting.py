"""Papers and people as plain data, with what the build has found about them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from keywords.runtime.batches import batched
from keywords.topics.placing import NO_TOPIC
from recommender.published.current import OpenBuild
from recommender.published.keyphrases import keyphrases_of
from scholars.authorship.links import links_on
from scholars.classification.subjects import suggested_subjects
from scholars.importing.exports import exported_fields, exported_standing, leads
from scholars.lookup.public_ids import paper_ids, record_ids, scholar_ids
from scholars.models import Paper, Scholar, SourceRecord
from scholars.records.bylines import align
from scholars.records.fields import Fields
from scholars.reuse.findings import shares_by_paper


def exported_papers(served: OpenBuild | None) -> Iterator[dict[str, Any]]:
    """The stored records, hidden ones too. The one that leads a work has the work's fields."""
    ids = record_ids()
    work_ids = paper_ids(list(Paper.objects.recorded().values_list("pk", flat=True)))
    scholars = scholar_ids()
    suggested = suggested_subjects()
    reuses = shares_by_paper()
    for pks in batched(sorted(ids), 2000):
        records = list(SourceRecord.objects.filter(pk__in=pks).order_by("pk"))
        papers = Paper.objects.in_bulk({record.paper_id for record in records})
        people: dict[int, dict[int, str | None]] = defaultdict(dict)
        for link in links_on(papers):
            if not link.advisor:
                people[link.paper][link.position] = scholars.get(link.scholar)
        for record in records:
            paper = papers[record.paper_id]
            if record.left_out and paper.is_visible:
                continue  # imported as hidden, it would withdraw the work
            is_lead = leads(record, paper)
            fields = exported_fields(record, paper)
            shares = reuses.get(paper.pk, []) if is_lead else []
            subjects: list[str] = []
            if "subjects" not in fields:
                subjects = paper.subjects or suggested.get(paper.pk, [])
            yield {
                "id": ids[record.pk],
                "source": record.source,
                **fields,
                **exported_standing(record, paper),
                "authors": byline(fields.get("authors", []), paper, people[paper.pk]),
                **findings(served, paper),
                "duplicate_of": None if is_lead else work_ids[paper.pk],
                "suggested_subjects": subjects,
                "reuses": [{"id": work_ids[pk], "share": share} for pk, share in shares],
            }


def byline(authors: list[Fields], paper: Paper, people: dict[int, str | None]) -> list[Fields]:
    """`people` has the id of whoever stands at each place of the work's own byline."""
    scholars = {own: people.get(place) for own, place in align(authors, paper.authors).items()}
    return [author | {"scholar": scholars.get(place)} for place, author in enumerate(authors)]


def findings(served: OpenBuild | None, paper: Paper) -> dict[str, Any]:
    row = served.build.corpus.papers.find(paper.pk) if served else None
    if served is None or row is None:
        return {"topic": None, "keyphrases": []}
    topic = served.build.shown.topics.of_paper[row]
    return {
        "topic": None if topic == NO_TOPIC else served.topic_ids[topic],
        "keyphrases": keyphrases_of(served, paper.duplicate_of or paper),
    }


def exported_scholars(served: OpenBuild | None) -> Iterator[dict[str, Any]]:
    public_ids = scholar_ids()
    for scholar in Scholar.objects.researchers().order_by("pk").iterator():
        person = {"id": public_ids[scholar.pk], "name": scholar.name, "topics": []}
        row = served.build.corpus.people.find(scholar.pk) if served else None
        if served and row is not None:
            topics = [served.topic_ids[topic] for topic in served.build.shown.of_person(row)]
            person |= {"topics": topics, **served.build.centralities.of_person(row)}
        yield person
