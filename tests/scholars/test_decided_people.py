"""Splits, merges, names and opt-outs, through copies and respellings."""

import pytest

from recommender.building.preparing import check_records
from scholars.authorship import opt_outs
from scholars.identity import decisions
from scholars.identity.opting_out import set_opted_out
from scholars.identity.resolving import resolve_authors
from scholars.models import Authorship, Scholar
from tests.records import TITLE, record

PIA = {"given": "Pia", "family": "Orlund"}
BO = {"given": "Bo", "family": "Tesk"}
TITLES = [TITLE, "Carbon storage in upland peat after rewetting", "Reed beds as winter roosts"]


def paper(number, *authors, **fields):
    return record(str(number), TITLES[number - 1], authors=list(authors), year=2020) | fields


@pytest.fixture(params=["whole", "update"])
def take(request, load):
    """Import and resolve, as a whole build does or as an update does."""

    def take(records, *arguments):
        load(records, *arguments)
        check_records()
        resolve_authors(newcomers_only=request.param == "update")

    return take


def author_of(pk, position=0):
    return Authorship.objects.get(paper=pk, position=position).scholar


def with_a_page():
    return sorted(Scholar.objects.researchers().values_list("name", flat=True))


def test_a_split_holds_when_a_fuller_copy_arrives(take, client, staff):
    take([paper(1, PIA), paper(2, PIA)])
    decisions.split(author_of(1), [2])
    other = author_of(2)
    take([paper(2, BO, PIA | {"orcid": "0000-0002-1825-0097"}, id="x", venue="Bogs")], "full.jsonl")
    assert author_of(1) != author_of(2, 1) == other
    assert client.get(other.get_absolute_url()).status_code == 200
    assert len(staff.get(f"/staff/people/{other.pk}/").context["summary"].papers) == 1


def test_a_split_holds_when_the_name_is_respelled(take):
    take([paper(1, PIA | {"id": "p"}), paper(2, PIA | {"id": "p"})])
    decisions.split(author_of(1), [2])
    take([paper(2, BO, PIA | {"id": "p", "family": "Orlundt"})])
    assert author_of(1) != author_of(2, 1)


def test_splitting_off_a_paper_that_was_folded_meanwhile_splits_off_its_work(take):
    take([paper(1, PIA), paper(2, PIA)])
    take([paper(2, PIA, id="x")], "copy.jsonl")
    decisions.split(author_of(1), [3])
    assert author_of(1) != author_of(2)


