"""Add, describe and delete the paper rows of works that have no record."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from scholars.citations.algorithms.traits import Traits
from scholars.database.bulk import among, as_column, insert_numbered
from scholars.models import Paper, Referent
from scholars.models.repository import asking_what_is_kept
from scholars.records.fields import BLANK_FIELDS, Fields
from scholars.works.updating import save_derived_works
from scholars.works.work import DERIVED_SOURCE, derived_id, load_derived_works

# What it cites is linked at once, and its identifiers are its referent's.
DESCRIBING = [name for name in BLANK_FIELDS if name not in ("references", "identifiers")]
BLANK_COLUMNS = {name: as_column(blank) for name, blank in BLANK_FIELDS.items()}


class Description(NamedTuple):
    fields: Mapping[str, Any]  # as a reference or a record has them
    traits: Traits  # of its referent, which may know a DOI or year that the fields lack
    is_news: bool = True  # it may say what the work's row does not
    replaces: bool = False  # else it only fills gaps. A blank never replaces anything

    def said(self) -> Fields:
        fields = self.fields
        said = {name: fields[name] for name in DESCRIBING if fields.get(name)}
        if self.traits.doi and said.get("doi", "").lower() != self.traits.doi:
            said["doi"] = self.traits.doi
        if self.traits.year:
            said.setdefault("year", self.traits.year)
        return said


def add_papers(described: Iterable[tuple[int, Fields]], hidden_because: str = "") -> list[int]:
    """One for each referent with its fields. They need none of the checks that records get."""
    status = (Paper.Status.HIDDEN if hidden_because else Paper.Status.PUBLIC).value
    constant = {
        "source": DERIVED_SOURCE,
        "status": status,
        "hidden_because": hidden_because,
        "edits": "{}",
        **dict.fromkeys(("outside", "checked", "linked"), True),
    }
    rows = (
        (
            *(BLANK_COLUMNS | {name: as_column(value) for name, value in fields.items()}).values(),
            *constant.values(),
            referent,
            derived_id(fields.get("doi", ""), referent),
        )
        for referent, fields in described
    )
    return insert_numbered(Paper, [*BLANK_COLUMNS, *constant, "referent_id", "local_id"], rows)


def describe_papers(descriptions: Mapping[int, Description]) -> None:
    """By paper. Staff's edits stay on top."""
    news = {}
    for row in Paper.objects.filter(among("pk", descriptions)).values(
        "pk", "unedited", *DESCRIBING
    ):
        stated, description = row | (row["unedited"] or {}), descriptions[row["pk"]]
        changes = {
            name: value
            for name, value in description.said().items()
            if value != stated[name] and (description.replaces or not stated[name])
        }
        if changes:
            news[row["pk"]] = changes
    restate(news)


def restate(news: Mapping[int, Fields]) -> None:
    """Take what references or OpenAlex now say of these papers' fields or status."""
    works = load_derived_works(news)
    for work in works:
        work.stated.update(news[work.paper.pk])
    save_derived_works(works)


def kept_among(pks: list[int]) -> set[int]:
    answers: list[Any] = asking_what_is_kept.send(Paper, pks=pks) if pks else []
    return {pk for _, kept in answers for pk in kept}


def delete_referents(referents: Collection[int]) -> None:
    """With their derived papers, and the citations from and to them."""
    Paper.objects.filter(among("referent", referents)).only("pk").delete()
    Referent.objects.filter(among("pk", referents)).only("pk").delete()
