import pytest

from recommender.world.models import OpenAlexSwitch
from scholars.citations.links import citations_of
from scholars.importing.undoing import latest_import, undo_import
from scholars.models import Import, Pair, Paper, Repository, SourceRecord
from scholars.works.editing import edit_paper
from tests.recommender.world.openalex import work
from tests.records import TITLE, copy, record

DOI = "10.1234/Nests"
ABSTRACT = "Nests on high ground outlast the spring tides."
FREE = "https://open.example/nests"


@pytest.fixture(autouse=True)
def nests(openalex):
    openalex.add(
        work(1, TITLE, doi=DOI, abstract=ABSTRACT, cites=[50], free=FREE),
        work(50, "Tides of the eastern marshes", abstract="Tides rise twice a day."),
    )


def ours(id="a"):
    return Paper.objects.get(pk=SourceRecord.objects.get(local_id=id).paper_id)


def test_gaps_are_filled_and_no_record_or_import_is_added(load, fetch, client):
    load([copy("a", doi=DOI, url="https://repository.example/a")])
    assert "Our papers found: 1 of 1" in fetch()
    paper, cited = ours(), Paper.objects.get(outside=True)
    assert (paper.abstract, paper.author_names) == (ABSTRACT, ["Pia Tesk", "Ilo Tesk"])
    assert [citation.citing for citation in citations_of([cited.pk])] == [paper.pk]
    assert cited.abstract == "Tides rise twice a day."
    page = client.get(paper.get_absolute_url()).text
    assert FREE in page
    assert "https://repository.example/a" in page
    assert [model.objects.count() for model in (SourceRecord, Import, Pair)] == [1, 1, 0]
    assert latest_import().name == "records.jsonl"


def test_a_second_fetch_asks_and_changes_nothing(load, fetch, openalex, later):
    load([copy("a", doi=DOI), record("b", "Peat cores", doi="10.1234/unknown")])
    fetch()
    asked, revision = len(openalex.requests), Repository.get().revision
    fetch()
    assert len(openalex.requests) == asked
    later(days=100)
    fetch()
    assert Repository.get().revision == revision


def test_what_the_university_says_stands_whenever_it_says_it(load, fetch):
    load([copy("a", doi=DOI)])
    fetch()
    load([copy("a", doi=DOI, abstract="Our own words.", references=["10.1234/own"])])
    assert (ours().abstract, ours().references) == ("Our own words.", ["10.1234/own"])


def test_a_field_that_was_emptied_stays_empty(load, fetch, later):
    load([copy("a", doi=DOI, abstract="Under embargo.", url="https://repository.example/a")])
    load([copy("a", doi=DOI, abstract="", url="")])
    fetch()
    assert (ours().abstract, ours().open_access_url) == ("", "")
    assert ours().references


def test_staff_can_take_away_what_openalex_gave(load, fetch, later):
    load([copy("a", doi=DOI)])
    fetch()
    edit_paper(ours().pk, {"abstract": "", "url": "https://repository.example/right"})
    later(days=31)
    fetch()
    load([copy("b", doi=DOI)], name="copy.jsonl")
    assert ours("b") == ours()
    assert (ours().abstract, ours().open_access_url) == ("", "")


def test_a_doi_of_another_title_gives_nothing(load, fetch):
    load([record("a", "A chapter on mudflats", doi=DOI)])
    fetch()
    assert (ours().abstract, ours().references, ours().identifiers) == ("", [], [])
    assert OpenAlexSwitch.get().coverage["other_title"] == 1


def test_a_corrected_doi_takes_the_answer_with_it(load, fetch):
    load([copy("a", doi=DOI)])
    fetch()
    edit_paper(ours().pk, {"doi": "10.1234/other"})
    assert (ours().abstract, ours().references, ours().open_access_url) == ("", [], "")


def test_an_undone_import_leaves_no_paper_and_a_new_one_is_filled_again(load, fetch):
    load([copy("a", doi=DOI)])
    fetch()
    undo_import()
    assert not Paper.objects.filter(title=TITLE).exists()
    load([copy("a", doi=DOI)])
    fetch()
    assert ours().abstract == ABSTRACT


def test_a_retraction_is_noticed_in_turn_and_staff_may_overrule_it(load, fetch, openalex, later):
    load([copy("a", doi=DOI)])
    fetch()
    openalex.works["W1"]["is_retracted"] = True
    later(days=30)
    fetch()
    assert ours().is_retracted
    edit_paper(ours().pk, {"status": "public"})
    later(days=30)
    fetch()
    assert ours().status == "public"


def test_a_withdrawn_paper_does_not_return_as_a_cited_or_new_work(load, fetch, openalex):
    openalex.add(work(50, "Tides of the eastern marshes", cites=[1], days_old=3))
    withdrawn = record("b", "Tides of the eastern marshes", doi="10.9999/w50", status="hidden")
    load([copy("a", doi=DOI), withdrawn])
    fetch()
    assert list(Paper.objects.visible()) == [ours()]


def test_long_and_odd_dois_keep_within_openalex_s_limits(load, fetch, openalex):
    odd = [
        "10.1234/a,b",
        "10.1234/a|b",
        "10.1234/type:c",
        "10.1234/(sici)1:2<3::aid>;2-#",
        "10.1234/Éa",
    ]
    dois = odd + [f"10.1234/{'long/' * 12}{number}" for number in range(110)]
    openalex.add(*(work(100 + n, f"Survey {n}", doi=doi) for n, doi in enumerate(dois)))
    load(
        [record(n, f"Survey {n}", doi=doi) for n, doi in enumerate([*dois, "10.1234/no,ne", "n/a"])]
    )
    assert "Our papers found: 115 of 116" in fetch()


def test_a_link_that_could_run_a_script_is_dropped(load, fetch, openalex):
    openalex.add(work(1, TITLE, doi=DOI, free="javascript:alert(1)"))
    load([copy("a", doi=DOI)])
    fetch()
    assert ours().open_access_url == ""
