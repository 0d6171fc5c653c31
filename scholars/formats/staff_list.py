"""A university's list of its researchers, as CSV, TSV or xlsx."""

import re
from collections.abc import Iterator
from pathlib import Path

from scholars.formats.archives import documents, opened
from scholars.formats.drafts import table
from scholars.formats.errors import UnreadableFile
from scholars.formats.tables import column_key, columns_for, read_tables, surplus, values_in
from scholars.records import Rejection, StaffEntry, clean_orcid, clean_text
from scholars.records.names import split_name

COLUMNS = table(
    name="name fullname displayname staffname employeename researchername researcher person"
    " author employee 姓名",
    given="given givenname givennames firstname firstnames forename forenames first vorname prenom",
    family="family familyname lastname surname last nachname nom",
    orcid="orcid orcidid orcididentifier",
    email="email emailaddress mail workemail",
    department="department dept departmentname unit organisationalunit organizationalunit"
    " institute school faculty division affiliation",
)
TITLES = re.compile(r"^(?:(?:Prof|Professor|Dr|Mr|Mrs|Ms)\.? )+")
MAX_CELL_LENGTH = 500
NO_NAMES = "it has no column of names; call it “Name”, or use “Given name” and “Family name”"


def read_staff_list(path: Path) -> Iterator[StaffEntry | Rejection]:
    """Raises UnreadableFile where it can go no further."""
    found = False
    with opened(path) as file:
        for _, stream in documents(file, path.stat().st_size):
            for header, rows in read_tables(stream, header_score):
                found = True
                columns = columns_for(COLUMNS, [column_key(name) for name in header])
                for row in rows:
                    if isinstance(row, Rejection):
                        yield row
                    else:
                        rejection = surplus(header, row.line, row.cells)
                        yield rejection or entry_of(values_in(row.cells, columns), row.line)
    if not found:
        raise UnreadableFile(NO_NAMES)


def header_score(cells: list[str]) -> int:
    fields = {field for field, _ in columns_for(COLUMNS, [column_key(cell) for cell in cells])}
    return len(fields) if fields & {"name", "family"} else 0


def entry_of(values: dict[str, list[str]], line: int) -> StaffEntry | Rejection:
    cells = {field: clean_text(values.get(field, [""])[0]) for field in COLUMNS}
    if any(len(cell) > MAX_CELL_LENGTH for cell in cells.values()):
        return Rejection(line, f"a cell is longer than the limit of {MAX_CELL_LENGTH}")
    given, family, name = cells["given"], cells["family"], cells["name"]
    if not (given and family) and name:
        # Beside a column for one part of the name, "Name" may hold just the other part.
        part = given or family
        if part and part.lower() not in name.lower():
            given = given or name
            family = family or name
        else:
            given, family = split_name(TITLES.sub("", name))
    if not family:
        return Rejection(line, "it has no name")
    orcid = clean_orcid(cells["orcid"])
    if not orcid and re.search("[1-9]", cells["orcid"]):
        return Rejection(line, f"“{cells['orcid']}” is not an ORCID, such as 0000-0002-1825-0097")
    email = cells["email"].removeprefix("mailto:") if "@" in cells["email"] else ""
    return StaffEntry(given, family, orcid, email, cells["department"])
