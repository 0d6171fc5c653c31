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
    groups = CATEGORIES["group"](query)
    communities = CATEGORIES["community"](query)
    affiliations = CATEGORIES["affiliation"](query)
    pks = selection.pks.tolist()
    names = names_of(pks)
    xs, ys = selection.points.astype(float).round(3).T.tolist()
    group_numbers = (selection.groups + 1).tolist()
    measures = {name: selection.measure(name).tolist() for name in MEASURES}
    for place, row in enumerate(selection.rows.tolist()):
        yield Node(
            id=pks[place],
            label=names[pks[place]],
            x=xs[place],
            y=-ys[place],
            group=group_numbers[place],
            group_label=groups.label_of(row),
            community=communities.label_of(row),
            affiliation=affiliations.label_of(row),
            papers=measures["papers"][place],
            degree=measures["degree"][place],
            betweenness=measures["betweenness"][place],
            closeness=measures["closeness"][place],
        )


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
