"""A work with all that bears on it, and the one statement of why it may be off the site."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from keywords.runtime.batches import batched
from scholars.database.bulk import among
from scholars.models import Enrichment, Paper, SourceRecord
from scholars.records.fields import BLANK_FIELDS, Fields
from scholars.works import enriching
from scholars.works.composing import compose, distance

Status, Screening, HiddenBecause = Paper.Status, Paper.Screening, Paper.HiddenBecause
WITHDRAWALS = (HiddenBecause.REJECTED, HiddenBecause.STAFF, HiddenBecause.SOURCE)
WAITS = (HiddenBecause.DOUBTFUL, HiddenBecause.HELD, HiddenBecause.WAITING)
DERIVED_SOURCE = "cited"


@dataclass
class Work:
    paper: Paper
    folded: list[Paper]  # the rows whose addresses lead to it
    records: list[SourceRecord]  # the oldest first
    enrichments: dict[str, Enrichment] = field(default_factory=dict)  # by DOI, of others too

    @property
    def rows(self) -> list[Paper]:
        return [self.paper, *self.folded]

    @property
    def edits(self) -> Fields:
        """Staff's, on any of its rows. Of two statuses, the stricter holds."""
        edits: Fields = {}
        for row in reversed(self.rows):
            edits |= row.edits
        if any(row.edits.get("status") == Status.HIDDEN for row in self.rows):
            edits["status"] = Status.HIDDEN.value
        return edits

    @property
    def screening(self) -> str:
        """A copy that waits to be screened holds up no work that is on the site already."""
        states = {row.screening for row in self.rows}
        verdicts = (state for state in (Screening.REJECTED, Screening.ACCEPTED) if state in states)
        return str(next(verdicts, self.paper.screening))

    @property
    def standing_records(self) -> list[SourceRecord]:
        return [record for record in self.records if not (record.is_withdrawn or record.left_out)]

    @property
    def public_records(self) -> list[SourceRecord]:
        """An export that may hold private items counts once the university confirms the work."""
        standing = self.standing_records
        confirmed = [record for record in standing if not record.unconfirmed]
        return standing if any(record.is_own for record in confirmed) else confirmed

    @property
    def shown_records(self) -> list[SourceRecord]:
        """Those that its page is made of. With none that is public, staff still see a page."""
        return self.public_records or self.standing_records or self.records

    @property
    def lead(self) -> SourceRecord:
        """The record whose id the work goes by."""
        return min(
            self.shown_records,
            key=lambda record: (distance(record), record.pk != self.paper.pk, record.pk),
        )

    @property
    def dois(self) -> list[str]:
        return [self.edits.get("doi", ""), *(record.doi for record in self.records)]

    @property
    def enrichment(self) -> Enrichment | None:
        return enriching.enrichment_for(self.shown_records, self.edits, self.enrichments)

    @property
    def open_access_url(self) -> str:
        return enriching.open_access_url(self.enrichment, self.shown_records, self.edits)

    @property
    def is_retracted_in_openalex(self) -> bool:
        enrichment = self.enrichment
        return enrichment is not None and enrichment.retracted

    @property
    def is_retracted(self) -> bool:
        if self.is_retracted_in_openalex and self.edits.get("status") != Status.PUBLIC:
            return True
        by_staff = self.edits.get("status") == Status.RETRACTED
        return by_staff or any(record.is_retracted for record in self.records)

    @property
    def is_withdrawn(self) -> bool:
        """By a decision, which a copy must not get round."""
        return self.hidden_because() in WITHDRAWALS

    def hidden_because(self, *, resembles_withdrawn: bool = False) -> str:
        """Empty if it is on the site."""
        if self.screening == Screening.REJECTED:
            return HiddenBecause.REJECTED.value
        if withdrawal := self.withdrawal():
            return withdrawal
        if not self.public_records:
            return HiddenBecause.UNCONFIRMED.value
        if resembles_withdrawn:
            return HiddenBecause.DOUBTFUL.value
        if self.screening in (Screening.WAITING, Screening.HELD):
            return HiddenBecause(self.screening).value
        return ""

    def withdrawal(self) -> str:
        """The reasons that staff lift by calling the work public."""
        if self.edits.get("status") == Status.HIDDEN:
            return HiddenBecause.STAFF.value
        if any(record.withdraws_its_work for record in self.records):
            return HiddenBecause.SOURCE.value
        return "" if self.standing_records else HiddenBecause.DROPPED.value

    @property
    def stated_status(self) -> str:
        """As staff and sources have it, whatever else keeps the work waiting."""
        if self.withdrawal():
            return Status.HIDDEN.value
        return Status.RETRACTED.value if self.is_retracted else Status.PUBLIC.value

    def fields(self) -> Fields:
        return self.fields_with(self.edits)

    def unedited_fields(self) -> Fields:
        return self.fields_with({})

    def fields_with(self, edits: Fields) -> Fields:
        fields = compose(self.shown_records, self.lead, edits)
        return enriching.with_gaps_filled(fields, self.enrichment, self.shown_records, edits)


