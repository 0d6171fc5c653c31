"""Records from outside give staff no work."""

from collegia.pages.desk import duplicates, filing, reuse
from recommender.building.preparing import check_records
from scholars.classification.screening import set_screening
from scholars.models import Pair, Paper, Reuse
from tests.records import bulk, copy, doubtful_pairs, planted, record
from tests.scholars.test_filing import adverts


def waiting():
    lists = [*duplicates.REVIEW_LISTS, *filing.REVIEW_LISTS, *reuse.REVIEW_LISTS]
    counts = {one.slug: one.rows().count() for one in lists if one.awaits_staff}
    return {slug: count for slug, count in counts.items() if count}


def test_staff_are_asked_about_a_doubt_only_if_one_record_is_ours(load):
    load([*doubtful_pairs(2), copy("a0", status="hidden") | {"id": "gone"}], outside=True)
    check_records()
    assert (waiting(), Paper.objects.visible().count()) == ({}, 4)
    load([doubtful_pairs(1)[0] | {"id": "ours", "doi": "10.1234/ours"}], "ours.jsonl")
    assert waiting() == {"doubtful": 2}


def test_text_that_only_outside_works_share_is_not_listed(load):
    text = {"abstract": bulk(1)[0]["abstract"]}
    load([record("a", "Reed beds", "al", **text), record("b", "Wages", "bo", **text)], outside=True)
    check_records()
    assert (Reuse.objects.count(), waiting()) == (1, {})
    load([record("c", "Thin films", "cy", authors=["Ulf Ek"], year=2020, **text)], "ours.jsonl")
    check_records()
    assert set(waiting()) == {"others-text"}


def test_outside_records_are_not_screened(load):
    load([*adverts(6, "old"), *planted()])
    set_screening(dict.fromkeys(range(1, 7), "rejected"))
    load([*adverts(2, "ours"), *(one | {"outside": True} for one in adverts(2, "theirs"))])
    check_records()
    assert list(filing.Held().rows().values_list("local_id", flat=True)) == ["ours-0", "ours-1"]
    assert Paper.objects.visible().filter(outside=True).count() == 2
    assert not any(paper.outside for paper in filing.Newest().rows())


def test_different_dois_are_never_folded(load):
    dois = [f"10.1234/coastal-notes-of-the-north.2020{end}" for end in (".1", "-1", "1", ".1a")]
    named = [record(f"a{n}", doi, "pia", year=2020) for n, doi in enumerate(dois)]
    handled = [copy(f"b{n}", doi=f"10.1234/{n}", identifiers=["hdl:1/2"]) for n in range(2)]
    again = record("again", f"https://doi.org/{dois[0]}")
    load([*named, *handled, copy("thin", identifiers=["hdl:1/2"]), again], outside=True)
    check_records()
    assert Paper.objects.visible().count() == 6
    assert Pair.objects.filter(standing="folded", second__local_id="again").count() == 1
    assert waiting() == {}
