"""A reader's verdicts on papers, and the papers that they have opened."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from keywords.topics.placing import NO_TOPIC
from recommender.models import Feedback, Reader
from recommender.published.current import OpenBuild
from scholars.models import Paper
from scholars.models.papers import lead_of

VERDICTS = (Feedback.Kind.SAVED, Feedback.Kind.HIDDEN, Feedback.Kind.KNOWN, Feedback.Kind.LESS)


@transaction.atomic
def set_verdict(reader: Reader, paper: Paper, verdict: str | None) -> None:
    """A paper has one verdict, or none."""
    reader.lock()
    verdicts_on(reader, paper).delete()
    if verdict:
        reader.feedback.create(paper=paper, kind=verdict)


def verdict_on(reader: Reader, paper: Paper) -> str | None:
    return verdicts_on(reader, paper).values_list("kind", flat=True).last()


def verdicts_on(reader: Reader, paper: Paper) -> QuerySet[Feedback]:
    """One that was given on a copy stays there, so unfolding the copy gives it back."""
    of_work = Q(paper=paper) | Q(paper__duplicate_of=paper)
    return Feedback.objects.filter(of_work, reader=reader, kind__in=VERDICTS)


def note_opened(reader: Reader, paper: Paper) -> None:
    if reader.count_opened:
        opened = Feedback(reader=reader, paper=paper, kind=Feedback.Kind.OPENED)
        Feedback.objects.bulk_create([opened], ignore_conflicts=True)


def count_opened(reader: Reader, wanted: bool) -> None:
    """Turning it off also forgets what was opened."""
    reader.count_opened = wanted
    reader.save(update_fields=["count_opened"])
    if not wanted:
        reader.feedback.filter(kind=Feedback.Kind.OPENED).delete()


def marked(reader: Reader, kind: str) -> list[int]:
    """The visible papers, the latest first."""
    rows = reader.feedback.filter(kind=kind).annotate(lead=lead_of("paper"))
    shown = rows.filter(Exists(Paper.objects.visible().filter(pk=OuterRef("lead"))))
    return list(dict.fromkeys(shown.order_by("-pk").values_list("lead", flat=True)))


def subject_of(served: OpenBuild | None, paper: Paper) -> str:
    """What "less of this subject" lowers: the paper's topic. Empty if it has none."""
    row = served.build.corpus.papers.find(paper.pk) if served else None
    if served is None or row is None:
        return ""
    topic = served.build.shown.topics.of_paper[row]
    return "" if topic == NO_TOPIC else served.tree.topics.labels[topic]
