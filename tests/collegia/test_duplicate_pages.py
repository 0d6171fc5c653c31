"""What readers and staff see of copies and versions."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from recommender.building.preparing import check_records
from recommender.building.steps import build_site
from recommender.personal.feedback import marked, set_verdict, verdict_on
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build
from scholars.models import Pair, Paper
from scholars.works.editing import decide_pairs
from tests.browsing import press, sign_in
from tests.records import TITLE, copy, doubtful_pairs, planted, record, write_lines

ABSTRACT = (
    "The nest survival of wading birds in the salt marsh is tied to the tidal creeks, and their "
    "winter roosts are tied to the mudflat prey that they can reach."
)


def paper(id):
    return Paper.objects.get(local_id=id)


def test_a_copy_leads_to_the_page_of_its_work(built, client):
    retracted = copy("b", status="retracted", url="https://example.org/b", doi="10.1234/b")
    lead = copy("a", venue="Coastal Notes", volume="4", pages="1-9")
    built([lead, retracted, copy("early", type="preprint")])
    response = client.get(paper("b").get_absolute_url(), follow=True)
    assert response.redirect_chain == [(paper("a").get_absolute_url(), 302)]
    for part in ("https://example.org/b", paper("early").get_absolute_url(), "<b>Retracted.</b>"):
        assert part in response.text
    assert paper("a").get_absolute_url() in client.get("/search/?q=10.1234/b").text
    assert not current_build().build.corpus.recommendable.any()


def test_a_work_gathers_the_citations_and_references_of_its_copies(built):
    site = built(
        [
            copy("a", venue="Coastal Notes", volume="4"),
            copy("b", doi="10.1234/b", references=["cited", "a"]),
            record("cited", "Peat"),
            record("by-id", "Reeds", references=["a", "b"]),
            record("by-doi", "Creeks", references=["10.1234/b"]),
        ]
    )
    citations = site.build.corpus.citations.toarray().tolist()
    assert citations == [[0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]


def test_an_export_names_the_lead_and_can_be_imported_again(built, load, command):
    built([*planted(), copy("a", abstract=ABSTRACT), copy("b")])
    exported = command("export", "papers")
    lead, folded = exported[-2:]
    assert (lead["duplicate_of"], folded["duplicate_of"]) == (None, "a")
    assert folded["topic"] == lead["topic"] is not None
    assert load(exported).counts == {"unchanged": len(exported)}


@pytest.mark.parametrize("method", ["default", "classic"])
def test_a_feed_offers_one_version_and_none_of_ones_own_paper(built, command, method):
    article = copy("article", abstract=ABSTRACT, by="birds0 pia")
    preprint = article | {"id": "preprint", "type": "preprint", "title": "Birds, creeks and prey"}
    preprint |= {"authors": article["authors"][1:], "abstract": ABSTRACT + " Foxes dig dens." * 30}
    built([*planted(), article, preprint])

    def offered(scholar):
        (feed,) = command("recommend", scholar, "--json", "--top", 60, "--method", method)
        return {"article", "preprint"} & {paper["id"] for paper in feed["papers"]}

    assert len(offered("birds1")) == 1
    assert offered("birds0") == set()


def test_what_a_reader_saved_follows_a_fold_and_comes_back(built, sign_up):
    site = built(
        [*planted(), copy("a", abstract=ABSTRACT, doi="10.1234/a"), copy("b", doi="10.1234/b")]
    )
    reader, first, second = sign_up("ada", "birds1").reader, paper("a"), paper("b")
    set_verdict(reader, second, "saved")
    pair = Pair.objects.get(first=first.pk, second=second.pk)
    before = decide_pairs({pair.pk: Pair.Verdict.SAME})
    assert marked(reader, "saved") == [first.pk]
    assert verdict_on(reader, first) == "saved"
    assert first.pk not in [offer.pk for offer in OwnFeed(site, reader).for_you(60)]

    decide_pairs(before)
    assert marked(reader, "saved") == [second.pk]
    decide_pairs({pair.pk: Pair.Verdict.SAME})
    set_verdict(reader, first, None)
    assert marked(reader, "saved") == []


def test_the_desk_marks_what_differs_and_is_for_staff(load, staff, sign_up):
    load([copy("a", venue="Coastal Notes"), copy("b", title=TITLE.upper(), venue="Marsh <Notes>")])
    check_records()
    page = staff.get("/staff/desk/doubtful/").text
    assert "<mark>Marsh</mark> &lt;Notes&gt;" in page
    assert page.count("<mark>") == 2
    assert sign_up("ada").get("/staff/desk/doubtful/").status_code == 403


def test_pairs_are_decided_in_bulk_and_taken_back_after_a_build(load, staff):
    load(doubtful_pairs(3))
    check_records()
    pks = list(Pair.objects.values_list("pk", flat=True))
    staff.post("/staff/desk/doubtful/decide/", {"action": "v", "pk": pks[:2]})
    build_site()

    def listed(review_list):
        return len(staff.get(f"/staff/desk/{review_list}/").context["items"])

    assert [listed(review_list) for review_list in ("doubtful", "versions", "decided-pairs")] == [
        1,
        2,
        2,
    ]
    staff.post("/staff/desk/decided-pairs/decide/", {"action": f"b:{pks[0]}"})
    assert [listed(review_list) for review_list in ("doubtful", "versions", "decided-pairs")] == [
        2,
        1,
        1,
    ]


def test_the_queries_of_a_tray_do_not_grow_with_it(load, staff):
    counts = []
    for pairs in (1, 1, 12):
        load(doubtful_pairs(pairs))
        check_records()
        with CaptureQueriesContext(connection) as queries:
            assert len(staff.get("/staff/desk/doubtful/").context["items"]) == pairs
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_queue_is_worked_by_keyboard_and_undone(installation, page):
    path = write_lines(installation.folder / "records.jsonl", doubtful_pairs(3))
    with installation.showing(path) as server:
        sign_in(page, server)
        page.goto(f"{server.url}/staff/desk/doubtful/")
        pairs = page.locator("table.two-records")

        press(pairs, "js", left=2)
        expect(page.locator(".desk")).not_to_contain_text("island 1")
        page.goto(f"{server.url}/papers/4/")
        expect(page).to_have_url(f"{server.url}/papers/3/")
        expect(page.locator("#copies")).to_contain_text("10.1234/b1")

        page.goto(f"{server.url}/staff/desk/doubtful/")
        press(pairs, "u", left=3)
        press(pairs, "ad", left=0)
        page.get_by_role("button", name="Undo").click()
        expect(pairs).to_have_count(3)
        page.goto(f"{server.url}/papers/4/")
        expect(page).to_have_url(f"{server.url}/papers/4/")
