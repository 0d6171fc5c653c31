"""Who has newly cited a reader's papers."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

import numpy as np

from keywords.numerics.matrices import entries
from recommender.personal.own_feed import OwnFeed
from recommender.published.arrivals import arrival_times, is_recent
from scholars.citations.links import citations_of
from scholars.models import Paper


class Citing(NamedTuple):
    """A paper that cites some of the reader's."""

    pk: int
    cited: list[int]
    seen: datetime


class NewCitation(NamedTuple):
    paper: Paper
    cited: list[Paper]
    seen: datetime


def newly_citing(own_feed: OwnFeed, since: datetime) -> list[Citing]:
    """The latest first, up to the build being served.

    Only a paper that came as news and is still recent counts. The citations of any other are merely
    found late, when an old repository is first linked or its references are filled in.
    """
    if since >= own_feed.served.published:
        return []
    corpus = own_feed.build.corpus
    citations = citations_of(own_feed.roles.keys() & corpus.papers.keys(own_feed.written))
    rows = np.array(
        own_feed.rows_of({each.citing for each in citations} - own_works(own_feed)), int
    )
    arrived = arrival_times(corpus.papers.keys(rows[is_recent(corpus)[rows]]))
    cited: dict[int, list[int]] = defaultdict(list)
    seen: dict[int, datetime] = {}
    for citation in citations:
        if citation.citing in arrived:
            when = max(citation.first_seen, arrived[citation.citing])
            if since < when <= own_feed.served.published:
                cited[citation.citing].append(citation.cited)
                seen[citation.citing] = max(when, seen.get(citation.citing, when))
    found = [Citing(pk, sorted(cited[pk]), when) for pk, when in seen.items()]
    return sorted(found, key=lambda citing: (citing.seen, citing.pk), reverse=True)


def own_works(own_feed: OwnFeed) -> set[int]:
    """All that bear the reader's name, here or elsewhere."""
    corpus, rows = own_feed.build.corpus, own_feed.written
    if own_feed.person is not None:
        rows = rows + entries(corpus.written_outside, own_feed.person)[0].tolist()
    return set(corpus.papers.keys(rows))


def described(found: list[Citing]) -> list[NewCitation]:
    pks = [pk for citing in found for pk in (citing.pk, *citing.cited)]
    papers = {paper.pk: paper for paper in Paper.objects.visible().in_order(pks)}
    citations = []
    for citing in found:
        cited = [papers[pk] for pk in citing.cited if pk in papers]
        if cited and citing.pk in papers:
            citations.append(NewCitation(papers[citing.pk], cited, citing.seen))
    return citations
