import random

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import mutual_info_score

from keywords.numerics.matrices import multi_hot
from recommender.building.steps import build_site
from scholars.classification import subjects
from scholars.classification.algorithms.classifier import (
    Settings,
    learn,
    mutual_information,
    weighted,
)
from scholars.models import Paper, Scholar
from tests.browsing import press, sign_in
from tests.records import partly_filed, planted, record, sample_records, write_lines

OFFERS = "cheap watches,casino bonus,free spins,discount pills,fast loans,buy followers,jackpot"


def adverts(count, name):
    chance = random.Random(name)
    return [
        record(
            f"{name}-{n}",
            " and ".join(chance.sample(OFFERS.split(","), 3)),
            f"{name}{n}",
            abstract=f"Order today, offer {name}{n}: {chance.choice(OFFERS.split(','))}.",
        )
        for n in range(count)
    ]


def pk_of(local_id):
    return Paper.objects.get(local_id=local_id).pk


def act(staff, review_list, key, *ids, **form):
    asked = {"action": key, "pk": list(map(pk_of, ids)), **form}
    return staff.post(f"/staff/desk/{review_list}/decide/", asked, follow=True)


def suggestions(command):
    papers = command("export", "papers")
    return {p["id"]: p["suggested_subjects"] for p in papers if p["suggested_subjects"]}


@pytest.mark.parametrize("seed", range(3))
def test_mutual_information_is_scikit_learns(seed):
    uses, member = np.random.default_rng(seed).random((2, 50)) < 0.4
    counts = (np.array([(uses & member).sum()]), np.array([uses.sum()]), member.sum(), 50)
    assert mutual_information(*counts) == pytest.approx(mutual_info_score(uses, member))


def test_as_printed_a_template_is_its_class_mean_within_the_bounds():
    counts = multi_hot(
        text.split() for text in ("the ant bee", "the ant", "the dog", "the dog hog")
    )
    classifier = learn(counts, multi_hot("aabb"), Settings(min_share=0.5, ridge=0))
    assert classifier.terms.tolist() == [1, 3]
    assert classifier.scores(classifier.vectors(weighted(counts))).tolist() == [
        [1, 0], [1, 0], [0, 1], [0, 1],
    ]  # fmt: skip


def test_unfiled_papers_get_their_fields_subject_with_the_deciding_words(built, command, staff):
    built([*partly_filed(), record("alien", "Gregorian chant")])
    fields = ("birds", "cells", "wages")
    assert suggestions(command) == {f"{f}-{n}": [f.title()] for f in fields for n in range(3)}
    for item in staff.get("/staff/desk/to-file/").context["items"]:
        assert item.words and all(w in item.paper.title + item.paper.abstract for w in item.words)


def test_an_unfiled_copy_is_suggested_what_its_lead_has_or_is_suggested(built, command):
    papers = partly_filed()
    built([*papers, *(papers[n] | {"id": f"copy-{n}", "subjects": []} for n in (0, 25))])
    found = suggestions(command)
    assert (found["copy-0"], found["copy-25"]) == (["Birds"], ["Cells"])
    assert Paper.objects.filter(duplicate_of__isnull=False).count() == 2


def test_nothing_is_suggested_or_held_without_examples(built, command):
    built(planted())
    built(adverts(5, "ad"), name="more.jsonl")
    assert suggestions(command) == {} and Paper.objects.visible().count() == 65


def test_filing_survives_imports_and_builds_and_can_be_undone(built, command, staff):
    built(partly_filed())
    act(staff, "to-file", "f", "birds-0", **{f"subject-{pk_of('birds-0')}": ["Birds", "Cells"]})
    act(staff, "to-file", "n", "birds-1")
    assert "lack a choice" in act(staff, "to-file", "f", "birds-2").text
    built([paper | {"venue": "Notes"} for paper in partly_filed()])
    assert Paper.objects.get(local_id="birds-0").subjects == ["Birds", "Cells"]
    assert not {"birds-0", "birds-1"} & suggestions(command).keys()

    staff.post("/staff/desk/undo/")
    staff.post("/staff/desk/undo/")
    paper = Paper.objects.get(local_id="birds-0")
    assert (paper.subjects, paper.edits) == ([], {})
    assert {"birds-0", "birds-1"} <= suggestions(command).keys()


