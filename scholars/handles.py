"""Keep the index of handles true to the papers."""

from scholars.bulk import insert_rows
from scholars.models import Handle
from scholars.models.papers import PaperQuerySet
from scholars.records.identifiers import handles_in


def index_handles(papers: PaperQuerySet) -> None:
    Handle.objects.filter(paper__in=papers).delete()
    links = papers.values_list("pk", "identifiers", "url", "doi")
    rows = [(pk, name) for pk, ids, *others in links for name in handles_in(ids + others)]
    insert_rows(Handle, ["paper_id", "name"], rows)
