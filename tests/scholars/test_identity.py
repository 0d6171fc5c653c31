import pytest

from scholars.identity import decisions
from scholars.identity.resolving import resolve_authors
from scholars.identity.staff_list import replace_staff
from scholars.importing.undoing import undo_import
from scholars.lookup.people import NoSuchScholar, resolve_scholars, search_scholars
from scholars.lookup.public_ids import paper_ids, scholar_ids
from scholars.models import Authorship, Doubt, Paper, Scholar
from scholars.records import StaffEntry
from scholars.works.editing import edit_paper
from tests.records import record

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"
PIA = {"given": "Pia", "family": "Orlund"}
SUBJECTS = "reeds peat wages films scribes ports bees storage asthma rents cells verbs".split()  # noqa: SIM905


@pytest.fixture
def first_authors(load):
    """Import papers with these bylines, numbered from `start`; give all first authors' keys."""

    def first_authors(*bylines, start=0, **options):
        numbered = enumerate(bylines, start)
        load([record(str(n), SUBJECTS[n % 12], authors=names) for n, names in numbered], **options)
        resolve_authors()
        firsts = Authorship.objects.filter(position=0).order_by("paper")
        return list(firsts.values_list("scholar", flat=True))

    return first_authors


def pattern(keys):
    """[7, 7, 9] as "aab"."""
    return "".join("abcdefghijklmnop"[list(dict.fromkeys(keys)).index(key)] for key in keys)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PIA, {"given": "PÍA", "family": "orlund"}),
        (PIA, {"family": "Orlund, Pia"}),
        (PIA, {"family": "Pia Orlund"}),
        (PIA, {"family": "Orlund P"}),
        (PIA, "Orlund, P."),
        (PIA, "Orlund, Pia M."),
        (PIA, {"given": "Orlund", "family": "Pia"}),
        ("van der Orlund, Pia", "Orlund, Pia van der"),
        ("Tesk, Bo R., Jr.", "Tesk, Bo R."),
        ("Li, Xiao-Ming", "Li, Xiaoming"),
        ("林岫嵐", "林, 岫嵐"),
        ("歐陽澔汀", "欧阳澔汀"),
        ("كياني, نيكا", "کیانی, نیکا"),
        ("حسن\u200cلی, نیکا", "نیکا حسن لی"),
        (PIA, PIA | {"id": "1"}),
        (PIA | {"id": "1"}, {"family": "Vash", "id": "1"}),
        (PIA | {"orcid": ORCID}, {"family": "Vash", "orcid": f"https://orcid.org/{ORCID}"}),
        (PIA | {"id": "1", "orcid": ORCID}, PIA | {"id": "1", "orcid": OTHER_ORCID}),
    ],
)
def test_one_person(first_authors, first, second):
    assert pattern(first_authors([first], [second])) == "aa"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PIA | {"id": "1"}, PIA | {"id": "2"}),
        (PIA | {"orcid": ORCID}, PIA | {"orcid": OTHER_ORCID}),
        (PIA, "Orlund, Per"),
        ("Orlund, P. A.", "Orlund, P. B."),
        ("Wang, W.", "Wang, W."),
        ("Li, Wei", "Wei, Li"),
        ("林岫嵐", "林岫汀"),
        (
            {"given": "Wei", "family": "Wang", "affiliation": "Marsh Institute"},
            {"given": "Wei", "family": "Wang", "affiliation": "School of Economics"},
        ),
    ],
)
def test_two_people(first_authors, first, second):
    assert pattern(first_authors([first], [second])) == "ab"


def test_twelve_people_called_li_x_are_told_apart_by_their_co_authors(first_authors):
    bylines = [
        ["Li, X.", f"{subject.title()}son, A.", f"{subject.title()}ova, B."] for subject in SUBJECTS
    ]
    assert pattern(first_authors(*bylines, *bylines)) == "abcdefghijkl" * 2


