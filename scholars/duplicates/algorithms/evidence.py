"""What two records' fields show together. A missing field speaks neither for nor against."""

from scholars.duplicates.algorithms import agreement
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.duplicates.algorithms.symbols import signs_are_opposed
from scholars.duplicates.algorithms.titles import UNMISTAKABLE, Nearness, nearness

MOST_AUTHORS = 0.6
YEARS_IN_PRESS = 2
ISSUES_IN_A_YEAR = 53  # a higher number is a running count, which not every catalogue uses


class Evidence:
    def __init__(self, first: NormalisedRecord, second: NormalisedRecord) -> None:
        self.records = first, second
        self.title = nearness(first.title, second.title)
        self.signs = first.signs, second.signs
        if signs_are_opposed(*self.signs):
            self.title = min(self.title, Nearness.CLOSE)
        self.title_length = min(len(record.title.letters) for record in self.records)
        self.years_apart = abs(first.year - second.year) if first.year and second.year else 0
        self.shared_authors = agreement.shared_authors(first, second)
        self.authors = None if self.shared_authors is None else self.shared_authors >= MOST_AUTHORS
        self.year = agreement.equal(first.year, second.year)
        self.date = agreement.same_date(first, second)
        self.venue = agreement.same_venue(first, second)
        self.volume = agreement.same_volume(first, second)
        self.issue = agreement.same_issue(first, second)
        self.pages = agreement.same_pages(first, second)
        self.page_range = agreement.same_page_range(first, second)
        self.doi = agreement.equal(first.doi, second.doi)
        self.handle = agreement.same_handle(first, second)
        self.abstract = agreement.same_abstract(first, second)
        self.type = agreement.same_type(first, second)

    def fields_that(self, agree: bool) -> list[str]:
        names = ("authors", "year", "venue", "volume", "pages", "doi", "handle", "abstract")
        return [name for name in names if getattr(self, name) is agree]

    @property
    def may_recur(self) -> bool:
        return any(record.title.may_recur for record in self.records)

    @property
    def in_a_column(self) -> bool:
        return any(record.title.names_a_column for record in self.records)

    @property
    def unmistakable(self) -> bool:
        """The same long title, and not one that a column would bear."""
        long = self.title_length >= UNMISTAKABLE
        return self.title >= Nearness.MISTYPED and long and not self.in_a_column

    @property
    def labelled_apart(self) -> bool:
        first, second = (record.title.labels for record in self.records)
        return bool(first - second and second - first) or signs_are_opposed(*self.signs)

    @property
    def in_a_series(self) -> bool:
        """Parts, yearly reports, and texts about another: an erratum, a reply."""
        if self.title >= Nearness.MISTYPED:
            return False
        first, second = (record.title for record in self.records)
        return self.labelled_apart or first.notices != second.notices

    @property
    def same_place(self) -> bool:
        """The same pages of the same volume. A whole range and the year do for the volume."""
        if self.page_range and self.year and False not in (self.venue, self.volume):
            return True
        if self.volume is None:
            one_volume = self.venue and self.year
        else:
            one_volume = self.volume and (self.year or self.venue)
        return bool(self.pages and one_volume) and self.years_apart <= 1

    @property
    def fill_the_same_pages(self) -> bool:
        """The same authors on the same range of pages: one text, though a title be translated."""
        if not (self.page_range and self.shared_authors == 1 and self.year):
            return False
        if False in (self.doi, self.type, self.abstract) or self.numbered_as_two_issues:
            return False
        return self.title >= Nearness.ALIKE or bool(self.venue and self.volume)

    @property
    def elsewhere(self) -> bool:
        """Printed in two places. One field that differs may be a slip, if others pin the place."""
        if self.doi is not None:
            return not self.doi
        if self.same_place or self.online_first:
            return False
        if self.venue and self.year and (self.pages or (self.volume and self.pages is None)):
            return False
        one_issue = self.year and self.volume and self.issue and self.pages is None
        if one_issue and self.unmistakable:  # a journal may have a name in each of two languages
            return False
        return False in (self.venue, self.volume, self.pages) or self.years_apart > 1

    @property
    def online_first(self) -> bool:
        """One article in one journal, before and after it was given a volume and pages."""
        early, printed = sorted(self.records, key=lambda record: record.volume is not None)
        if early.volume is not None or printed.volume is None:
            return False
        # A journal's name may be a part of its society's meeting's, so each word must be there.
        one_journal = self.venue and len(early.venue) == len(printed.venue)
        if not (one_journal and self.unmistakable) or self.talk_and_article:
            return False
        if early.year and printed.year and not 0 <= printed.year - early.year <= YEARS_IN_PRESS:
            return False
        if not early.pages:
            return self.years_apart <= (0 if self.may_recur else 1)
        return early.starts_on_page_one and abs(early.page_count - printed.page_count) <= 1

    @property
    def one_is_a_bare_citation(self) -> bool:
        """It gives a paper's whole team, and nothing of the place that the other gives."""
        bare, placed = sorted(self.records, key=lambda record: record.pages is not None)
        if not placed.pages or bare.pages or bare.venue or bare.volume or bare.doi:
            return False
        whole_team = self.shared_authors == 1 and len(bare.authors) == len(placed.authors) > 1
        return whole_team and not self.talk_and_article

    @property
    def talk_and_article(self) -> bool:
        first, second = self.records
        return bool(self.type) and first.is_from_a_conference != second.is_from_a_conference

    @property
    def in_two_issues(self) -> bool:
        """A column keeps its title and author, and often its page and its blurb too."""
        if self.doi:
            return False
        if self.numbered_as_two_issues:
            return not (self.unmistakable and (self.pages or self.abstract))
        if self.date is not False or self.issue or self.online_first:
            return False
        # One article has several dates as well: online, in print, deposited.
        if self.in_a_column:
            return True
        if self.page_range and (self.volume or self.unmistakable):
            return False
        if agreement.same_link(*self.records) is False:
            return True
        return not (self.abstract or (self.unmistakable and (self.volume or not self.venue)))

    @property
    def numbered_as_two_issues(self) -> bool:
        if self.issue is not False:
            return False
        return self.in_a_column or all(
            (record.issue or 0) <= ISSUES_IN_A_YEAR for record in self.records
        )

    @property
    def one_item(self) -> bool:
        """One item of a repository, perhaps corrected between the two records.

        Different works can carry the handle of their book or collection. So the less the titles
        say, the less else may differ.
        """
        if not self.handle or agreement.book_and_part(*self.records):
            return False
        if self.unmistakable and not self.may_recur:
            return True
        fields = [self.doi, self.volume, self.issue, self.pages, self.abstract, self.type]
        conflicts = fields.count(False)
        if self.shared_authors == 0:
            conflicts += 1
        redated = False in (self.year, self.date)
        if all(record.title.is_stock for record in self.records):
            return self.title == Nearness.SAME and not conflicts and not redated
        if self.title >= Nearness.MISTYPED:
            return conflicts <= (0 if redated else 1)
        if conflicts:
            return False
        if self.title >= Nearness.ALIKE and self.labelled_apart:  # as are the parts of a set
            return bool(self.doi or self.page_range)
        return bool(
            self.shared_authors or self.abstract or self.doi or self.title >= Nearness.CLOSE
        )
