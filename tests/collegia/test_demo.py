"""The demo shows outside works and news to a visitor who has only just come."""

from collegia.management.sample import load_sample
from recommender.building.steps import build_site
from recommender.published.current import needs_build
from scholars.models import Paper


def test_the_demos_reader_has_outside_works_and_news(db, client, settings):
    settings.DEMO = True
    load_sample()
    build_site()
    load_sample()  # as at a second start
    assert not needs_build()
    assert Paper.objects.ours().count() == 240
    assert not Paper.objects.filter(outside=True).exclude(doi__startswith="10.5555/invented.")

    front = client.post("/accounts/demo/", follow=True).context
    assert any(paper.outside for paper, _ in front["feed"][:5])
    assert front["co_authors"] and front["has_new_papers"]
    news = client.get("/feed/new/").context
    assert len(news["citations"]) == 2
    assert sum(paper.outside and "perovskite" in paper.abstract for paper, _ in news["feed"]) >= 3