CHANGES = {
    "respelled everywhere": [paper(n, PIA | {"family": "Orlundt"}, BO) for n in (1, 2)],
    "respelled once": [paper(2, PIA | {"family": "Ohrlund"}, BO)],
    "a married name": [paper(2, PIA | {"family": "Vashinger"}, BO)],
    "two ids": [paper(n, PIA | {"id": f"p{n}"}, BO) for n in (1, 2)],
    "a new id on a new paper": [paper(1, PIA | {"id": "p1"}, BO), paper(3, PIA | {"id": "p2"})],
    "initials on a new paper": [paper(3, {"given": "P.", "family": "Orlund"})],
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_opt_out_follows_the_person(take, change):
    take([paper(1, PIA, BO), paper(2, PIA, BO)])
    set_opted_out(pia := author_of(1), True)
    take(CHANGES[change])
    assert with_a_page() == ["Bo Tesk"]
    set_opted_out(pia, False)
    assert not Scholar.objects.filter(opted_out=True).exists()


def test_an_opt_out_follows_a_paper_that_is_folded_into_anothers(take):
    take(
        [
            paper(1, PIA | {"id": "p1"}, doi="10.1234/a"),
            paper(1, PIA | {"id": "p2"}, id="x", doi="10.1234/b"),
        ]
    )
    set_opted_out(author_of(2), True)
    take([paper(1, PIA | {"id": "p2"}, id="x", doi="10.1234/a")])
    assert with_a_page() == []


@pytest.mark.parametrize(("answer", "pages"), [({"out": ""}, []), ({}, ["Pia Orlund"])])
def test_staff_are_asked_about_a_namesake_once(take, staff, answer, pages):
    take([paper(1, PIA | {"id": "p1"})])
    set_opted_out(author_of(1), True)
    take([paper(2, PIA | {"id": "p2"})])
    assert "1 person who may have opted out" in staff.get("/staff/").text
    assert "Did they opt out?" in staff.get("/staff/people/").text
    address = f"/staff/people/{author_of(2).pk}/opt-out/"
    staff.post(address, {"doubt": "", **answer})
    assert "is settled" in staff.post(address, {"doubt": ""}, follow=True).text
    take([paper(3, PIA | {"id": "p2"})])
    assert (with_a_page(), opt_outs.in_doubt().count()) == (pages, 0)
    assert author_of(1).opted_out


def test_an_opt_out_does_not_reach_people_who_are_plainly_others(take):
    take([paper(1, PIA | {"orcid": "0000-0002-1825-0097"}), paper(2, BO)])
    set_opted_out(author_of(1), True)
    others = [PIA | {"orcid": "0000-0001-5109-3700"}, PIA | {"given": "Per"}]
    take([paper(1, BO), paper(3, *others)])
    assert with_a_page() == ["Bo Tesk", "Per Orlund", "Pia Orlund"]


def test_an_opt_out_follows_a_split_until_staff_say_otherwise(take):
    take([paper(1, PIA), paper(2, PIA)])
    set_opted_out(author_of(1), True)
    decisions.split(author_of(1), [2])
    assert (with_a_page(), opt_outs.in_doubt().get()) == ([], author_of(2))


@pytest.mark.parametrize(("asker", "other"), [(1, "Bo Tesk"), (3, "Pia Orlund")])
def test_undoing_a_merge_frees_the_one_who_did_not_opt_out(take, asker, other):
    take([paper(1, PIA), paper(2, PIA), paper(3, BO)])
    set_opted_out(author_of(asker), True)
    merge = decisions.merge(author_of(1), author_of(3))
    take([paper(1, PIA, venue="Coastal Notes")])
    assert with_a_page() == []
    decisions.undo(merge)
    assert with_a_page() == [other]
    take([paper(1, PIA, venue="Bogs")])
    assert with_a_page() == [other]


def test_a_wish_made_while_two_were_one_holds_for_both_when_they_part(take):
    take([paper(1, PIA), paper(2, BO)])
    merge = decisions.merge(author_of(1), author_of(2))
    set_opted_out(author_of(1), True)
    decisions.undo(merge)
    assert (with_a_page(), opt_outs.in_doubt().count()) == ([], 1)


def test_a_merged_person_keeps_their_name_and_staff_can_choose_it(take, staff):
    married = PIA | {"family": "Vashinger"}
    take([paper(1, PIA), paper(2, married)])
    decisions.merge(author_of(1), author_of(2))
    take([paper(3, married)])
    assert with_a_page() == ["Pia Orlund"]
    staff.post(f"/staff/people/{author_of(1).pk}/name/", {"name": "Pia Orlund-Vashinger"})
    take([paper(3, married, venue="Bogs")])
    assert with_a_page() == ["Pia Orlund-Vashinger"]


def test_the_ids_that_copies_give_a_person_all_name_them(take):
    take([paper(1, PIA | {"id": "p1"})])
    take(
        [paper(1, PIA | {"id": "A1"}, id="W1"), paper(2, BO | {"id": "A1"}, id="W2")], "index.jsonl"
    )
    assert Scholar.objects.researchers().get().ids.count() == 2


def test_of_two_answers_to_one_doubt_the_later_is_told(take, staff):
    take([paper(1, PIA), paper(2, BO)])
    address = f"/staff/people/{author_of(1).pk}/and/{author_of(2).pk}/"
    staff.post(address, {"doubt": ""})
    assert "decided meanwhile" in staff.post(address, {"doubt": "", "merge": ""}, follow=True).text
    assert author_of(1) != author_of(2)


def test_two_merges_are_undone_one_after_the_other(take):
    ilo = {"given": "Ilo", "family": "Vash"}
    take([paper(1, PIA), paper(2, BO), paper(3, ilo)])
    other, kept, asker = map(author_of, (1, 2, 3))
    set_opted_out(asker, True)
    first = decisions.merge(kept, asker)
    second = decisions.merge(other, kept)
    decisions.undo(second)
    asker.refresh_from_db()
    assert (with_a_page(), asker.current()) == (["Pia Orlund"], kept)
    decisions.undo(first)
    assert with_a_page() == ["Bo Tesk", "Pia Orlund"]


def test_staff_are_still_asked_about_someone_whom_they_merge_with_a_third(take):
    take([paper(1, PIA | {"id": "p1"}), paper(3, BO)])
    set_opted_out(author_of(1), True)
    take([paper(2, PIA | {"id": "p2"})])
    decisions.merge(author_of(2), author_of(3))
    assert (with_a_page(), opt_outs.in_doubt().get()) == ([], author_of(2))


def test_a_later_copy_does_not_join_namesakes_whom_the_first_source_tells_apart(take):
    take([paper(1, PIA | {"id": "p1"}), paper(2, PIA | {"id": "p2"})])
    take([paper(1, PIA | {"id": "x"}, id="a"), paper(2, PIA | {"id": "x"}, id="b")], "later.jsonl")
    assert author_of(1) != author_of(2)
