import pytest
from playwright.sync_api import expect

from tests.recommender.world.openalex import work
from tests.records import planted

CITED = "Winter roosts of wading birds on a sinking salt marsh"
NEWS = "Nest survival in tidal creeks after a salt marsh flood"


@pytest.fixture
def admin(transactional_db, built, sign_up, openalex, later):
    """The repository has DOIs and no references. Its admin wrote the first paper."""
    papers = [paper | {"doi": f"10.9999/w{n}"} for n, paper in enumerate(planted(6), 1)]
    me = papers[0]["authors"][0]
    for number, paper in enumerate(papers, 1):
        is_by_colleagues = paper["id"].startswith("birds") and me not in paper["authors"]
        openalex.add(work(number, paper["title"], cites=[500] * is_by_colleagues))
    openalex.add(work(500, CITED))
    built(papers)
    browser = sign_up("pia", me["id"])
    browser.reader.user.is_staff = True
    browser.reader.user.save()
    return browser


def test_from_bare_dois_to_outside_works_and_next_week_s_news(
    admin, openalex, later, eager, live_server, page
):
    session = {"name": "sessionid", "value": admin.cookies["sessionid"].value}
    page.context.add_cookies([session | {"url": live_server.url}])
    page.goto(f"{live_server.url}/staff/")
    page.get_by_role("link", name="Bring in the world’s literature").click()
    assert openalex.requests == []
    page.get_by_role("button", name="Turn OpenAlex on").click()
    expect(page.locator("#openalex")).to_contain_text("Our papers found: 18 of 18")
    with page.expect_response("**/visit/"):
        page.get_by_role("link", name="My feed").click()
    expect(page.locator("#reading .feed > li", has_text=CITED)).to_contain_text("Cited by")

    later(days=7)
    openalex.add(work(600, NEWS, cites=[1], days_old=2))
    page.goto(f"{live_server.url}/staff/openalex/")
    page.get_by_role("button", name="Fetch now").click()
    expect(page.locator("#openalex")).to_contain_text("New works in the last seven days: 1")
    with page.expect_response("**/visit/"):
        page.get_by_role("link", name="My feed").click()
    with page.expect_response("**/visit/"):
        page.get_by_role("link", name="See what is new").click()
    expect(page.locator("#citations")).to_contain_text(NEWS)
    expect(page.locator("#citations")).to_contain_text("Cites your paper")