def test_corrections_teach_a_new_subject_and_move_the_threshold(built, command, staff):
    titles = [
        f"Dunlin moult in the salt marsh, {place}" for place in ("north", "south", "east", "west")
    ]
    built([*partly_filed(), *(record(f"d{n}", t, f"d{n}") for n, t in enumerate(titles))])
    assert suggestions(command)["d3"] == ["Birds"]
    start = subjects.threshold()
    for name in ("d0", "d1", "d2"):
        act(staff, "to-file", "f", name, **{f"other-{pk_of(name)}": "Moulting"})
    build_site()
    assert suggestions(command)["d3"][0] == "Moulting"
    assert subjects.threshold() > start


def test_look_alikes_of_rejected_records_stay_off_the_site(built, load, staff, sign_up, command):
    papers, visitor = sample_records(), sign_up("pia")
    built([*papers[:200], *adverts(6, "old")])
    act(staff, "newest", "r", *(f"old-{n}" for n in range(6)))
    assert not Scholar.objects.researchers().filter(name="Old0 Tesk").exists()

    load([*papers[200:], *adverts(4, "new")], name="more.jsonl")
    assert visitor.get(f"/papers/{pk_of('new-0')}/").status_code == 404
    build_site()
    held = staff.get("/staff/desk/held/").context["items"]
    assert {f"new-{n}" for n in range(4)} <= {item.paper.local_id for item in held}
    assert len(held) <= 5 and all(item.words for item in held)
    assert visitor.get(f"/papers/{pk_of('new-0')}/").status_code == 404
    assert "/papers/" not in visitor.get("/search/", {"q": "casino jackpot pills"}).text

    act(staff, "held", "l", "new-0")
    assert visitor.get(f"/papers/{pk_of('new-0')}/").status_code == 200
    built([*papers[:200], *(ad | {"year": 2020} for ad in adverts(6, "old"))])
    statuses = {paper["id"]: paper["status"] for paper in command("export", "papers")}
    assert len(statuses) == 250
    assert [statuses[name] for name in ("old-0", "new-0", "new-1")] == [
        "hidden",
        "public",
        "hidden",
    ]


def test_the_desk_is_for_staff_alone(built, sign_up):
    built(partly_filed())
    reader = sign_up("pia")
    assert reader.get("/staff/desk/to-file/").status_code == 403
    for path in ("newest/decide/", "undo/"):
        assert reader.post(f"/staff/desk/{path}", {"action": "r:1"}).status_code == 403


def test_filing_and_rejecting_by_keyboard_in_bulk_with_undo(installation, page):
    path = write_lines(installation.folder / "records.jsonl", partly_filed())
    with installation.showing(path) as server:
        sign_in(page, server)
        page.get_by_role("link", name="Review desk").click()
        page.get_by_role("link", name="Filing and screening").click()
        items = page.locator(".desk li.panel")
        expect(items).to_have_count(9)
        second = items.nth(1).locator("h3").inner_text()

        press(items, "jf", left=8)
        expect(page.locator(".desk")).not_to_contain_text(second)
        press(items, "xjxn", left=6)
        press(items, "u", left=8)
        press(items, "u", left=9)
        expect(items.nth(1)).to_contain_text(second)
        press(items, "af", left=0)

        page.get_by_role("link", name="Newest").click()
        items.first.get_by_role("button", name="Reject").click()
        page.get_by_role("link", name="Rejected").click()
        expect(items).to_have_count(1)
        page.get_by_role("button", name="Undo: Reject").click()
        page.get_by_role("link", name="Rejected").click()
        expect(items).to_have_count(0)
