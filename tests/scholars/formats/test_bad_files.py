import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholars.formats import limits
from scholars.formats.errors import UnreadableFile
from scholars.records import Record, Rejection
from tests.scholars.formats.samples import FORMATS, written


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def test_an_archive_is_read_file_by_file(read):
    *records, skipped = read(zipped(a=written("ris"), b=written("xlsx"), notes="Thank you"))
    assert [record.title for record in records] == ["Marais salé 1"] * 2
    assert "notes was skipped" in skipped.reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Author,Year\nTesk,2021", "no title column"),
        ("Dear librarian,\nhere they are.", "not in a supported format"),
        ("<html><body>Sign in</body></html>", "no records in a supported format"),
        ("%PDF-1.7", "it is a PDF"),
        (written("oai_dc")[:-40], "cut short"),
        (written("xlsx")[:-40], "cut short"),
        ('<!DOCTYPE dc [<!ENTITY x "y">]><dc><title>&x;</title></dc>', "entities"),
        ("<a>" * 300, "nested deeper"),
        ('[{"a": ' * 5000, "nested too deeply"),
        (gzip.compress(gzip.compress(zipped(a=zipped(b="x")))), "nested too deeply"),
        ('{"error": "Invalid", "message": "No such filter"}', "No such filter"),
    ],
)
def test_an_unreadable_file_says_why(read, content, reason):
    with pytest.raises(UnreadableFile, match=reason):
        read(content)


def test_a_dtd_is_not_loaded(read, tmp_path):
    (dtd := tmp_path / "extra.dtd").write_text('<!ENTITY x "loaded">')
    [record] = read(f'<!DOCTYPE dc SYSTEM "{dtd}"><dc><title>&x; &eacute;</title></dc>')
    assert record.title == "&x; é"


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("MAX_FILE_BYTES", written("ris")),
        ("UNPACKED_ALLOWANCE", gzip.compress(b"Title\n" + b"x" * 10**6)),
        ("UNPACKED_ALLOWANCE", zipped(a=b"x" * 10**6)),
        ("MAX_WORKBOOK_BYTES", written("xlsx")),
        ("MAX_ARCHIVE_FILES", zipped(a="a", b="b")),
        ("MAX_SHEET_ROWS", written("xlsx")),
        ("MAX_BAD_OR_BLANK_RUN", written("jsonl") + b"\n\n\n"),
        ("MAX_BAD_OR_BLANK_RUN", written("jsonl") + b"x\nx\n"),
        *[("MAX_RECORD_LENGTH", written(name)) for name in ("jsonl", "csv", "ris", "eprints")],
    ],
)
def test_input_past_a_limit_is_refused(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableFile, match=r"limit|1 lines in a row|over 1 bytes"):
        read(content)


def assert_items_or_a_clear_error(read, content):
    try:
        items = read(content)
    except UnreadableFile as error:
        assert str(error)
    else:
        assert all(item.title for item in items if isinstance(item, Record))
        assert all(item.reason for item in items if isinstance(item, Rejection))


@given(st.binary())
def test_any_bytes_give_records_or_a_clear_error(read, content):
    assert_items_or_a_clear_error(read, content)


SYNTAX = st.sampled_from([bytes([byte]) for byte in b'{}[]<>",;|\\$&#@=\n\t\x00'])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), SYNTAX | st.binary()), max_size=4)


@pytest.mark.parametrize("name", FORMATS)
@given(EDITS)
def test_a_damaged_file_gives_records_or_a_clear_error(read, name, edits):
    content = written(name)
    for place, removed, inserted in edits:
        at = int(place * len(content))
        content = content[:at] + inserted + content[at + removed :]
    assert_items_or_a_clear_error(read, content)
