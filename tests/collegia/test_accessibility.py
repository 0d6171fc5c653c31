"""Every page, in Chromium, in both colour schemes."""

import shutil

from tests.accessibility import findings_in_both_looks
from tests.browsing import sign_in

PUBLIC = """
    / /?q=orlund /search/ /search/?q=salt+marsh /search/?q=pia+orlund&since=2000 /experts/ /topics/
    /topics/1/ /topics/13/ /researchers/1/ /papers/1/ /network/ /network/table/ /accounts/login/
    /accounts/signup/ /accounts/password/reset/
"""
PRIVATE = """
    /feed/ /feed/new/ /feed/communities/ /feed/people/ /feed/saved/ /feed/interests/
    /feed/settings/ /papers/2/
"""
REVIEW_LISTS = ("folded", "to-file", "newest", "check-text")
STAFF = "/staff/papers/1/ /staff/people/1/ /staff/topics/1/"


def findings(page, server, paths):
    found = []
    for path in paths:
        assert page.goto(server.url + path).ok, path
        page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        found += findings_in_both_looks(page)
    return found


def test_axe_finds_nothing_serious(installation, migrated, page):
    shutil.copytree(migrated.data, installation.data / "demo")
    with installation.serving("demo") as server:
        found = findings(page, server, [*PUBLIC.split(), "/experts/"])
        page.get_by_label("Abstract").fill("Wading birds of the salt marsh")
        page.get_by_role("button", name="Find experts").click()
        page.get_by_role("heading", name="Who knows this").wait_for()
        found += findings_in_both_looks(page)

        page.goto(server.url)
        page.get_by_role("button", name="as a sample researcher").click()
        found += findings(page, server, PRIVATE.split())

        page.get_by_role("button", name="Sign out").click()
        sign_in(page, server)
        tabs = page.get_by_role("navigation", name="Staff").get_by_role("link")
        tabs.first.wait_for()
        paths = [tab.get_attribute("href") for tab in tabs.all()]
        found += findings(page, server, paths + STAFF.split())
        found += findings(page, server, [f"/staff/desk/{slug}/" for slug in REVIEW_LISTS])
    assert found == []