def test_an_initial_goes_by_co_authors_and_without_any_waits_for_staff(first_authors):
    bylines = [[PIA, "Tesk, Bo"], ["Orlund, Per", "Vash, Ilo"], ["Orlund, P.", "Vash, Ilo"]]
    assert pattern(first_authors(*bylines)) == "abb"
    assert pattern(first_authors(["Orlund, P."], start=3)) == "abbc"
    assert Doubt.objects.count() == 2


def test_two_authors_of_a_paper_are_two_unless_an_id_says_otherwise(load):
    load([record("1", by="bo bo"), record("2", authors=[PIA, PIA])])
    resolve_authors()
    people = Scholar.objects.order_by("pk").values_list("name", "paper_count")
    assert list(people) == [("Bo Tesk", 1), ("Pia Orlund", 1), ("Pia Orlund", 1)]


def test_an_organisation_has_an_id_but_no_page(load, command):
    load([record("1", authors=[{"family": "Dune and Reed Trust"}, PIA])])
    assert [bool(a["scholar"]) for a in command("export", "papers")[0]["authors"]] == [True, True]
    assert [person["name"] for person in command("export", "scholars")] == ["Pia Orlund"]


def test_a_second_file_of_the_same_name_keeps_its_own_people(load):
    load([record("1", "Reed beds", authors=[{"id": "7", "family": "Tesk"}])])
    author = [{"id": "7", "family": "Vash"}]
    load([record("1", "Peat cores", authors=author), record("2", "Pollen", authors=author)])
    resolve_authors()
    assert dict(Scholar.objects.values_list("name", "paper_count")) == {"Tesk": 1, "Vash": 2}
    assert sorted(paper_ids().values()) == ["2", "records (2)::1", "records::1"]


def test_outside_papers_tell_nothing_about_our_people(first_authors):
    first_authors(["Orlund, P."], ["Tesk, Bo"])
    found = first_authors([PIA], ["Tesk, Bo"], start=2, outside=True)
    assert pattern(found) == "abcb"
    assert dict(Scholar.objects.researchers().values_list("name", "paper_count")) == {
        "P. Orlund": 1,
        "Bo Tesk": 1,
    }


def test_people_keep_their_address_as_records_come_and_go(first_authors):
    [key] = first_authors(["Orlund, P."])
    assert first_authors([PIA], start=1) == [key, key]
    assert Scholar.objects.get().name == "Pia Orlund"
    [_, _, bo] = first_authors(["Tesk, Bo"], start=2)
    undo_import()
    assert not Scholar.objects.researchers().filter(pk=bo).exists()
    assert first_authors(["Tesk, Bo"], start=2) == [key, key, bo]


def test_when_new_evidence_joins_two_people_the_old_address_redirects(first_authors, client):
    keys = first_authors([PIA | {"orcid": ORCID}], ["Vash, Pia"])
    [kept] = set(first_authors([{"given": "Pia", "family": "Vash", "orcid": ORCID}], start=2))
    [gone] = set(keys) - {kept}
    assert client.get(f"/researchers/{gone}/").url == f"/researchers/{kept}/"


def test_a_merge_shows_at_once_outlasts_imports_and_can_be_undone(first_authors):
    pia, vash = first_authors([PIA], ["Vash, Pia"])
    decision = decisions.merge(*Scholar.objects.order_by("pk"))
    assert Scholar.objects.researchers().get().paper_count == 2
    assert Scholar.objects.get(pk=vash).merged_into_id == pia
    assert first_authors(["Vash, Pia"], start=2) == [pia] * 3
    decisions.undo(decision)
    assert Scholar.objects.researchers().count() == 2
    assert first_authors() == [pia, vash, vash]


