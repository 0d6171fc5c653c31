"""Keep adverts and misdirected deposits off the site, going by those that staff have rejected."""

from scholars.database.bulk import save_rows
from scholars.models import Paper
from scholars.models.papers import PaperQuerySet
from scholars.works.updating import update_works
from scholars.works.work import works_at

Screening = Paper.Screening
MIN_EXAMPLES = 3


def screened(state: str) -> PaperQuerySet:
    """The works that are waiting, held or rejected, or that staff have let in."""
    if state == Screening.ACCEPTED:
        # The first condition is the index's, which SQLite uses only where it is spelled out.
        return Paper.objects.works().exclude(screening="").filter(screening=state)
    return Paper.objects.hidden_because(state)


def has_examples() -> bool:
    """Until there are some of each kind, new records go straight to the site."""
    kinds = (screened(Screening.REJECTED), Paper.objects.ours())
    return all(papers[:MIN_EXAMPLES].count() == MIN_EXAMPLES for papers in kinds)


def set_screening(states: dict[int, str]) -> dict[int, str]:
    """Each holds for a whole work. Gives the states that are replaced."""
    works = works_at(states)
    before = {pk: work.screening for pk, work in works.items()}
    for pk, work in works.items():
        work.paper.screening = states[pk]
        for row in work.folded:
            row.screening = Screening.PASSED
    rows = {row.pk: row for work in works.values() for row in work.rows}
    save_rows(Paper, list(rows.values()), ["screening"])
    update_works(work.paper.pk for work in works.values())
    return before
