"""The record that every reader yields, and the cleaning that its fields get on the way in."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import unquote

from dateutil import parser as dates
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from scholars.identity.names import full_name

QUALIFIER = "::"  # joins a source to an id where two sources use the same one
UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
DOI = re.compile(r"(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.I)
ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])", re.I)
YEAR = re.compile(r"(?<!\d)(\d{4})(?:[01]\d[0-3]\d)?(?!\d)")
NO_YEAR = re.compile(r"\W*(0|n\W*[ad]|s\W*d|none|unknown|undated|in press|forthcoming)?\W*", re.I)


def clean_text(value: Any) -> Any:
    """One line of printable text. Numbers are text too: ids and volumes often come as them."""
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) in (int, float):
        return str(value)
    return " ".join(UNPRINTABLE.sub("", value).split()) if isinstance(value, str) else value


def clean_doi(text: str) -> str:
    """
    >>> clean_doi("https://doi.org/10.1234/AB%2Fc")
    '10.1234/AB/c'
    """
    match = DOI.fullmatch(unquote(text) if "doi.org/" in text.lower() else text)
    return match[1] if match else text


def clean_orcid(text: str) -> str:
    """The bare ORCID. A filler such as "n/a" is dropped, or its users would be one person."""
    match = ORCID.search(text)
    orcid = "-".join(match.groups()).upper() if match else ""
    return orcid if orcid.strip("0-") else ""


def year_in(text: str) -> int | None:
    """The year of a date in any usual spelling.

    >>> [year_in(text) for text in ("2021-04-09", "9.4.2021", "09-Apr-21", "spring")]
    [2021, 2021, 2021, None]
    """
    if match := YEAR.search(text):
        return int(match[1])
    try:
        found = dates.parse(text, default=datetime.min, ignoretz=True).year
    except (ValueError, OverflowError):
        return None
    # A two-digit year means the latest one that has begun, or is about to.
    return None if found == 1 else found - 100 * (found > datetime.now().year + 1)


def clean_year(value: Any) -> Any:
    text = clean_text(value)
    if not isinstance(text, str):
        raise ValueError("should be a year, such as 2021")
    if NO_YEAR.fullmatch(text):
        return None
    if year := year_in(re.sub(r"^([12])[, ](\d{3})$", r"\1\2", text)[:100]):
        return year
    raise ValueError(f"“{text[:40]}” holds no year")


def as_list(value: Any) -> Any:
    """Lists are often typed as one text, with semicolons."""
    items = re.split(r";\s|;(?=\D)|\|+", value) if isinstance(value, str) else value
    if not isinstance(items, list):
        return [items]
    return [item for item in items if item is not None and item != {} and clean_text(item) != ""]


def lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def given_fields(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key.strip().lower(): value for key, value in data.items() if value not in (None, "")}


Label = Annotated[str, Field(max_length=500), BeforeValidator(clean_text)]
Line = Annotated[str, Field(max_length=10_000), BeforeValidator(clean_text)]
Lines = Annotated[list[Line], Field(max_length=50_000), BeforeValidator(as_list)]


class Person(BaseModel):
    given: Label = ""
    family: Label = ""
    id: Label = ""
    orcid: Annotated[Label, AfterValidator(clean_orcid)] = ""
    affiliation: Line = ""
    organisation: bool = False

    @model_validator(mode="before")
    @classmethod
    def split_name(cls, data: Any) -> Any:
        data = given_fields({"name": data} if isinstance(data, str) else data)
        if not isinstance(data, dict) or "family" in data:
            return data
        name = clean_text(data.get("name") or data.pop("given", ""))
        if not (name and isinstance(name, str)) and not {"id", "orcid"} & data.keys():
            raise ValueError("has no name: give “family”, and “given” if there is one")
        family, _, given = str(name).partition(",")
        return {**data, "family": family, "given": given}

    @property
    def name(self) -> str:
        return full_name(self.given, self.family) or self.id or self.orcid


People = Annotated[list[Person], Field(max_length=20_000), BeforeValidator(as_list)]


class Record(BaseModel):
    id: Label = ""
    source: Label = ""
    type: Label = ""
    title: Annotated[Line, Field(min_length=1)]
    abstract: Annotated[str, Field(max_length=200_000), BeforeValidator(clean_text)] = ""
    keywords: Lines = Field(default_factory=list)
    year: Annotated[int | None, Field(le=2200), BeforeValidator(clean_year)] = None
    date: Label = ""
    venue: Line = ""
    volume: Label = ""
    issue: Label = ""
    pages: Label = ""
    language: Label = ""
    doi: Annotated[Label, AfterValidator(clean_doi)] = ""
    identifiers: Lines = Field(default_factory=list)
    url: Line = ""
    subjects: Lines = Field(default_factory=list)
    references: Lines = Field(default_factory=list)
    status: Annotated[Literal["public", "retracted", "hidden"], BeforeValidator(lower_case)] = (
        "public"
    )
    outside: bool = False
    authors: People = Field(default_factory=list)
    advisors: People = Field(default_factory=list)
    line: int = Field(default=0, exclude=True)  # where it stands in its file

    @model_validator(mode="before")
    @classmethod
    def drop_blanks(cls, data: Any) -> Any:
        return given_fields(data)

    @model_validator(mode="after")
    def complete(self) -> "Record":
        if self.year is None and self.date:
            self.year = year_in(self.date)
        if self.source:
            self.id = self.id.removeprefix(self.source + QUALIFIER)
        return self

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class Deletion(NamedTuple):
    """A source's word that the record with this id is gone."""

    id: str
    line: int = 0


class Rejection(NamedTuple):
    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


Item = Record | Deletion | Rejection


class StaffEntry(NamedTuple):
    """One row of a staff list."""

    given: str
    family: str
    orcid: str = ""
    email: str = ""
    department: str = ""
