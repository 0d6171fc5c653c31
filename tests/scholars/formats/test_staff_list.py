import pytest

from scholars.formats.errors import UnreadableFile
from scholars.formats.staff_list import read_staff_list
from scholars.records import StaffEntry
from tests.scholars.formats.samples import ORCID, workbook

DETAILS = ["ORCID iD", "E-mail", "Department"]
PIA = [f"https://orcid.org/{ORCID}", "pia@example.org", "Ecology"]


@pytest.fixture
def staff(tmp_path):
    def staff(content):
        (path := tmp_path / "upload").write_bytes(content)
        return list(read_staff_list(path))

    return staff


def separated(rows, separator):
    return "\n".join(separator.join(row) for row in rows).encode()


@pytest.mark.parametrize(
    "content",
    [
        separated([["Name", *DETAILS], ["Dr Pia van Orlund", *PIA]], ","),
        separated([["Full name", *DETAILS], ["van Orlund, Pia", *PIA]], "\t"),
        separated([["Name", "Surname", *DETAILS], ["Pia", "van Orlund", *PIA]], ";"),
        workbook([["Staff"], ["Last name", "First name", *DETAILS], ["van Orlund", "Pia", *PIA]]),
    ],
    ids=["csv", "tsv", "semicolons", "xlsx"],
)
def test_lists_as_people_keep_them(staff, content):
    assert staff(content) == [StaffEntry("Pia", "van Orlund", ORCID, "pia@example.org", "Ecology")]


def test_bad_rows_are_named(staff):
    nameless, mistyped = staff(b"Name,ORCID\n,n/a\nBo Tesk,0000-0002-18\n")
    assert str(nameless) == "line 2: it has no name"
    assert "not an ORCID" in mistyped.reason


def test_a_list_needs_names(staff):
    with pytest.raises(UnreadableFile, match="no column of names"):
        staff(b"E-mail\npia@example.org\n")
