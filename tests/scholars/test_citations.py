from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.personal.feedback import marked, set_verdict
from scholars.citations import outside
from scholars.citations.linking import link_citations
from scholars.citations.links import citation_links, citations_of, most_cited
from scholars.classification.screening import set_screening
from scholars.identity.resolving import resolve_authors
from scholars.importing.undoing import undo_import
from scholars.lookup.papers import papers_called
from scholars.lookup.public_ids import paper_ids
from scholars.models import Paper, Referent, Repository, Scholar
from scholars.records import Record
from scholars.works.editing import edit_paper
from scholars.works.updating import check_duplicates
from tests.records import record

DOI = "10.1234/creeks"
TITLE = "Tidal creeks and the drainage of young salt marshes"
BY = [{"given": "Ines", "family": "van der Maalt"}]
CREEKS = {"title": TITLE, "year": 2011, "authors": BY}
PLACE = {"venue": "The Journal of Coastal Ecology", "volume": "12", "pages": "101-109"}
IN_WOS = {
    "authors": [{"given": "I", "family": "VANDERMAALT"}],
    "year": 2011,
    **{"venue": "J COAST ECOL", "volume": "12", "pages": "101"},
}
IN_FULL = {**CREEKS, **PLACE, "doi": DOI, "identifiers": ["pmid:77", "openalex:W5"]}


@pytest.fixture
def link(load):
    def link(*records, **options):
        if records:
            load(records, **options)
        check_duplicates()
        link_citations()

    return link


def citing(id, *references, **fields):
    return record(id, f"Paper {id}", f"by{id}", references=list(references), **fields)


def links():
    """By id. A work with no title is None."""
    ids = paper_ids()
    return sorted(((ids[a], ids.get(b)) for a, b in citation_links().tolist()), key=str)


def derived():
    return sorted(Paper.objects.derived().visible().values_list("title", flat=True))


def paper(id):
    return papers_called(id).get()


def from_openalex(id="W5", **fields):
    return Record.model_validate({"id": id, "indexed": True, **CREEKS, "doi": DOI, **fields})


WAYS = [
    "https://doi.org/10.1234/CREEKS",
    {"identifiers": ["PMID:77"]},
    {"identifiers": ["https://openalex.org/W5"]},
    {**CREEKS, "title": "TIDAL CREEKS, and the drainage of young salt-marshes."},
    IN_WOS,
]


@pytest.mark.parametrize("order", ["together", "full first", "full last"])
def test_one_work_cited_in_different_ways_is_one(link, order):
    full, others = [citing("full", IN_FULL)], [citing(f"p{n}", way) for n, way in enumerate(WAYS)]
    steps = {"together": [others + full], "full first": [full, others], "full last": [others, full]}
    for step in steps[order]:
        link(*step)
    assert {cited for _, cited in links()} == {DOI}
    assert (len(links()), len(derived()), Referent.objects.count()) == (6, 1, 1)
    assert paper(DOI).venue == PLACE["venue"]


def test_different_works_are_never_one(link):
    short = {**CREEKS, "title": "Editorial"}
    link(
        citing("a", {**short, "doi": "10.1234/a"}, {**short, "doi": "10.1234/b"}, short),
        citing("b", short, {**short, "year": 2012}, IN_FULL, {**CREEKS, "doi": "10.1234/preprint"}),
        citing("c", {**IN_WOS, "venue": "MAR BIOL"}, {**CREEKS, **PLACE, "title": "Other creeks"}),
    )
    assert derived() == ["Editorial"] * 4 + ["Other creeks", TITLE, TITLE]
    assert ("c", None) in links()


def test_a_reference_is_an_id_first_and_then_a_doi_that_names_one_work(link):
    book = {"doi": "10.1234/book", "title": "The book of marshes"}
    link(
        citing("1", "2", "https://doi.org/10.1234/X", book, "gone", "1", source="a"),
        citing("6", {"id": "2", "doi": "10.1234/x"}, "b::2", source="a"),
        record("2", "Same source", source="a"),
        record("2", "Other source", source="b"),
        record("3", "By DOI", doi="10.1234/x", source="b"),
        record("4", "Dunes", doi="10.1234/book", source="b"),
        record("5", "Creeks", doi="10.1234/book", source="b"),
    )
    assert links() == [("1", "3"), ("1", "a::2"), ("1", None), ("6", "a::2"), ("6", "b::2")]
    assert derived() == []


