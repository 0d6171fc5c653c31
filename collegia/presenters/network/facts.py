"""The facts about each person of a view, as the side panel, the table and exports give them."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from collegia.presenters.network.categories import CATEGORIES
from collegia.presenters.network.query import Query
from keywords.runtime.batches import QUERY_SIZE, batched
from recommender.network.selection import MEASURES, Selection
from scholars.models import Scholar
from scholars.network.exports import FORMATS, Link, Node

LINES_A_CHUNK = 500


def nodes_of(query: Query, selection: Selection) -> Iterator[Node]:
    """With y upwards, as other programs have it."""
    categories = [CATEGORIES[name](query) for name in ("group", "community", "affiliation")]
    names = names_of(selection.pks.tolist())
    x, y = selection.points.astype(float).round(3).T
    columns = [selection.rows, selection.pks, x, -y, selection.groups + 1]
    columns += [selection.measure(name) for name in MEASURES]
    for row, pk, x, y, group, *measures in zip(*(c.tolist() for c in columns), strict=True):
        labels = [found.label_of(row) for found in categories]
        yield Node._make([pk, names[pk], x, y, group, *labels, *measures])


def names_of(pks: list[int]) -> dict[int, str]:
    people = Scholar.objects.values_list("pk", "name")
    return dict(people.filter(pk__in=pks) if len(pks) <= QUERY_SIZE else people)


def links_of(selection: Selection) -> Iterator[Link]:
    ties = sparse.triu(selection.ties, k=1)
    columns = (selection.pks[ties.row], selection.pks[ties.col], ties.data.astype(np.int64))
    yield from zip(*(column.tolist() for column in columns), strict=True)


def exported(query: Query, format: str) -> Iterator[str]:
    selection = query.selection
    lines = FORMATS[format].write(nodes_of(query, selection), links_of(selection))
    return map("".join, batched(lines, LINES_A_CHUNK))
