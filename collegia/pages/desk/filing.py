"""The desk's review lists for filing and for screening."""

from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import QuerySet
from django.http import QueryDict

from collegia.pages.desk.review_lists import REOPEN, Action, ReviewList
from keywords.search.highlighting import Piece, pieces, spans_of_terms
from scholars.classification import screening, subjects
from scholars.classification.screening import Screening, screened
from scholars.models import Paper, Suggestion, Suspicion
from scholars.records import clean_text

SHOWN_WORDS = 6
SHOWN_TEXT = 900  # characters
NEWEST = 2000
SHOWN_SUBJECTS = 1000
FILE = Action(Suggestion.FILED, "File", "f")
REJECT = Action(Screening.REJECTED, "Reject", "r")
ACCEPT = Action(Screening.ACCEPTED, "Let it in", "l")


class Item(NamedTuple):
    pk: int
    paper: Paper
    guess: Suggestion | Suspicion | None
    words: list[str]
    abstract: list[Piece]


def item(paper: Paper, guess: Suggestion | Suspicion | None) -> Item:
    """The deciding words are shown as this record writes them."""
    head = ". ".join([paper.title, *paper.keywords, ""])
    text = head + paper.abstract
    found = spans_of_terms(text, guess.terms) if guess else []
    words: list[str] = []
    for places in found:
        start, end = places[0]
        if not any(text[start:end].casefold() in word.casefold() for word in words):
            words.append(text[start:end])
    spans = [span for own in found[: 2 * SHOWN_WORDS] for span in own]
    shown = pieces(text[: len(head) + SHOWN_TEXT], sorted(spans), len(head))
    if len(paper.abstract) > SHOWN_TEXT:
        shown.append(Piece(" …"))
    return Item(paper.pk, paper, guess, words[:SHOWN_WORDS], shown)


class Filing(ReviewList):
    template = "desk/filing.html"
    actions = [FILE, Action(Suggestion.NONE_FITS, "None fits", "n")]
    state_fields = ("verdict", "paper__subjects")

    def decidable(self) -> QuerySet[Suggestion]:
        """On either side of the threshold, which may have moved since the page was opened."""
        return subjects.open_suggestions()

    def items(self, rows: list[Suggestion]) -> list[Item]:
        papers = Paper.objects.in_bulk([row.pk for row in rows])
        return [item(papers[row.pk], row) for row in rows]

    def context(self) -> dict[str, Any]:
        def commonest() -> list[str]:
            uses = subjects.subjects_in_use()[1]
            return sorted(name for name, _ in uses.most_common(SHOWN_SUBJECTS))

        # They only complete what staff type, and finding them reads every record.
        return {"suggestions": caches["worked-out"].get_or_set("subjects", commonest, 300)}

    def verdict(self, action: Action, pk: int, form: QueryDict) -> str | None:
        """A subject that is typed takes the place of those that are ticked."""
        if action != FILE:
            return action.verdict
        typed = clean_text(form.get(f"other-{pk}", ""))
        chosen = [typed] if typed else map(clean_text, form.getlist(f"subject-{pk}"))
        lines = "\n".join(subject[:200] for subject in chosen if subject)
        return action.verdict + lines if lines else None

    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        return subjects.file_papers(verdicts)


class ToFile(Filing):
    slug = "to-file"
    title = "To file"
    awaits_staff = True
    lead = "Records with no subject, the surest first. The next build learns from your answers."

    def rows(self) -> QuerySet[Suggestion]:
        sure = subjects.open_suggestions().filter(score__gte=subjects.threshold())
        return sure.order_by("-score", "pk")


class Unsure(Filing):
    slug = "unsure"
    title = "Unsure"
    shows_count = True
    lead = "Records whose best subject scores under the threshold, which your answers move."

    def rows(self) -> QuerySet[Suggestion]:
        unsure = subjects.open_suggestions().filter(score__lt=subjects.threshold())
        return unsure.order_by("-score", "pk")

    def context(self) -> dict[str, Any]:
        return super().context() | {"note": f"It now stands at {subjects.threshold():.2f}."}


class Filed(Filing):
    slug = "filed"
    title = "Filed"
    lead = "Suggestions that you have answered."
    actions = [REOPEN]

    def rows(self) -> QuerySet[Suggestion]:
        return Suggestion.objects.exclude(verdict="").order_by("-pk")

    def decidable(self) -> QuerySet[Suggestion]:
        return self.rows()

    def context(self) -> dict[str, Any]:
        return {}


class Screened(ReviewList):
    template = "desk/screening.html"
    state_fields = ("screening",)

    def items(self, rows: list[Paper]) -> list[Item]:
        suspicions = Suspicion.objects.in_bulk([paper.pk for paper in rows])
        return [item(paper, suspicions.get(paper.pk)) for paper in rows]

    def decide(self, verdicts: dict[int, str]) -> dict[int, str]:
        return screening.set_screening(verdicts)


class Held(Screened):
    slug = "held"
    title = "Held"
    awaits_staff = True
    actions = [ACCEPT, REJECT]
    lead = "New records that look like those you rejected. They stay off the site until you decide."

    def rows(self) -> QuerySet[Paper]:
        return screened(Screening.HELD).order_by("pk")

    def context(self) -> dict[str, Any]:
        if not screening.has_examples():
            return {"note": f"Nothing is held until you have rejected {screening.MIN_EXAMPLES}."}
        waiting = screened(Screening.WAITING).count()
        if waiting:
            return {"note": f"Waiting for the next build to screen them: {waiting:,}."}
        return {}


class Newest(Screened):
    slug = "newest"
    title = "Newest"
    actions = [REJECT]
    lead = "The university’s latest records. Reject adverts and misdirected deposits here."

    def rows(self) -> QuerySet[Paper]:
        return Paper.objects.ours().order_by("-pk")[:NEWEST]

    def decidable(self) -> QuerySet[Paper]:
        """Any paper can be rejected from its edit page, through this review list."""
        return Paper.objects.works().exclude(hidden_because=Paper.HiddenBecause.REJECTED)


class Rejected(Screened):
    slug = "rejected"
    title = "Rejected"
    actions = [ACCEPT]
    lead = "They are kept, as examples, and seen by staff alone."

    def rows(self) -> QuerySet[Paper]:
        return screened(Screening.REJECTED).order_by("-pk")


REVIEW_LISTS: list[ReviewList] = [ToFile(), Unsure(), Filed(), Held(), Newest(), Rejected()]