def test_a_split_outlasts_imports_and_a_changed_byline_and_can_be_undone(first_authors):
    key, *_ = first_authors([PIA], [PIA], [PIA])
    paper = Paper.objects.get(local_id="2")
    decision = decisions.split(Scholar.objects.get(), [paper.pk])
    assert pattern(first_authors([PIA], [PIA], [PIA])) == "aab"
    edit_paper(paper.pk, {"authors": [{"family": "Tesk"}, PIA]})
    resolve_authors()
    other = paper.authorships.get(position=1).scholar_id
    assert decision.people == [key, other]
    decisions.undo(decision)
    resolve_authors()
    assert Scholar.objects.get(pk=key).paper_count == 3
    assert Scholar.objects.get(pk=other).merged_into_id == key


def test_people_kept_apart_leave_the_queue_for_good(first_authors):
    first_authors([PIA], ["Orlund, Per"], ["Orlund, P."])
    doubt = Doubt.objects.first()
    decisions.keep_apart(doubt.first, doubt.second)
    resolve_authors()
    pair = [doubt.first_id, doubt.second_id]
    assert Scholar.objects.researchers().filter(pk__in=pair).count() == 2
    assert not Doubt.objects.filter(first__in=pair, second__in=pair).exists()


@pytest.mark.parametrize(
    ("bylines", "why"),
    [
        ([[PIA | {"orcid": ORCID}], [PIA | {"orcid": OTHER_ORCID}]], "different ORCIDs"),
        ([[PIA, "Orlund, P."]], "Both are authors"),
    ],
)
def test_staff_cannot_merge_what_must_be_two(first_authors, bylines, why):
    first_authors(*bylines)
    with pytest.raises(decisions.Refused, match=why):
        decisions.merge(*Scholar.objects.all())


def test_decisions_on_one_person_are_undone_from_the_latest(first_authors):
    first_authors([PIA], ["Vash, Pia"], ["Tesk, Pia"])
    a, b, c = Scholar.objects.order_by("pk")
    earlier, _ = decisions.merge(a, b), decisions.merge(a, c)
    with pytest.raises(decisions.Refused, match="later decision first"):
        decisions.undo(earlier)


def test_the_staff_list_names_our_people_and_tells_namesakes_apart(first_authors):
    replace_staff(
        [
            StaffEntry("Pia", "Orlund", department="Ecology"),
            StaffEntry("Xin", "Li", department="Marsh Ecology"),
            StaffEntry("Xue", "Li", department="Labour Economics"),
            StaffEntry("Bo", "Tesk", ORCID),
        ]
    )
    keys = first_authors(
        ["Orlund, P."],
        [{"given": "X.", "family": "Li", "affiliation": "Labour Economics"}],
        [{"given": "B.", "family": "Formername", "orcid": ORCID}],
        ["Vash, Ilo"],
    )
    assert [(s.name, s.ours, s.department) for s in Scholar.objects.in_order(keys)] == [
        ("Pia Orlund", True, "Ecology"),
        ("Xue Li", True, "Labour Economics"),
        ("Bo Tesk", True, ""),
        ("Ilo Vash", False, ""),
    ]


def test_a_listed_person_merged_with_an_author_stays_so_with_a_new_list(first_authors):
    staff = [StaffEntry("Pia", "Orlund", email="pia@example.org")]
    replace_staff(staff)
    first_authors(["Vash, Pia"])
    decisions.merge(*Scholar.objects.all())
    replace_staff([StaffEntry("Bo", "Tesk"), *staff])
    resolve_authors()
    assert [(s.name, s.ours) for s in Scholar.objects.researchers()] == [("Pia Orlund", True)]


def test_scholars_are_found_by_id_orcid_or_name_but_never_guessed(load):
    namesakes = [PIA | {"id": "1", "orcid": ORCID}, PIA | {"id": "2"}]
    load([record("a", authors=namesakes), record("b", by="bo")])
    resolve_authors()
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
def test_search_as_one_types(first_authors, typed, names):
    first_authors(["Vash, Alice", "Lind, Søren", "Li, X."])
    assert [scholar.name for scholar in search_scholars(typed)] == names
