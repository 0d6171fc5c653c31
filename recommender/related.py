from recommender.current import Site
from recommender.ranking.lists import related_papers
from scholars.models import Paper

RELATED = 6


def related_to(site: Site, pk: int, count: int = RELATED) -> list[Paper]:
    """The papers most like this one, of those still shown. Empty if it came after the build."""
    papers = site.build.corpus.papers
    if (row := papers.find(pk)) is None:
        return []
    closest = papers.keys(related_papers(site.build, row, count))
    return Paper.objects.recommendable().in_order(closest)