def test_an_id_comes_first_also_when_its_record_arrives_later(link):
    link(citing("a", {"id": "late", "doi": DOI}), citing("b", DOI), record("c", TITLE, doi=DOI))
    link(record("late", "Dunes"))
    assert links() == [("a", "late"), ("b", "c")]


@pytest.mark.parametrize("is_outside", [False, True])
def test_an_outside_work_joins_its_record_and_comes_back_with_the_undoing(
    link, sign_up, is_outside
):
    link(citing("a", IN_FULL), citing("b", IN_WOS))
    early, late = sign_up("early").reader, sign_up("late").reader
    work = paper(DOI)
    seen = citations_of([work.pk])
    set_verdict(early, work, "saved")

    link(record("own", TITLE, doi=DOI.upper(), abstract="Undone.", outside=is_outside))
    own = paper("own")
    assert (links(), derived()) == ([("a", "own"), ("b", "own")], [])
    assert marked(early, "saved") == [own.pk]
    assert [one.first_seen for one in citations_of([own.pk])] == [one.first_seen for one in seen]
    set_verdict(late, own, "hidden")

    undo_import()
    assert (paper(DOI), paper(DOI).abstract, derived()) == (work, "", [TITLE])
    assert marked(early, "saved") == marked(late, "hidden") == [work.pk]


def test_a_record_that_came_first_is_the_cited_work_until_it_is_undone(link, load, sign_up):
    load([citing("a", IN_FULL, "10.1234/bare")])
    link(record(DOI, DOI), record("10.1234/bare", "10.1234/bare"), name="world.jsonl", outside=True)
    assert (links(), Paper.objects.count()) == ([("a", "10.1234/bare"), ("a", DOI)], 3)
    reader = sign_up("pia").reader
    set_verdict(reader, paper(DOI), "saved")
    undo_import()
    assert (derived(), marked(reader, "saved")) == ([TITLE], [paper(DOI).pk])


@pytest.mark.parametrize("how", ["source", "staff", "rejected", "beforehand"])
def test_a_paper_that_is_off_the_site_never_comes_back_as_an_outside_work(link, how):
    own = {"id": "own", **CREEKS, **PLACE, "doi": DOI}
    link(own | ({"status": "hidden"} if how == "beforehand" else {}), citing("a", IN_FULL))
    if how == "source":
        link({"id": "own", "title": "Removed", "doi": "10.1234/none", "status": "hidden"})
    elif how == "staff":
        edit_paper(paper("own").pk, {"status": "hidden"})
    elif how == "rejected":
        set_screening({paper("own").pk: "rejected"})
    link(citing("b", {**CREEKS, "year": 2012}, {"title": TITLE}, {"doi": DOI, "title": "Creeks"}))
    link(citing("c", {**CREEKS, **PLACE, "title": "Tidal creeks"}))
    answers = [from_openalex(), from_openalex("W6", doi="10.1234/preprint")]
    assert outside.store_outside_works(answers) == [None, None]
    assert (links(), derived(), most_cited(10)) == ([], [], [])


def test_the_references_of_a_withdrawn_paper_count_no_more(link, sign_up):
    saved, shared = {"title": "Saved", "year": 2001}, {"title": "Shared", "year": 2002}
    link(citing("a", IN_FULL, saved, shared), citing("b", shared))
    work, everything = paper(DOI), links()
    set_verdict(sign_up("pia").reader, Paper.objects.get(title="Saved"), "saved")
    edit_paper(paper("a").pk, {"status": "hidden"})
    assert (citations_of([work.pk]), [source for source, _ in links()]) == ([], ["b"])
    link()
    assert derived() == ["Saved", "Shared"]

    edit_paper(paper("a").pk, {"status": "public"})
    link()
    assert (links(), paper(DOI)) == (everything, work)


def test_undoing_the_citing_import_leaves_nothing_behind(link):
    link(citing("a", IN_FULL, "10.1234/bare"))
    undo_import()
    assert (Paper.objects.count(), Referent.objects.count()) == (0, 0)


