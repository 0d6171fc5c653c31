"""The findings that staff see, and their verdicts."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet

from keywords.runtime.batches import batched
from scholars.models import Authorship, Paper, Reuse


def current_findings() -> QuerySet[Reuse]:
    """The largest share first. A record that is hidden or rejected leaves them at once, and
    what two outside works share is no concern of the university's."""
    visible = Paper.objects.visible()
    return Reuse.objects.filter(
        Exists(visible.filter(pk=OuterRef("paper"))),
        Exists(visible.filter(pk=OuterRef("source"))),
        Q(paper__outside=False) | Q(source__outside=False),
        current=True,
    ).order_by("-share", "pk")


def decided_as(verdict: str) -> QuerySet[Reuse]:
    """Whatever has become of the records since, so that nothing set aside goes missing."""
    return Reuse.objects.filter(verdict=verdict).order_by("-current", "-share", "pk")


def has_author_in_common() -> Exists:
    """Namesakes count too: calling people's own text another's is the worse mistake."""
    authors = Authorship.objects.filter(advisor=False)
    names = authors.filter(paper=OuterRef(OuterRef("source"))).values("scholar__name_key")
    return Exists(authors.filter(paper=OuterRef("paper"), scholar__name_key__in=names))


def shares_by_paper() -> dict[int, list[tuple[int, float]]]:
    """Each paper's sources, whatever the verdicts."""
    shares = defaultdict(list)
    for paper, source, share in current_findings().values_list("paper", "source", "share"):
        shares[paper].append((source, share))
    return shares


def set_verdicts(verdicts: dict[int, str]) -> dict[int, str]:
    """Gives the verdicts that are replaced."""
    before: dict[int, str] = {}
    for pks in batched(verdicts):
        before |= dict(Reuse.objects.filter(pk__in=pks).values_list("pk", "verdict"))
        for verdict in {verdicts[pk] for pk in pks}:
            chosen = [pk for pk in pks if verdicts[pk] == verdict]
            Reuse.objects.filter(pk__in=chosen).update(verdict=verdict)
    return before
