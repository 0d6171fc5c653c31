import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars.formats.errors import UnreadableFile
from scholars.records import Record, Rejection

LINE = '{"id": "1", "title": "Marais salé"}\n'


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.replace("\n", "\r\n"),
        f"\n \n{LINE}\n",
        gzip.compress(LINE.encode()),
        '{"ID": 1, " Title ": "  Marais \\n salé", "abstract": null, "year": "n.d."}',
    ],
)
def test_files_as_people_save_them_read_alike(read, content):
    assert [r.as_json() for r in read(content)] == [{"id": "1", "title": "Marais salé"}]


@pytest.mark.parametrize(
    ("given_as", "field", "value"),
    [
        ({"year": "2021"}, "year", 2021),
        ({"year": 2021.0}, "year", 2021),
        ({"date": "9 April 2021"}, "year", 2021),
        ({"date": "04/09/98"}, "year", 1998),
        ({"keywords": "waders; reeds"}, "keywords", ["waders", "reeds"]),
        ({"references": [3, None, "r4"]}, "references", ["3", "r4"]),
        ({"status": " Hidden"}, "status", "hidden"),
        ({"doi": "https://doi.org/10.1234/x"}, "doi", "10.1234/x"),
        ({"authors": "Orlund, Pia"}, "authors", [{"given": "Pia", "family": "Orlund"}]),
        ({"authors": [{"family": "Tesk", "orcid": "n/a"}]}, "authors", [{"family": "Tesk"}]),
        ({"abstract": "تالاب\u200cها\u0000"}, "abstract", "تالاب\u200cها"),
    ],
)
def test_fields_as_people_type_them(read, given_as, field, value):
    [record] = read(json.dumps({"title": "T", **given_as}))
    assert record.as_json()[field] == value


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"title": "Cut', "not JSON"),
        (b"[1]", "not a record"),
        (b'{"title": " "}', "no title"),
        (b'{"abstract": "A"}', "no title"),
        (b'{"title": "T", "year": "soon"}', "holds no year"),
        (b'{"title": "T", "status": "draft"}', "status should be 'public', 'retracted' or"),
        (b'{"title": "T", "authors": [{"affiliation": "U"}]}', "authors 1 has no name"),
        (b'{"title": "sal\xe9"}', "not UTF-8"),
        (b'{"title": "' + b"x" * 10_001 + b'"}', "limit of 10,000"),
        (b"[" * 100_000, "nested too deeply"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(read, line, reason):
    first, bad, last = read(LINE.encode() + b"\n" + line + b"\n" + LINE.encode())
    assert (first.id, last.id, bad.line) == ("1", "1", 3)
    assert reason in bad.reason


def test_a_file_cut_short_says_so(read):
    with pytest.raises(UnreadableFile, match="cut short"):
        read(gzip.compress(LINE.encode() * 1000)[:-20])


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_of_records_is_read_across_chunks(read, indent):
    records = [{"id": str(n), "title": "Reed beds " * 30 + "salés"} for n in range(2000)]
    assert [r.as_json() for r in read(json.dumps(records, indent=indent))] == records


def test_an_array_cut_between_records_says_so(read):
    with pytest.raises(UnreadableFile, match="cut short"):
        read('[{"title": "Reed beds"},')


def test_text_is_not_taken_for_markup_or_latex(read):
    record = {"title": r"RETRACTED: <i> &amp; $\alpha$ {\"o}--", "year": 1383, "language": "fa"}
    assert read(json.dumps(record))[0].as_json() == record


def test_an_organisation_is_known_by_its_name(read):
    [record] = read(json.dumps({"title": "T", "authors": [{"family": "Dune Trust"}, "Bo Tesk"]}))
    assert [author.organisation for author in record.authors] == [True, False]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["given", "family", "name", "id", "orcid"]), inner)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(Record.model_fields)), JSON, max_size=2))
def test_any_values_give_a_rejection_or_a_record_that_reads_back_the_same(read, fields):
    [item] = read(json.dumps({"title": "T", **fields}))
    if not isinstance(item, Rejection):
        [again] = read(json.dumps(item.as_json()))
        assert again.model_dump() == item.model_dump()


def test_references_may_be_objects_and_a_bad_one_costs_only_itself(read):
    full = {
        "id": "r1",
        "doi": "10.1234/a",
        "identifiers": ["pmid:5"],
        "title": "Mud",
        "year": 1999,
        "authors": [{"given": "Pia", "family": "Orlund"}],
    }
    typed = {"Title": "Sand", "year": "2001", "volume": 4, "authors": "Tesk, B.; Ilo Vash"}
    bad = [[1], True, {"doi": "none"}, "x" * 1001, {"title": ["?"], "year": 12, "authors": [{}]}]
    references = [full, *bad, typed, {"doi": "https://doi.org/10.1234/b"}, {"id": 9}]
    [record] = read(json.dumps({"title": "T", "references": references}))
    people = [{"given": "B.", "family": "Tesk"}, {"given": "Ilo", "family": "Vash"}]
    sand = {"title": "Sand", "year": 2001, "volume": "4", "authors": people}
    assert record.as_json()["references"] == [full, sand, "10.1234/b", "9"]


def test_too_many_references_are_refused(read):
    [rejection] = read(json.dumps({"title": "T", "references": ["r"] * 50_001}))
    assert rejection.reason == "references is longer than the limit of 50,000"