class DerivedWork(Work):
    """An outside work with no records. `scholars.citations` sets the first two of these."""

    @cached_property
    def stated(self) -> Fields:
        """What references or OpenAlex have said of its fields and its status."""
        own = {name: getattr(self.paper, name) for name in BLANK_FIELDS}
        return own | (self.paper.unedited or {})

    @cached_property
    def is_needed(self) -> bool:
        return self.paper.hidden_because != HiddenBecause.UNCITED

    @property
    def local_id(self) -> str:
        return derived_id(self.fields()["doi"], self.paper.referent_id)

    @property
    def is_retracted_in_openalex(self) -> bool:
        return self.stated.get("status") == Status.RETRACTED

    def hidden_because(self, *, resembles_withdrawn: bool = False) -> str:
        if self.screening == Screening.REJECTED:
            return HiddenBecause.REJECTED.value
        return self.withdrawal() or ("" if self.is_needed else HiddenBecause.UNCITED.value)

    def withdrawal(self) -> str:
        return HiddenBecause.STAFF.value if self.edits.get("status") == Status.HIDDEN else ""

    def fields_with(self, edits: Fields) -> Fields:
        return {name: edits.get(name, self.stated[name]) for name in BLANK_FIELDS}


def derived_id(doi: str, referent: int | None) -> str:
    """What commands call a derived paper."""
    return doi or f"{DERIVED_SOURCE}-{referent}"


def load_works(pks: Iterable[int]) -> dict[int, Work]:
    """By key. Keys of rows that are gone, or that only lead to another, are left out."""
    works = {}
    for some in batched(pks):
        folded, records = defaultdict(list), defaultdict(list)
        for row in Paper.objects.filter(duplicate_of__in=some).order_by("pk"):
            folded[row.duplicate_of_id].append(row)
        for record in SourceRecord.objects.filter(paper__in=some).order_by("pk"):
            records[record.paper_id].append(record)
        for paper in Paper.objects.works().filter(pk__in=some):
            kind = DerivedWork if paper.is_derived else Work
            works[paper.pk] = kind(paper, folded[paper.pk], records[paper.pk])
    enrichments = enriching.load_enrichments(doi for work in works.values() for doi in work.dois)
    for work in works.values():
        work.enrichments = enrichments
    return works


def load_derived_works(pks: Iterable[int]) -> list[DerivedWork]:
    derived = Paper.objects.derived().filter(among("pk", pks)).values_list("pk", flat=True)
    return [work for work in load_works(derived).values() if isinstance(work, DerivedWork)]


def works_at(addresses: Iterable[int]) -> dict[int, Work]:
    """The work to which each of these rows belongs, as a page opened earlier may name any."""
    leads: dict[int, int] = {}
    for some in batched(addresses):
        rows = Paper.objects.filter(pk__in=some).values_list("pk", "duplicate_of")
        leads |= {pk: lead or pk for pk, lead in rows}
    works = load_works(set(leads.values()))
    return {pk: works[lead] for pk, lead in leads.items()}
