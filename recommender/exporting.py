"""Papers and people as plain data, with what the build has found about them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from keywords.batches import batched
from keywords.topics.placing import NO_TOPIC
from recommender.current import Site
from recommender.keyphrases import keyphrases_of
from scholars.filing.subjects import suggested_subjects
from scholars.models import Authorship, Paper, Scholar
from scholars.public_ids import paper_ids, scholar_ids
from scholars.reuse.findings import shares_by_paper


def exported_papers(site: Site | None) -> Iterator[dict[str, Any]]:
    """Every stored record, hidden ones too, so that an export imported again loses nothing."""
    public_ids, scholars, suggested = paper_ids(), scholar_ids(), suggested_subjects()
    reuses = shares_by_paper()
    for pks in batched(sorted(public_ids), 2000):
        bylines = defaultdict(list)
        authorships = Authorship.objects.filter(paper__in=pks, advisor=False).order_by(
            "paper", "position"
        )
        for paper_pk, scholar_pk in authorships.values_list("paper", "scholar"):
            bylines[paper_pk].append(scholars.get(scholar_pk))
        for paper in Paper.objects.filter(pk__in=pks).select_related("duplicate_of").order_by("pk"):
            lead = paper.duplicate_of or paper
            is_shown = paper.is_admitted and lead.is_admitted
            authors = zip(paper.authors, bylines[paper.pk], strict=True)
            yield {
                "id": public_ids[paper.pk],
                "source": paper.source,
                **paper.as_shown(),
                "status": paper.status if is_shown else Paper.Status.HIDDEN.value,
                **({"screening": paper.screening} if paper.screening else {}),
                "outside": paper.outside,
                "authors": [{**author, "scholar": scholar} for author, scholar in authors],
                **findings(site, paper),
                "duplicate_of": public_ids.get(paper.duplicate_of_id or 0),
                "suggested_subjects": []
                if paper.subjects
                else lead.subjects or suggested.get(lead.pk, []),
                "reuses": [
                    {"id": public_ids[pk], "share": share} for pk, share in reuses.get(paper.pk, [])
                ],
            }


def findings(site: Site | None, paper: Paper) -> dict[str, Any]:
    row = site.build.corpus.papers.find(paper.duplicate_of_id or paper.pk) if site else None
    if site is None or row is None:
        return {"topic": None, "keyphrases": []}
    topic = site.build.shown.topics.of_paper[row]
    return {
        "topic": None if topic == NO_TOPIC else site.topic_ids[topic],
        "keyphrases": keyphrases_of(site, paper.duplicate_of or paper),
    }


def exported_scholars(site: Site | None) -> Iterator[dict[str, Any]]:
    public_ids = scholar_ids()
    for scholar in Scholar.objects.researchers().order_by("pk").iterator():
        person = {"id": public_ids[scholar.pk], "name": scholar.name, "topics": []}
        row = site.build.corpus.people.find(scholar.pk) if site else None
        if site and row is not None:
            topics = [site.topic_ids[topic] for topic in site.build.shown.of_person(row)]
            person |= {"topics": topics, **site.build.centralities.of_person(row)}
        yield person
