"""Tell an import's preview which of its records are here already, under another id."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from scholars.duplicates.algorithms.blocking import Numbers, entries_of, pairs_across
from scholars.duplicates.algorithms.matching import Finding, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.stored import entries_sharing, normalised_records, unmatched_records
from scholars.models import SourceRecord
from scholars.records import QUALIFIER

WORDING = {  # the weightiest first
    Finding.SURE: "Already here as",
    Finding.VERSION: "A version of",
    Finding.DOUBTFUL: "May be here as",
}


class PreviewMatch(NamedTuple):
    finding: Finding
    sentence: str


class PreviewMatcher:
    @cached_property
    def unchecked(self) -> Numbers:
        """The keys of records that have yet to be compared. A preview may not store them."""
        pks = unmatched_records().values_list("pk", flat=True)
        return entries_of(normalised_records(pks))

    def find(self, records: Mapping[int, Mapping[str, Any]]) -> dict[int, PreviewMatch]:
        """For each record that has one, its best match."""
        if not (records and SourceRecord.objects.exists()):
            return {}
        incoming = {number: NormalisedRecord(fields) for number, fields in records.items()}
        own = entries_of(incoming.items())
        unchecked = self.unchecked[np.isin(self.unchecked[:, 0], own[:, 0])]
        pairs = pairs_across(own, np.concatenate([entries_sharing(own), unchecked]))
        stored = dict(normalised_records({pk for _, pk in pairs}, "source", "local_id"))
        findings = [
            (match(incoming[number], stored[pk]).finding, number, pk) for number, pk in pairs
        ]
        found: dict[int, PreviewMatch] = {}
        for wanted, words in WORDING.items():
            for finding, number, pk in findings:
                if finding == wanted and number not in found:
                    fields = stored[pk].fields
                    name = fields["source"] + QUALIFIER + fields["local_id"]
                    found[number] = PreviewMatch(finding, f"{words} “{fields['title']}” ({name})")
        return found
