"""A request for every page and API route, and signed-in visitors to make them.

A test holds that no route that answers GET is missing here.
"""

import json
import random
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

FEEDS = "/feed/ /feed/new/ /feed/co-authors/ /feed/communities/ /feed/people/ /atom/{atom}/"
PAGES = """
    / /?q={letters} /health/ /researchers/{person}/ /papers/{paper}/ /topics/ /topics/{topic}/
    /search/?q={words} /search/?q={title} /search/?q=%22{words}%22 /search/?q={name} /experts/
    /network/ /network/table/ /network/scene.json /network/scene.json?around={person}
    /network/scene.json?topic={topic} /network/detail.json?left=-20&top=-20&right=20&bottom=20
    /network/find.json?q={letters} /network/person.json?person={person}
    /network/chain.json?person={person}&to={other} /network/export/csv?around={person}
    /feed/interests/{interest}/ /feed/saved/ /feed/hidden/ /feed/known/ /feed/saved.bib
    /feed/interests/ /feed/interests/?q={words}
    /feed/settings/ /feed/settings/data/ /unsubscribe/{unsubscribe}/ /embed/related.json?id={doi}
    /accounts/email/
"""
STAFF_PAGES = """
    /staff/ /staff/status/ /staff/papers/ /staff/papers/?q={words} /staff/papers/{paper}/
    /staff/people/ /staff/people/{person}/ /staff/list/ /staff/accounts/ /staff/desk/
    /staff/desk/check-text/ /staff/topics/ /staff/topics/{topic}/ /staff/evidence/ /staff/sources/
    /staff/sources/status/ /staff/sources/{source}/ /staff/papers/?show=unconfirmed
    /staff/papers/?show=twice /staff/papers/?show=upgrade /staff/openalex/ /staff/openalex/status/
"""
API = """
    docs openapi.json papers papers/lookup?id={doi} papers/{paper} papers/{paper}/related people
    people/search?q={letters} people/{person} people/{person}/papers people/{other}/recommendations
    fields topics topics/{topic} topics/{topic}/papers topics/{topic}/people search?q={words}
    network/people network/people/{person} network/people/{person}/chain/{other}
    network/topics/{topic} me/feed me/feed?by=strangers me/news me/feedback imports imports/{job}
"""


class Stop(NamedTuple):
    address: str
    method: str = "GET"
    fields: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.address if self.method == "GET" else f"{self.method} {self.address}"


SAVE = Stop("/feed/papers/{paper}/", "POST", (("verdict", "saved"),))


def stops() -> list[Stop]:
    from collegia.pages.desk.views import REVIEW_LISTS

    text = (("text", "{abstract}"),)
    return [
        *map(Stop, f"{FEEDS} {PAGES} {STAFF_PAGES}".split()),
        *(Stop(f"/staff/desk/{review_list}/") for review_list in REVIEW_LISTS),
        SAVE,
        Stop("/experts/", "POST", (*text, ("years", "3"))),
        Stop("/staff/desk/check-text/", "POST", text),
        Stop("/api/v1/experts", "POST", text),
        Stop("/api/v1/me/feedback/{paper}", "PUT", (("verdict", "hidden"),)),
        Stop("/api/v1/me/feedback/{paper}", "DELETE"),
        *(Stop(f"/api/v1/{route}") for route in API.split()),
    ]


class Request(NamedTuple):
    method: str
    address: str
    body: bytes
    headers: dict[str, str]


@dataclass
class Visitor:
    headers: dict[str, str]
    values: dict[str, Any]

    def request(self, stop: Stop, **values: Any) -> Request:
        values = self.values | values
        address = stop.address.format(**{k: quote(str(v), safe=":") for k, v in values.items()})
        fields = {name: value.format(**values) for name, value in stop.fields}
        if address.startswith("/api/"):
            body = json.dumps(fields)
            kind = "application/json"
        else:
            body = urlencode(fields)
            kind = "application/x-www-form-urlencoded"
        content = body.encode() if fields else b""
        return Request(stop.method, address, content, self.headers | {"Content-Type": kind})


def errands(count: int, seed: int = 0) -> list[dict[str, Any]]:
    """Papers, people, topics and words of the site, drawn evenly."""
    from recommender.published.current import current_build
    from scholars.models import Paper, Scholar

    chance = random.Random(seed)
    served = current_build()
    corpus = served.build.corpus
    papers, people = (chance.choices(rows.pks, k=count) for rows in (corpus.papers, corpus.people))
    papers_by_pk = Paper.objects.in_bulk(papers)
    people_by_pk = Scholar.objects.in_bulk(people)
    some_doi = (
        Paper.objects.visible().filter(doi__startswith="10.").values_list("doi", flat=True).first()
    )
    return [
        {
            "paper": paper.pk,
            "title": paper.title[:400],
            "words": " ".join(paper.title.split()[-2:])[:400],
            "abstract": f"{paper.title}. {paper.abstract}",
            "doi": paper.doi if paper.doi_link else some_doi,
            "person": person.pk,
            "other": chance.choice(corpus.people.pks),
            "name": person.name,
            "letters": person.name[: chance.randint(1, 8)],
            "topic": chance.choice(served.topic_ids),
        }
        for paper, person in zip(
            map(papers_by_pk.get, papers), map(people_by_pk.get, people), strict=True
        )
    ]


def visitors(count: int, marked: int = 40, scholars: list[int] | None = None) -> list[Visitor]:
    """Each is staff, has a researcher's profile, and has saved or hidden some papers."""
    from django.contrib.auth.models import User
    from django.test import Client
    from django.utils import timezone

    from collegia.models import ApiToken
    from recommender.models import Feedback, Reader
    from recommender.personal.digests import UNSUBSCRIBE
    from recommender.personal.own_papers import link_profile
    from recommender.published.current import current_build
    from scholars.models import Job, Scholar, Source

    papers = current_build().build.corpus.papers
    last_week = timezone.now() - timedelta(weeks=1)
    made = []
    first = User.objects.count()
    source = Source.objects.get_or_create(address="https://example.org/oai", paused=True)[0]
    job = Job.objects.create(kind=Job.Kind.IMPORT, state=Job.State.DONE)
    for number, values in enumerate(errands(count, seed=first), first):
        user = User.objects.create_user(f"visitor-{number}", f"{number}@example.org", is_staff=True)
        if scholars:
            values["person"] = scholars[number - first]
        Reader.objects.filter(user=user).update(
            feed_token=f"t{number}", visited=last_week, build_seen=last_week
        )
        reader = link_profile(user.pk, Scholar.objects.get(pk=values["person"]))
        chosen = papers.keys(random.Random(number).sample(range(len(papers)), marked))
        Feedback.objects.bulk_create(
            Feedback(reader=reader, paper_id=paper, kind=("saved", "hidden")[place % 2])
            for place, paper in enumerate(chosen)
        )
        interest = reader.interests.create(name="Chosen")
        interest.papers.add(chosen[0])
        client = Client()
        client.force_login(user)
        headers = {
            "Cookie": f"sessionid={client.session.session_key}; csrftoken={'x' * 32}",
            "X-CSRFToken": "x" * 32,
            "Authorization": f"Bearer {ApiToken.objects.issue(user, 'Tour')}",
        }
        own = {
            "atom": reader.feed_token,
            "unsubscribe": UNSUBSCRIBE.sign(str(reader.pk)),
            "interest": interest.pk,
        }
        made.append(Visitor(headers, values | own | {"source": source.pk, "job": job.pk}))
    return made
