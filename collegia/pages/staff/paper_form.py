"""The form in which staff edit a work."""

from typing import Any

from django import forms
from pydantic import ValidationError

from collegia.pages.common.forms import ChangesOnly
from scholars.formats.errors import describe
from scholars.models import Paper
from scholars.records import DOI, Record, clean_text
from scholars.records.bylines import align
from scholars.records.dates import year_in
from scholars.records.fields import BLANK_FIELDS, BYLINES, Fields
from scholars.records.name_keys import name_parts
from scholars.works.work import Work

LISTS = ("keywords", "subjects")
NAME = ("given", "family", "organisation")


def lines(rows: int, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        required=False, widget=forms.Textarea({"rows": rows}), help_text=help_text
    )


class PaperForm(ChangesOnly, forms.Form):
    status = forms.ChoiceField(
        choices=[
            (Paper.Status.PUBLIC, "Public"),
            (Paper.Status.RETRACTED, "Retracted: labelled, and never recommended"),
            (Paper.Status.HIDDEN, "Withdrawn: seen by staff alone"),
        ]
    )
    title = forms.CharField()
    authors = lines(4, "One on each line, as “Family, Given”.")
    advisors = lines(2)
    abstract = lines(9)
    keywords = lines(3, "One on each line.")
    subjects = lines(2)
    year = forms.CharField(required=False)
    date = forms.CharField(required=False)
    venue = forms.CharField(required=False)
    volume = forms.CharField(required=False)
    issue = forms.CharField(required=False)
    pages = forms.CharField(required=False)
    doi = forms.CharField(required=False, label="DOI")
    url = forms.CharField(required=False, label="Link")

    def __init__(self, work: Work, data: Any = None) -> None:
        self.paper = work.paper
        initial = {name: as_typed(name, getattr(self.paper, name)) for name in self.base_fields}
        super().__init__(data, initial=initial | {"status": work.stated_status})
        self.values: Fields = {}  # of the changed fields, cleaned as an import would clean them

    def clean(self) -> None:
        if self.errors:
            return
        typed = {name: as_given(name, text) for name, text in self.changes.items()}
        try:
            record = Record.model_validate({"title": self.paper.title, **typed})
        except ValidationError as error:
            raise forms.ValidationError(f"Not saved: {describe(error)}.") from error
        cleaned: Fields = BLANK_FIELDS | record.as_json() | {"status": record.status}
        self.values = {name: cleaned[name] for name in typed}
        for role in self.values.keys() & set(BYLINES):
            self.values[role] = keeping_details(
                getattr(self.paper, role), typed[role], cleaned[role]
            )
        self.check_links()
        self.check_dates()

    def check_links(self) -> None:
        doi = self.values.get("doi")
        if doi and not DOI.fullmatch(doi):
            self.add_error("doi", "That is no DOI. One looks like 10.1234/abc.")
        url = self.values.get("url")
        if url and not url.lower().startswith(("http://", "https://")):
            self.add_error("url", "A link starts with https:// or http://.")

    def check_dates(self) -> None:
        """A new date sets the year. A new year takes away a date of another year."""
        if "year" in self.values and self.cleaned_data["year"] and not self.values["year"]:
            self.add_error("year", "That is no year.")
        if date := self.values.get("date"):
            year = year_in(date)
            if year is None:
                self.add_error("date", "A date needs its year, as in 2021-04-09.")
            elif self.values.setdefault("year", year) != year:
                self.add_error("date", "The date is in another year than the one above.")
        elif "year" in self.values and year_in(self.paper.date) != self.values["year"]:
            self.values["date"] = ""


def keeping_details(stored: list[Fields], lines: list[str], read: list[Fields]) -> list[Fields]:
    """A name that was left alone or respelled keeps its ids, ORCID and affiliation."""
    unchanged = {byline_form(person): person for person in stored}
    people = []
    for line, person in zip(lines, read, strict=True):
        if line in unchanged:
            people.append({key: unchanged[line][key] for key in NAME if key in unchanged[line]})
        else:
            people.append(person)
    for old_place, place in align(stored, people).items():
        details = {key: value for key, value in stored[old_place].items() if key not in NAME}
        people[place] = details | people[place]
    return people


def byline_form(person: Fields) -> str:
    return ", ".join(name_parts(person)) or "Unnamed"


def as_typed(name: str, value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(byline_form, value) if name in BYLINES else value)
    return str(value or "")


def as_given(name: str, text: str) -> Any:
    if name in BYLINES + LISTS:
        return list(filter(None, map(clean_text, text.splitlines())))
    return text