def test_corrected_references_are_followed(link):
    link(citing("a", {"doi": DOI, "title": "Tidal creaks"}, {"title": "Dropped"}))
    work = paper(DOI)
    link(citing("a", {"doi": DOI, "title": "Tidal creeks"}))
    assert (derived(), paper(DOI)) == (["Tidal creeks"], work)


def test_each_record_of_a_work_cites_in_its_own_source(link):
    for source in "ab":
        copy = {"id": f"{source}1", **CREEKS, "doi": DOI, "references": ["2"]}
        link(copy, record("2", f"Cited in {source}"), source=source)
    assert links() == [("a1", "a::2"), ("a1", "b::2")]


def test_outside_papers_cite_known_works_and_make_none_known(link):
    link(record("own"), citing("out", "own", "later", IN_FULL, {"title": "New"}, outside=True))
    assert (links(), derived()) == ([("out", "own")], [])
    link(citing("later", DOI, CREEKS | {"doi": DOI}))
    assert links() == [("later", DOI), ("out", DOI), ("out", "later"), ("out", "own")]


def test_openalex_describes_the_most_cited_works(link):
    by_id = {"identifiers": ["openalex:W5"]}
    link(citing("a", DOI, "10.1234/rare", "no id"), citing("b", DOI), citing("c", by_id))
    wanted = most_cited(10, undescribed=True)
    assert [(one.doi or one.openalex, one.citations) for one in wanted] == [
        *((DOI, 2), ("10.1234/rare", 1), ("W5", 1))
    ]
    resolve_authors()
    people, before = Scholar.objects.count(), Repository.get()

    [pk] = outside.store_outside_works([from_openalex(abstract="Creeks drain.")])
    outside.note_described(one.key for one in wanted)
    assert (paper(DOI).pk, most_cited(1)[0].citations) == (pk, 3)
    assert (most_cited(10, undescribed=True), Scholar.objects.count()) == ([], people)
    state = Repository.get()
    assert before.revision < state.revision == state.resolved_revision

    outside.store_outside_works([from_openalex()])
    assert Repository.get().revision == state.revision
    outside.store_outside_works([from_openalex(status="retracted")])
    assert (paper(DOI).status, paper(DOI).abstract) == ("retracted", "Creeks drain.")
    outside.store_outside_works([from_openalex()])
    assert paper(DOI).status == "public"


def test_new_outside_works_are_linked_and_pruned(link, sign_up):
    link(record("own", doi="10.1234/own", identifiers=["openalex:W1"]), citing("a", IN_FULL))
    news = [
        from_openalex(f"W1{n}", doi="", title=f"News {n}", references=["W1", "W5", "W99"])
        for n in range(3)
    ]
    assert outside.known_works([*news, from_openalex()]) == [None] * 3 + [paper(DOI).pk]
    saved, edited, plain = outside.store_outside_works(news)
    assert {one.citing for one in citations_of([paper("own").pk])} == {saved, edited, plain}
    assert len(links()) == 7

    set_verdict(sign_up("pia").reader, Paper.objects.get(pk=saved), "saved")
    edit_paper(edited, {"status": "hidden"})
    assert not outside.uncited_outside_works(timezone.now() - timedelta(1))
    assert {one.pk for one in outside.uncited_outside_works(timezone.now())} == {saved, plain}
    assert outside.remove_outside_works([saved, edited, plain, paper(DOI).pk]) == 1
    assert outside.store_outside_works(news[1:2]) == [None]
    assert derived() == ["News 0", TITLE]


def test_staff_decisions_about_an_outside_work_last(link):
    link(citing("a", CREEKS), citing("b", DOI))
    work = Paper.objects.derived().get()
    assert paper(paper_ids([work.pk])[work.pk]) == work
    edit_paper(work.pk, {"title": "Corrected"})
    outside.store_outside_works([from_openalex(status="retracted", title=TITLE.upper())])
    assert (paper(DOI), paper(DOI).status, derived()) == (work, "retracted", ["Corrected"])

    edit_paper(work.pk, {"status": "public", "title": TITLE.upper()})
    assert (paper(DOI).status, paper(DOI).edits) == ("public", {"status": "public"})

    edit_paper(work.pk, {"status": "hidden"})
    link(citing("c", IN_FULL))
    link(record("copy", TITLE, doi=DOI, outside=True))
    assert (links(), derived(), paper("copy").hidden_because) == ([], [], "staff")
