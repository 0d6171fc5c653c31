import pytest

from scholars import importing
from scholars.lookup import NoSuchScholar, resolve_scholars, search_researchers
from scholars.models import Paper, Scholar
from scholars.placement import MAX_WORKS_AN_ID
from scholars.public_ids import paper_ids, scholar_ids
from tests.records import planted, record

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
PIA = {"given": "Pia", "family": "Orlund"}


def titles():
    return sorted(Paper.objects.values_list("title", flat=True))


@pytest.mark.parametrize("name", ["records.jsonl", "Records.json", "records (1).jsonl"])
def test_importing_again_makes_no_copies(load, name):
    records = [*planted(3), {"title": "No id, year or author"}]
    assert load(records).new == 10
    revision = Paper.objects.latest_revision()
    assert load(records, name).unchanged == Paper.objects.count() == 10
    assert Paper.objects.latest_revision() == revision


@pytest.mark.parametrize(
    "correction",
    [
        {"title": "Salt-marsh birds: a census"},
        {"title": "Waders of the coast"},
        {"abstract": "Rewritten from top to bottom."},
        {"year": 2022},
        {"authors": [PIA]},
        {"status": "hidden"},
    ],
)
def test_a_corrected_record_updates_its_paper(load, correction):
    original = record("1", by="bo", abstract="We counted redshank on ten marshes.", year=2021)
    load([original])
    pk = Paper.objects.get().pk
    assert load([original | correction]).changed == 1
    paper = Paper.objects.get()
    assert paper.pk == pk and correction.items() <= paper.record.as_json().items()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (record("1", "Salt marsh birds"), record("1", "Peat cores")),
        (record("1", "Reed beds", "bo", year=2020), record("1", "Peat cores", "bo", year=2020)),
        (record("1", "Annual report 2019"), record("1", "Annual report 2020")),
        (record("1", "Reeds", doi="10.1234/book"), record("1", "Peat", doi="10.1234/book")),
        (record("1", "Editorial", "bo"), record("1", "Editorial", authors=[PIA])),
        (
            {"title": "Editorial", "abstract": "On reeds."},
            {"title": "Editorial", "abstract": "Pay"},
        ),
    ],
)
def test_different_works_never_overwrite_each_other(load, first, second):
    for _ in range(2):
        load([first])
        load([second])
    assert titles() == sorted([first["title"], second["title"]])
    assert len(set(paper_ids().values())) == 2


def test_a_second_file_of_the_same_name_keeps_its_own_people(load):
    load([record("1", "Reed beds", authors=[{"id": "7", "family": "Tesk"}])])
    author = [{"id": "7", "family": "Vash"}]
    load([record("1", "Peat cores", authors=author), record("2", "Pollen", authors=author)])
    assert dict(Scholar.objects.values_list("name", "paper_count")) == {"Tesk": 1, "Vash": 2}
    assert sorted(paper_ids().values()) == ["2", "records (2)::1", "records::1"]


def test_different_ids_are_different_records_however_alike(load):
    assert load([record("1"), record("2")]).new == 2


def test_an_id_used_for_everything_is_refused_past_the_limit(load):
    report = load([record("x", f"Report {n}") for n in range(MAX_WORKS_AN_ID + 1)])
    assert (report.new, report.rejections[0].line) == (MAX_WORKS_AN_ID, MAX_WORKS_AN_ID + 1)


def test_an_interrupted_import_leaves_whole_batches_and_can_be_run_again(load, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_RECORDS", 4)
    recount, calls = importing.recount_papers, iter([True])
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(importing, "recount_papers", lambda pks: next(calls) and recount(pks))
        load(planted(3))
    assert Paper.objects.count() == 4
    assert load(planted(3)).new == 5
    assert sum(Scholar.objects.values_list("paper_count", flat=True)) == 18


def test_queries_do_not_grow_with_the_records(load, django_assert_max_num_queries):
    with django_assert_max_num_queries(25):
        load(planted(60))


@pytest.mark.parametrize(
    ("first", "second", "people"),
    [
        (PIA, {"given": "PÍA", "family": "orlund"}, 1),
        (PIA, {"family": "Orlund, Pia"}, 1),
        (PIA, PIA | {"id": "1"}, 1),
        (PIA | {"id": "1"}, {"family": "Vash", "id": "1"}, 1),
        (PIA | {"orcid": ORCID}, {"family": "Vash", "orcid": f"https://orcid.org/{ORCID}"}, 1),
        (PIA | {"id": "1", "orcid": ORCID}, PIA | {"id": "1", "orcid": OTHER_ORCID}, 1),
        (PIA | {"id": "1"}, PIA | {"id": "2"}, 2),
        (PIA | {"orcid": ORCID}, PIA | {"orcid": OTHER_ORCID}, 2),
        (PIA, {"given": "Pim", "family": "Orlund"}, 2),
    ],
)
def test_who_is_one_person(load, first, second, people):
    load([record("a", authors=[first])])
    load([record("b", "Peat", authors=[second])])
    assert Scholar.objects.count() == people


def test_one_id_twice_on_a_paper_is_one_person_and_one_name_twice_is_two(load):
    load([record("1", by="bo bo"), record("2", authors=[PIA, PIA])])
    people = Scholar.objects.order_by("pk").values_list("name", "paper_count")
    assert list(people) == [("Bo Tesk", 1), ("Pia Orlund", 1), ("Pia Orlund", 1)]


def test_scholars_are_found_by_id_orcid_or_name_but_never_guessed(load):
    namesakes = [PIA | {"id": "1", "orcid": ORCID}, PIA | {"id": "2"}]
    load([record("a", authors=namesakes), record("b", by="bo")])
    ids = scholar_ids()
    found = resolve_scholars(["2", ORCID, "TESK, bo"], ids)
    assert [ids[pk] for pk in found] == ["2", "1", "bo"]
    with pytest.raises(NoSuchScholar, match="ids: 1, 2"):
        resolve_scholars(["Pia Orlund"], ids)
    with pytest.raises(NoSuchScholar, match="Did you mean Bo Tesk"):
        resolve_scholars(["Tesk"], ids)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("li", ["X. Li", "Søren Lind", "Alice Vash"]),
        ("Lind, soren", ["Søren Lind"]),
        ("Xiaoming Li", ["X. Li"]),
        ("%", []),
    ],
)
def test_search_as_one_types(load, typed, names):
    load([record("1", authors=["Vash, Alice", "Lind, Søren", "Li, X."])])
    assert [scholar.name for scholar in search_researchers(typed)] == names
