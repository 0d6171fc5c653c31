"""The papers most like a given one."""

from recommender.feeds.algorithms.related_papers import related_papers
from recommender.published.current import OpenBuild
from scholars.models import Paper

RELATED = 6


def related_to(served: OpenBuild, pk: int, count: int = RELATED) -> list[Paper]:
    """The papers most like this one, of those still shown. Empty if it came after the build."""
    papers = served.build.corpus.papers
    row = papers.find(pk)
    if row is None:
        return []
    closest = papers.keys(related_papers(served.build, row, count))
    return Paper.objects.recommendable().in_order(closest)
