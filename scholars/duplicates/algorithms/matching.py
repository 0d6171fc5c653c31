"""Judge from the evidence whether two records describe one work."""

from enum import StrEnum
from typing import NamedTuple

from scholars.duplicates.algorithms.agreement import same_link
from scholars.duplicates.algorithms.evidence import Evidence
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.algorithms.symbols import a_sign_is_missing
from scholars.duplicates.algorithms.titles import TELLING, UNMISTAKABLE, Nearness

YEARS_BETWEEN_VERSIONS = 4


class Finding(StrEnum):
    SURE = "sure"
    DOUBTFUL = "doubtful"
    VERSION = "version"
    DIFFERENT = "different"


class Match(NamedTuple):
    finding: Finding
    agreeing: list[str]
    conflicting: list[str]

    @property
    def strength(self) -> int:
        return len(self.agreeing) - len(self.conflicting)


class Comparison(Evidence):
    @property
    def contradictory(self) -> bool:
        """No third record that matches both can make these one work."""
        if self.one_item:
            return False
        if self.in_a_series or self.type is False or self.elsewhere or self.in_two_issues:
            return True
        unpinned = not (self.same_place or self.doi)
        return unpinned and (self.shared_authors == 0 or self.abstract is False)

    @property
    def plainly_two(self) -> bool:
        """They differ by more than a record and its stale copy do, as with a new title alone."""
        if self.doi is False:
            return True
        retitled, by_others = self.title < Nearness.ALIKE, self.shared_authors == 0
        if self.doi or self.same_place or self.abstract:
            return retitled and by_others
        conflicts = retitled + len(set(self.fields_that(False)) - {"year"})
        return by_others or self.in_a_series or self.type is False or conflicts > 1

    def finding(self) -> Finding:
        if any(record.is_only_a_doi for record in self.records):
            both = all(record.is_only_a_doi for record in self.records)
            return Finding.SURE if both and self.doi else Finding.DIFFERENT
        if self.one_item:
            return Finding.SURE
        found = self.of_descriptions()
        if found == Finding.DIFFERENT:
            return self.of_a_shared_handle() if self.handle else found
        if found != Finding.VERSION and self.in_two_issues:
            return self.of_two_issues()
        if a_sign_is_missing(*self.signs):
            # A catalogue may have dropped the sign of "CD4+", but "C" is not "C++".
            revised = found == Finding.VERSION and self.abstract
            pinned = self.doi or self.same_place or (self.volume and self.venue) or revised
            return found if pinned else Finding.DOUBTFUL
        return found

    def of_a_shared_handle(self) -> Finding:
        """An item that was rewritten, or two works that carry their collection's handle."""
        are_two = self.shared_authors == 0 or False in (self.pages, self.doi, self.issue)
        return Finding.DIFFERENT if are_two else Finding.DOUBTFUL

    def of_two_issues(self) -> Finding:
        """Staff are not asked about every two issues of what is plainly a column."""
        numbered = self.issue is False and self.in_a_column and not self.page_range
        dated = self.date is False and same_link(*self.records) is False
        column = self.venue and (numbered or dated) and not (self.unmistakable or self.handle)
        return Finding.DIFFERENT if column else Finding.DOUBTFUL

    def of_descriptions(self) -> Finding:
        """By all but their handles."""
        first, second = self.records
        if first.title.is_stock or second.title.is_stock:
            return self.of_stock_titles()
        if self.in_a_series:
            pinned = self.same_place or (self.doi and self.abstract)
            twice = pinned and self.authors and self.title >= Nearness.CLOSE
            return Finding.DOUBTFUL if twice else Finding.DIFFERENT
        if first.is_preprint != second.is_preprint or (first.is_preprint and self.doi is False):
            return self.of_a_preprint()
        if self.same_place or self.doi:
            return self.of_one_place()
        return self.of_two_places() if self.elsewhere else self.of_no_place()

    def of_stock_titles(self) -> Finding:
        against = False in (self.authors, self.doi, self.pages, self.abstract, self.year)
        if self.title < Nearness.SAME or against:
            return Finding.DIFFERENT
        if self.doi:
            return Finding.SURE
        if self.elsewhere or False in (self.issue, self.venue):
            return Finding.DIFFERENT
        if self.authors and self.same_place:
            # In many journals each issue starts on page 1.
            on_page_one = any(record.starts_on_page_one for record in self.records)
            return Finding.DOUBTFUL if on_page_one and not self.issue else Finding.SURE
        one_issue = self.authors and (self.abstract or (self.venue and self.volume and self.issue))
        return Finding.DOUBTFUL if self.same_place or one_issue else Finding.DIFFERENT

    def of_a_preprint(self) -> Finding:
        if self.shared_authors == 0 or self.years_apart > YEARS_BETWEEN_VERSIONS:
            return Finding.DIFFERENT
        named = self.title >= Nearness.MISTYPED and self.title_length >= TELLING
        if (self.authors and (named or self.abstract)) or (named and (self.abstract or self.doi)):
            return Finding.VERSION
        near = self.authors and self.title >= Nearness.ALIKE and self.abstract is not False
        return Finding.DOUBTFUL if named or near else Finding.DIFFERENT

    def of_one_place(self) -> Finding:
        """Short texts share a page, and chapters their book's DOI, so the title must fit too."""
        if self.fill_the_same_pages:
            return Finding.SURE
        if self.title == Nearness.OTHER:
            translated = self.authors and self.pages is not False and self.doi is not False
            whole = self.abstract or (self.same_place and (self.doi or self.venue))
            return Finding.DOUBTFUL if translated and whole else Finding.DIFFERENT
        if self.doi is False or self.type is False:
            return Finding.DOUBTFUL if self.title >= Nearness.MISTYPED else Finding.DIFFERENT
        if self.title >= Nearness.MISTYPED:
            long = self.title_length >= UNMISTAKABLE
            if self.shared_authors == 0:
                return Finding.SURE if long and self.same_place else Finding.DOUBTFUL
            return Finding.DOUBTFUL if self.pages is False and not long else Finding.SURE
        if self.shared_authors == 0 or self.pages is False or self.abstract is False:
            return Finding.DIFFERENT
        if self.title == Nearness.EXTENDED and self.same_place:
            return Finding.SURE
        several_pages = any(record.page_count > 1 for record in self.records)
        pinned = self.abstract or (self.same_place and (several_pages or self.doi))
        return Finding.SURE if self.authors and pinned else Finding.DOUBTFUL

    def of_two_places(self) -> Finding:
        """A talk and its article, a reprint, or a slip: only a person can tell which."""
        if self.authors is False or self.years_apart > YEARS_BETWEEN_VERSIONS:
            return Finding.DIFFERENT
        if self.abstract and self.title >= Nearness.ALIKE:
            return Finding.DOUBTFUL
        recurring = self.venue and self.year is False and self.volume is not True
        named = self.title >= Nearness.MISTYPED and self.title_length >= TELLING
        return Finding.DOUBTFUL if named and self.authors and not recurring else Finding.DIFFERENT

    def of_no_place(self) -> Finding:
        """Nothing says that they were printed apart, nor that they are the same pages."""
        if self.shared_authors == 0:
            copied = self.abstract and self.title >= Nearness.MISTYPED
            return Finding.DOUBTFUL if copied else Finding.DIFFERENT
        if self.title < Nearness.MISTYPED:
            return self.of_other_words()
        long = self.title_length >= UNMISTAKABLE
        if self.abstract is False or (self.issue is False and not long):
            named = long or (self.title_length >= TELLING and self.abstract is not False)
            return Finding.DOUBTFUL if named and self.authors else Finding.DIFFERENT
        if self.online_first and self.authors and self.type is not False:
            return Finding.SURE
        if False in (self.authors, self.type, self.pages):
            return Finding.DOUBTFUL
        if self.year is False:  # online first, or next year's report
            once = self.unmistakable and not self.may_recur
            pinned = self.volume or (once and (self.abstract or self.one_is_a_bare_citation))
            return Finding.SURE if self.authors and pinned else Finding.DOUBTFUL
        support = len(self.fields_that(True))
        if self.abstract:  # it counts twice
            support += 1
        needed = support_needed(self.title_length)
        if support >= needed and (self.authors or self.abstract or (long and self.year)):
            return Finding.SURE
        return Finding.DOUBTFUL if needed < 3 or support == 2 else Finding.DIFFERENT

    def of_other_words(self) -> Finding:
        first, second = (record.title for record in self.records)
        if self.abstract is False or False in (self.authors, self.year):
            return Finding.DIFFERENT
        if self.abstract and self.title >= Nearness.ALIKE:
            subtitled = self.title == Nearness.EXTENDED and first.labels == second.labels
            sure = subtitled and self.authors and self.type is not False
            return Finding.SURE if sure else Finding.DOUBTFUL
        if self.title == Nearness.CLOSE:
            return Finding.DOUBTFUL
        extended = self.title == Nearness.EXTENDED and self.year and (self.authors or self.venue)
        if extended or (self.abstract and self.authors):
            return Finding.DOUBTFUL
        return Finding.DIFFERENT


def support_needed(title_length: int) -> int:
    """How many other fields must agree beside a title of this length."""
    if title_length >= UNMISTAKABLE:
        return 1
    if title_length >= TELLING:
        return 2
    return 3


def match(first: NormalisedRecord, second: NormalisedRecord) -> Match:
    """
    >>> paper = {"title": "Nest survival in salt marshes", "authors": [{"family": "Vash"}]}
    >>> copy = paper | {"title": "NEST SURVIVAL IN SALT-MARSHES. [Chinese]", "year": 2020}
    >>> match(NormalisedRecord(paper | {"year": 2020}), NormalisedRecord(copy)).finding.value
    'sure'
    """
    comparison = Comparison(first, second)
    agreeing, conflicting = comparison.fields_that(True), comparison.fields_that(False)
    if comparison.title >= Nearness.MISTYPED:
        agreeing.insert(0, "title")
    else:
        conflicting.insert(0, "title")
    return Match(comparison.finding(), agreeing, conflicting)
