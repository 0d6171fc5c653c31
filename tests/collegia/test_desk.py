"""The review desk, with a second click, a second tab or a second member of staff."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from recommender.building.preparing import check_records
from scholars.classification.algorithms.thresholds import moved_threshold
from scholars.models import Pair, Paper, Suggestion
from scholars.works.editing import edit_paper
from tests.browsing import press, sign_in
from tests.pages import OpenForm
from tests.records import doubtful_pairs, partly_filed, write_lines

DOUBTFUL, DECIDED, TO_FILE = (f"/staff/desk/{t}/" for t in ("doubtful", "decided-pairs", "to-file"))
SAME, VERSIONS, DIFFERENT = Pair.Verdict


@pytest.fixture
def colleague(django_user_model):
    browser = Client()
    browser.force_login(django_user_model.objects.create_user("colleague", is_staff=True))
    return browser


@pytest.fixture
def pairs(load):
    load(doubtful_pairs(2))
    check_records()
    return list(Pair.objects.order_by("-strength", "pk").values_list("pk", flat=True))


def verdicts(pairs):
    return [Pair.objects.get(pk=pk).verdict for pk in pairs]


def answer(browser, review_list, key, pk):
    return browser.post(f"{review_list}decide/", {"action": f"{key}:{pk}"}, follow=True)


def undo(browser):
    return OpenForm(browser, DOUBTFUL, "Undo").submit().text


def test_after_a_double_click_undo_takes_the_decision_back(pairs, staff):
    page = OpenForm(staff, DOUBTFUL, "Different")
    page.submit(action=f"d:{pairs[0]}", follow=False)
    assert "Not decided" not in page.submit(action=f"d:{pairs[0]}").text
    assert "Undone" in undo(staff) and verdicts(pairs) == ["", ""]
    assert "Nothing was undone" in staff.post("/staff/desk/undo/", follow=True).text


def test_the_later_of_two_answers_is_told_and_overwrites_nothing(pairs, staff, colleague):
    page = OpenForm(staff, DOUBTFUL, "Different")
    answer(colleague, DOUBTFUL, "v", pairs[0])
    assert "Not decided: 1 item " in page.submit(pk=pairs).text
    assert verdicts(pairs) == [VERSIONS, DIFFERENT]
    assert "Not decided" in answer(staff, DOUBTFUL, "s", pairs[0]).text
    undo(staff)
    assert verdicts(pairs) == [VERSIONS, ""]


def test_neither_undo_nor_take_back_removes_a_later_answer(pairs, staff, colleague):
    answer(staff, DOUBTFUL, "v", pairs[0])
    page = OpenForm(staff, DECIDED, "Take back")
    answer(colleague, "/staff/desk/versions/", "d", pairs[0])
    assert "Not decided" in page.submit(pk=pairs[0]).text
    said = undo(staff)
    assert "Not undone: 1 item " in said and "Undone" not in said
    assert verdicts(pairs) == [DIFFERENT, ""]


def test_undo_in_an_old_tab_leaves_a_later_decision_alone(pairs, staff):
    answer(staff, DOUBTFUL, "v", pairs[0])
    old_tab = OpenForm(staff, DOUBTFUL, "Undo")
    answer(staff, DOUBTFUL, "d", pairs[1])
    assert "Nothing was undone" in old_tab.submit().text
    assert verdicts(pairs) == [VERSIONS, DIFFERENT]


def test_filing_and_its_undoing_leave_subjects_that_were_edited_since(built, staff):
    built(partly_filed())
    first, second = (item.pk for item in staff.get(TO_FILE).context["items"][:2])
    page = OpenForm(staff, TO_FILE, "File")
    page.submit(pk=first)
    for pk in (first, second):
        edit_paper(pk, {"subjects": ["Peat"]})
    assert "Not decided" in page.submit(pk=second).text
    assert "Undone" not in undo(staff)
    assert [Paper.objects.get(pk=pk).subjects for pk in (first, second)] == [["Peat"]] * 2


def test_a_handful_of_answers_moves_the_threshold_a_little_and_many_move_it_far():
    assert 0.05 < moved_threshold(0.05, [(0.85, False)] * 5) < 0.06
    assert moved_threshold(0.05, [(0.2, False), (0.4, True)] * 20_000) == pytest.approx(0.3, 0.01)


def test_unsure_shows_its_count_and_what_slipped_there_can_still_be_filed(built, staff):
    built(partly_filed())
    page = OpenForm(staff, TO_FILE, "File")
    Suggestion.objects.update(score=0.01)
    shown = page.submit(pk=Suggestion.objects.first().pk).text
    assert "Unsure · 8" in " ".join(shown.split())


def test_keys_decide_only_what_is_in_sight_and_typed_subjects_stay(installation, page):
    path = write_lines(installation.folder / "records.jsonl", partly_filed())
    with installation.showing(path) as server:
        sign_in(page, server)
        page.goto(server.url + TO_FILE)
        items = page.locator(".desk li.panel")
        first = items.first.locator("h3").inner_text()
        items.nth(1).get_by_label("Another subject").fill("Moulting")
        items.first.focus()

        page.evaluate("scrollTo({top: 1e5, behavior: 'instant'})")
        page.keyboard.press("f")  # it only outlines an item that is in sight
        expect(page.locator("li.current")).to_be_in_viewport()
        page.keyboard.press("x")
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        page.keyboard.press("f")  # it only goes back to the ticked one
        expect(page.locator("[name=pk]:checked")).to_be_in_viewport()
        press(items, "f", left=8)
        expect(items.first).to_contain_text(first)
        expect(items.nth(1).get_by_label("Another subject")).to_have_value("Moulting")

        items.first.get_by_role("button", name="None fits").dblclick(delay=100)
        expect(items).to_have_count(7)
        press(items, "u", left=8)
        press(items, "u", left=9)
