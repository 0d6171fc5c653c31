"""Turn references, which name ids and DOIs, into links between papers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keywords.numerics.matrices import Sparse, incidence
from keywords.text.normalising import normalise
from scholars.records import QUALIFIER, Reference, clean_doi
from scholars.records.references import names_of


class Citable(NamedTuple):
    source: str
    local_id: str
    doi: str
    title: str
    references: list[Reference]


def citation_matrix(
    papers: Sequence[Citable], copies: Iterable[tuple[int, Citable]] = ()
) -> Sparse:
    """Citing papers by cited papers, 0 or 1.

    A reference is first taken as an id in the citing paper's own source, then as a DOI. A DOI
    links to every copy of a work, but to nothing where different works carry it. Each of
    `copies` cites and is cited in the name of the paper in its row.
    """
    records = [*enumerate(papers), *copies]
    by_id = {f"{p.source}{QUALIFIER}{p.local_id}": row for row, p in records}
    by_doi: dict[str, list[int]] = defaultdict(list)
    for row, paper in records:
        if paper.doi:
            by_doi[paper.doi.lower()].append(row)
    for rows in by_doi.values():
        if len(rows) > 1 and len({normalise(papers[row].title) for row in rows}) > 1:
            rows.clear()

    def cited(source: str, reference: str) -> list[int]:
        row = by_id.get(f"{source}{QUALIFIER}{reference}", by_id.get(reference))
        return [row] if row is not None else by_doi.get(clean_doi(reference).lower(), [])

    links = [
        (row, target)
        for row, paper in records
        for reference in paper.references
        for name in names_of(reference)
        for target in cited(paper.source, name)
        if target != row
    ]
    return incidence(links, (len(papers), len(papers)))
