"""Records and people, with the limits of their fields."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    model_validator,
)

from scholars.records.dates import clean_year, year_in
from scholars.records.identifiers import clean_doi, clean_orcid
from scholars.records.name_keys import full_name
from scholars.records.names import is_organisation, split_name
from scholars.records.references import Reference, clean_references
from scholars.records.text import clean_text

QUALIFIER = "::"  # joins a source to an id where two sources use the same one
MAX_LINE = 10_000  # characters
MAX_ITEMS = 50_000  # in a list of texts or of references


def as_list(value: Any) -> Any:
    """Lists are often typed as one text, with semicolons."""
    items = re.split(r";\s|;(?=\D)|\|+", value) if isinstance(value, str) else value
    if not isinstance(items, list):
        return [items]
    return [item for item in map(clean_text, items) if item not in (None, "", {})]


def as_references(value: Any) -> list[Reference]:
    items = value if isinstance(value, list) else as_list(value)
    if len(items) > MAX_ITEMS:
        raise ValueError(f"is longer than the limit of {MAX_ITEMS:,}")
    return clean_references(items)


def lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def is_true(value: Any) -> bool:
    """Any other value is a no, as a file may use the same key for something else."""
    return lower_case(value) in (True, "true")


def given_fields(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key.strip().lower(): value for key, value in data.items() if value not in (None, "")}


Label = Annotated[str, Field(max_length=500), BeforeValidator(clean_text)]
Line = Annotated[str, Field(max_length=MAX_LINE), BeforeValidator(clean_text)]
Lines = Annotated[
    list[Annotated[str, Field(max_length=MAX_LINE)]],
    Field(max_length=MAX_ITEMS),
    BeforeValidator(as_list),
]
# `as_references` is all the validation that they need: a second pass would double the time.
References = Annotated[
    list[Reference],
    GetPydanticSchema(lambda _, schema_of: schema_of(Any)),
    BeforeValidator(as_references),
]


class Person(BaseModel):
    given: Label = ""
    family: Label = ""
    id: Label = ""
    orcid: Annotated[Label, AfterValidator(clean_orcid)] = ""
    affiliation: Line = ""
    organisation: bool = False

    @model_validator(mode="before")
    @classmethod
    def read_name(cls, data: Any) -> Any:
        data = given_fields({"name": data} if isinstance(data, str) else data)
        if not isinstance(data, dict):
            return data
        if "family" not in data:
            name = clean_text(data.get("name") or data.pop("given", ""))
            if not isinstance(name, str) or not (name or {"id", "orcid"} & data.keys()):
                raise ValueError("has no name: give “family”, and “given” if there is one")
            if data.get("organisation") is True:
                data.update(given="", family=name)
            else:
                data["given"], data["family"] = split_name(name)
        family = data["family"]
        unsplit = not clean_text(data.get("given")) and isinstance(family, str)
        if unsplit and len(family) < 10_000 and is_organisation(clean_text(family)):
            data["organisation"] = True
        return data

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
    references: References = Field(default_factory=list)
    status: Annotated[Literal["public", "retracted", "hidden"], BeforeValidator(lower_case)] = (
        "public"
    )
    outside: bool = False
    authors: People = Field(default_factory=list)
    advisors: People = Field(default_factory=list)
    line: int = Field(default=0, exclude=True)  # where it stands in its file
    # It comes from an index, such as OpenAlex or Scopus, and not from the university.
    indexed: Annotated[bool, BeforeValidator(is_true)] = Field(default=False, exclude=True)
    # Its export holds private items too, and cannot say which they are.
    unconfirmed: bool = Field(default=False, exclude=True)
    # It is a line of `export papers`, which says more than the record's own source did.
    exported: bool = Field(default=False, exclude=True)
    # The fields that its file states to be empty. None if the format has no way to say so.
    blank: frozenset[str] | None = Field(default=None, exclude=True)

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
        if self.blank:  # one field can fill another, as a date gives the year
            self.blank = frozenset(name for name in self.blank if not getattr(self, name))
        return self

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class Deletion(NamedTuple):
    """A source's word that the record with this id is gone."""

    id: str
    line: int = 0
    source: str = ""  # if the file names one


class Rejection(NamedTuple):
    line: int
    reason: str
    id: str = ""  # if a server listed it under one
    not_a_paper: bool = False  # it was read well, and describes a person, a journal or the like

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


Item = Record | Deletion | Rejection


def is_unreadable(item: Item) -> bool:
    return isinstance(item, Rejection) and not item.not_a_paper


class StaffEntry(NamedTuple):
    """One row of a staff list."""

    given: str
    family: str
    orcid: str = ""
    email: str = ""
    department: str = ""
