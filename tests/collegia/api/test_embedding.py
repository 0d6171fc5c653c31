"""Collegia inside other software: a repository's pages, Zotero, and the API's own page."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from playwright.sync_api import expect

from scholars.works.editing import edit_paper
from tests.browsing import sign_in
from tests.records import planted, record, write_lines
from tests.visitors import Visitor

MARKUP = "<img src=x> salt marsh"


def records():
    made = planted(6)
    made[0] |= {"doi": "10.1234/birds"}
    made[1] |= {"title": MARKUP, "abstract": made[0]["abstract"]}
    made[6] |= {"identifiers": ["hdl:123/17"]}
    return made


def test_the_snippets_data_is_the_same_for_everyone(built, api, staff, settings):
    built(records())

    def related(browser, id="10.1234/BIRDS"):
        with CaptureQueriesContext(connection) as made:
            response = browser.get("/embed/related.json", {"id": id})
        assert not (response.cookies or response.has_header("Vary"))
        assert not any("session" in query["sql"] for query in made)
        return response.json()["papers"]

    assert related(api) == related(staff) != []
    assert related(staff, "10.1234/unknown") == related(staff, "\0") == []
    edit_paper(2, {"status": "hidden"})
    assert MARKUP not in [paper["title"] for paper in related(staff)]
    edit_paper(1, {"status": "hidden"})
    assert related(staff) == [] != related(staff, "123/17")
    settings.SIGN_IN_ONLY = True
    assert related(staff, "123/17") == related(api, "123/17") == []


@contextmanager
def serving_folder(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_the_snippet_in_another_sites_page_and_the_docs_in_a_browser(installation, page, tmp_path):
    installation.lines("import_records", write_lines(tmp_path / "records.jsonl", records()))
    installation.lines("build")
    (folder := tmp_path / "repository").mkdir()
    (folder / "favicon.ico").touch()
    with installation.serving("serve", "--only", "web") as server, serving_folder(folder) as host:
        (folder / "index.html").write_text(
            f'<script type="module" src="{server.url}/static/embed.js"></script>'
            '<div id="known" data-collegia-related="https://doi.org/10.1234/birds"></div>'
            '<div id="unknown" data-collegia-related="hdl:1/1"></div>'
        )
        page.context.add_cookies([{"name": "sessionid", "value": "mine", "url": server.url}])
        asked = []
        page.on("request", lambda request: asked.append(request))
        page.goto(host, wait_until="networkidle")
        link = page.locator("#known").get_by_role("link", name=MARKUP)
        expect(link).to_have_attribute("href", f"{server.url}/papers/2/")
        expect(page.locator("#unknown > *, img")).to_have_count(0)

        page.locator("#known").evaluate("holder => holder.dataset.collegiaRelated = '123/17'")
        expect(link).to_have_count(0)
        expect(page.locator("#known li").first).to_contain_text("Cells")
        ours = [request for request in asked if request.url.startswith(f"{server.url}/")]
        assert len(ours) == 4 and not any("cookie" in r.all_headers() for r in ours)
        assert [cookie["value"] for cookie in page.context.cookies()] == ["mine"]

        asked.clear()
        page.goto(f"{server.url}/api/")
        with Visitor(server.url) as visitor:
            paths = visitor.get("/api/v1/openapi.json").json()["paths"]
        expect(page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))
        assert all(request.url.startswith(f"{server.url}/") for request in asked)


def test_the_docs_try_a_route_behind_sign_in(installation, page):
    """The `page` fixture fails on anything that the content security policy blocks."""
    installation.env["COLLEGIA_SIGN_IN_ONLY"] = "true"
    with installation.serving("serve", "--only", "web") as server:
        sign_in(page, server)
        page.get_by_role("navigation", name="Staff").wait_for()
        page.goto(f"{server.url}/feed/settings/")
        page.get_by_label("What the token is for").fill("Trying")
        page.get_by_role("button", name="Make a token").click()
        token = page.get_by_label("The token", exact=True).input_value()

        asked = []
        page.on("request", lambda request: asked.append(request.url))
        answer = page.goto(f"{server.url}/api/v1/docs")
        assert "script-src 'self';" in answer.headers["content-security-policy"]
        expect(page.get_by_text("Every route on this site needs a token")).to_be_visible()
        page.locator(".auth-wrapper .authorize").click()
        page.locator(".auth-container input").first.fill(token)
        page.get_by_role("button", name="Apply credentials").first.click()
        page.get_by_role("button", name="Close").first.click()
        page.locator(".opblock-summary-control").first.click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"items": []')
        assert all(address.startswith(f"{server.url}/") for address in asked)


def tags_of(client):
    head = html.fromstring(client.get("/papers/1/").text).head
    return [(tag.get("name"), tag.get("content")) for tag in head.iter("meta")]


def test_a_paper_page_carries_citation_tags(load, client):
    title = 'Birds & "reeds" <b>'
    given = {"date": "2021-04-09", "volume": "4", "issue": "2", "pages": "11–19", "venue": "Notes"}
    load([record("a", title, "pia ilo", doi="10.1234/x", keywords=["tide", "mud"], **given)])
    assert [(name[9:], text) for name, text in tags_of(client) if "citation_" in str(name)] == [
        ("title", title),
        ("author", "Tesk, Pia"),
        ("author", "Tesk, Ilo"),
        ("publication_date", "2021/04/09"),
        ("journal_title", "Notes"),
        ("volume", "4"),
        ("issue", "2"),
        ("firstpage", "11"),
        ("lastpage", "19"),
        ("doi", "10.1234/x"),
        ("public_url", "https://doi.org/10.1234/x"),
        ("keywords", "tide; mud"),
    ]


@pytest.mark.parametrize(
    ("type", "venue", "tag", "zotero_type"),
    [
        ("conference_item", "Waders 2020", "conference_title", "conferencePaper"),
        ("book_section", "Coasts", "book_title", "bookSection"),
        ("Doctoral Thesis", "", "dissertation_institution", "thesis"),
        ("report", "Tide Office", "technical_report_institution", "report"),
        ("book", "Reed Press", "publisher", "book"),
    ],
)
def test_the_tags_tell_zotero_the_type(load, client, settings, type, venue, tag, zotero_type):
    settings.SITE_NAME = "Marsh University"
    author = {"given": "Anna Maria", "family": "van Dam"}
    load([record("a", type=type, venue=venue, authors=[author])])
    tags = dict(tags_of(client))
    assert tags[f"citation_{tag}"] == (venue or "Marsh University")
    assert tags["DC.type"] == zotero_type and "citation_journal_title" not in tags
    assert tags["citation_author"] == "van Dam, Anna Maria;"
