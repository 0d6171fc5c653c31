import io
import json
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from recommender.building.steps import build_site
from recommender.published.current import needs_build
from scholars.models import Paper, Reuse
from scholars.reuse import index_file
from scholars.reuse.outside_texts import MAX_TEXT
from tests.accessibility import serious_findings
from tests.browsing import press, sign_in
from tests.records import write_lines
from tests.reused_texts import PASSAGE, PERSIAN, TIDES, invented, paper, repository

CHECK = "/staff/desk/check-text/"


def listed(staff, review_list):
    items = staff.get(f"/staff/desk/{review_list}/").context["items"]
    return [(item.later.paper.local_id, item.earlier.paper.local_id) for item in items]


def test_own_text_and_others_text_wait_apart_with_both_sides_marked(built, staff):
    built(repository())
    assert listed(staff, "others-text") == [("other", "first")]
    assert listed(staff, "own-text") == [("own", "thesis")]
    assert staff.get("/staff/desk/others-text/").text.count(f"<mark>{PASSAGE}</mark>") == 2


def test_the_desk_opens_where_something_waits(built, staff):
    assert staff.get("/staff/desk/").context["review_list"].slug == "doubtful"
    built(repository())
    assert staff.get("/staff/desk/").context["review_list"].slug == "others-text"


def test_a_name_in_another_source_is_own_text_but_an_advisor_is_not(built, load, staff):
    load([paper("first", PASSAGE, 2018, "pia"), paper("second", TIDES, 2018, "uma")], source="a")
    advised = paper("advised", TIDES, 2020, "rex", advisors=["Uma Tesk"])
    built([paper("again", f"{PASSAGE}. {invented(1)}", 2020, "pia"), advised], source="b")
    assert listed(staff, "own-text") == [("again", "first")]
    assert listed(staff, "others-text") == [("advised", "second")]


def test_a_pair_that_is_set_aside_stays_listed_when_the_record_is_rewritten(built, staff):
    built(repository())
    pk = Reuse.objects.get(paper__local_id="other").pk
    staff.post("/staff/desk/others-text/decide/", {"action": f"o:{pk}"})
    built([repository()[0] | {"abstract": invented(9)}])
    assert listed(staff, "follow-up") == [("other", "first")]
    assert "no longer reported" in staff.get("/staff/desk/follow-up/").text


def test_more_findings_take_no_more_queries(built, staff):
    def queries():
        with CaptureQueriesContext(connection) as made:
            staff.get("/staff/desk/others-text/")
            staff.post(CHECK, {"text": PASSAGE})
        return len(made)

    built(repository())
    queries()
    few = queries()
    built([paper(f"more{n}", f"{invented(n + 10)} {PASSAGE}", 2023) for n in range(6)])
    queries()
    assert queries() == few
    assert len(listed(staff, "others-text")) == 7


def test_only_staff_see_any_of_it(built, sign_up):
    built(repository())
    reader = sign_up("pia")
    assert reader.get("/staff/desk/others-text/").status_code == 403
    assert reader.post(CHECK, {"text": PASSAGE}).status_code == 403
    address = Paper.objects.get(local_id="other").get_absolute_url()
    assert "shares text" not in reader.get(address).text.lower()


@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16", "cp1252"])
def test_a_long_text_is_cut_down_to_its_passages_and_not_kept(built, staff, settings, encoding):
    built(repository())
    text = f"<b>Café</b> {invented(20, 2000)} {PASSAGE}. {invented(21, 2000)}"
    form = {"file": SimpleUploadedFile("a.txt", text.encode(encoding))} if encoding else {}
    page = staff.post(CHECK, form or {"text": text}).text.partition('id="outcome"')[2]
    assert "It shares text with 2 records: under 1% of it in all." in page
    assert page.count(f"<mark>{PASSAGE}</mark>") == 4
    assert "&lt;b&gt;Café" in page and len(page) < 8000
    assert not list(settings.MEDIA_ROOT.iterdir()) and not needs_build()


@pytest.mark.parametrize(
    ("text", "file", "answer"),
    [
        (invented(9), None, "It shares no passage"),
        ("Little terns", None, "too short to tell"),
        ("", None, "Either paste a text or choose a file"),
        (PASSAGE, b"More", "Either paste a text or choose a file"),
        ("a" * (MAX_TEXT + 1), None, "over 250,000 characters"),
        ("", b"a " * (3 * MAX_TEXT), "over 250,000 characters"),
        ("", b" \n", "The text is empty"),
        ("", b"%PDF-1.7\n1 0 obj", "not plain text"),
        ("", b"PK\x03\x04\x14\x00\x06\x00", "not plain text"),
    ],
)
def test_the_page_says_why_it_shows_nothing(built, staff, text, file, answer):
    built(repository())
    upload = {"file": SimpleUploadedFile("a.txt", file)} if file else {}
    assert answer in staff.post(CHECK, {"text": text, **upload}).text


def test_without_an_index_the_page_clears_nothing_and_asks_for_a_build(built, staff):
    built(repository())
    shutil.rmtree(index_file.folder())
    assert "yet to be indexed" in staff.post(CHECK, {"text": PASSAGE}).text
    build_site()
    assert "with 2 records" in staff.post(CHECK, {"text": PASSAGE}).text


def test_the_command_needs_no_build_and_reads_a_file_or_its_input(load, tmp_path, monkeypatch):
    def output(*arguments):
        call_command("check_text", *arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
        return out.getvalue()

    load([paper("fa", PERSIAN, 2020)])
    path = tmp_path / "text.txt"
    path.write_text(f"Preface. {PERSIAN}", "utf-8")
    found = json.loads(output(str(path), "--json"))
    assert found["id"] == "fa" and 0.9 < found["share"] < 1
    assert found["passages"] == [{"start": 9, "end": 9 + len(PERSIAN), "text": PERSIAN}]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PERSIAN.encode())))
    assert output().startswith("100% shared with ")
    with pytest.raises(CommandError, match="empty"):
        output()


def test_the_queue_by_keyboard_with_undo_and_a_pasted_text(installation, page):
    persian = [paper(f"fa{n}", f"{PERSIAN}. {invented(n, 5)}", 2020 + n) for n in range(2)]
    path = write_lines(installation.folder / "records.jsonl", repository() + persian)
    with installation.showing(path) as server:
        sign_in(page, server)
        page.get_by_role("link", name="Review desk").click()
        page.get_by_role("link", name="Shared text").click()
        items = page.locator(".desk li.panel")
        expect(items).to_have_count(2)
        expect(items.first.locator(".passages").first).to_have_css("direction", "rtl")
        later, earlier = (side.bounding_box() for side in items.last.locator(".passages").all())
        assert later["y"] == earlier["y"] and later["x"] + later["width"] < earlier["x"]
        assert serious_findings(page) == []

        press(items, "jo", left=1)
        expect(page.locator(".desk")).not_to_contain_text(PASSAGE)
        press(items, "u", left=2)
        expect(items.last.locator("mark")).to_have_text([PASSAGE, PASSAGE])
        press(items, "af", left=0)
        page.get_by_role("link", name="Looked at").click()
        expect(items).to_have_count(2)
        press(items, "b", left=1)
        expect(page.get_by_role("link", name="Others’ text · 1")).to_be_visible()

        page.get_by_role("link", name="Check a text").click()
        page.get_by_label("Text", exact=True).fill(TIDES)
        page.get_by_role("button", name="Check the text").click()
        expect(page.locator("#outcome")).to_contain_text("2 records: 100% of it")
        assert serious_findings(page) == []
