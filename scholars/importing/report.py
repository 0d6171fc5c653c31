"""What an import or a preview did with each record."""

import csv
from collections import Counter
from typing import Literal, TextIO

from scholars.duplicates.algorithms.matching import Finding
from scholars.records import Rejection
from scholars.records.text import spreadsheet_text

Outcome = Literal["new", "changed", "unchanged", "withdrawn", "rejected"]
MAX_LISTED_REJECTIONS = 10_000
MATCHES = {
    Finding.SURE: "Already here under another id",
    Finding.DOUBTFUL: "Perhaps already here",
    Finding.VERSION: "Versions of papers here",
}
UNCONFIRMED = (
    "stay off the site until they are known to be public, as a DSpace export holds private items "
    "too. Harvest the repository, or confirm them under Staff → Papers or with --all-public."
)


class Report:
    def __init__(self, name: str, *, preview: bool = False, table: TextIO | None = None) -> None:
        """`table` gets a row of CSV for each record."""
        self.name, self.preview = name, preview
        self.counts: Counter[Outcome] = Counter()
        self.kept_apart = 0
        self.unconfirmed = 0
        self.is_screened = False
        self.matches: Counter[Finding] = Counter()  # of new records with stored ones, in a preview
        self.rejections: list[Rejection] = []
        self.unreadable = ""
        self.table = csv.writer(table) if table else None
        if self.table and table and not table.tell():
            self.table.writerow(["file", "line", "outcome", "id", "title", "details"])

    def note(self, line: int, outcome: Outcome, id: str, title: str, details: str = "") -> None:
        self.counts[outcome] += 1
        if self.table:
            self.table.writerow(
                map(spreadsheet_text, [self.name, line, outcome, id, title, details])
            )

    def reject(self, rejection: Rejection) -> None:
        self.note(rejection.line, "rejected", "", "", rejection.reason)
        if len(self.rejections) < MAX_LISTED_REJECTIONS:
            self.rejections.append(rejection)

    @property
    def accepted(self) -> int:
        return self.counts.total() - self.counts["rejected"]

    @property
    def failed(self) -> bool:
        return bool(self.unreadable) or not self.accepted

    @property
    def tally(self) -> str:
        outcomes: list[Outcome] = ["new", "changed", "unchanged", "withdrawn", "rejected"]
        shown = [o for o in outcomes if o != "withdrawn" or self.counts[o]]
        text = ", ".join(f"{self.counts[outcome]:,} {outcome}" for outcome in shown) + "."
        if self.kept_apart:
            text += f" {self.kept_apart:,} have the id of a different work; both are kept."
        if self.unconfirmed:
            text += f" {self.unconfirmed:,} {UNCONFIRMED}"
        if self.is_screened and self.counts["new"]:
            text += " New records are shown once a build has screened them."
        for finding, words in MATCHES.items():
            if self.matches[finding]:
                text += f" {words}: {self.matches[finding]:,}."
        if self.preview:
            text += " Nothing was stored."
        return text

    def __str__(self) -> str:
        if self.unreadable:
            before = f" Up to there: {self.tally}" if self.accepted else ""
            return f"Cannot read {self.name}: {self.unreadable}.{before}"
        if self.accepted:
            return f"{self.name}: {self.tally}"
        cause = f"every one was rejected ({self.rejections[0]})" if self.rejections else ""
        return f"No records in {self.name}: {cause or 'it is empty'}."
