import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars import readers
from scholars.readers import jsonl, read_file
from scholars.readers.errors import UnreadableFile
from scholars.records import Record, Rejection

LINE = '{"id": "1", "title": "Marais salé"}\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "upload"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_file(path))

    return read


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
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_the_rest_are_read(read, line, reason):
    first, bad, last = read(LINE.encode() + b"\n" + line + b"\n" + LINE.encode())
    assert (first.id, last.id, bad.line) == ("1", "1", 3)
    assert reason in bad.reason


def test_a_file_cut_short_says_so(read):
    with pytest.raises(UnreadableFile, match="cut short"):
        read(gzip.compress(LINE.encode() * 1000)[:-20])


@pytest.mark.parametrize(
    ("module", "limit"),
    [(jsonl, "MAX_LINE_LENGTH"), (jsonl, "MAX_BAD_OR_BLANK_RUN"), (readers, "MAX_UNPACKED_BYTES")],
)
def test_input_past_a_limit_is_refused(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(UnreadableFile, match="10"):
        read(gzip.compress((LINE + "\n" * 20).encode()))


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
        assert read(json.dumps(item.as_json())) == [item]


@given(st.binary())
def test_any_bytes_give_rejections_or_a_clear_error(read, content):
    with suppress(UnreadableFile):
        assert all(item.reason for item in read(content))
