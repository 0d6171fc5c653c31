"""Routes for centralities, graphs and chains of co-authors."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from django.http import Http404, HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from collegia.api.common.lookups import Cleaned, Year, find_branch, find_person, required_build
from collegia.api.common.paging import Page, Paging, by_place
from collegia.api.common.rates import costly
from collegia.presenters.network import query as network
from collegia.presenters.network.chains import chain_of
from collegia.presenters.network.facts import links_of, nodes_of
from recommender.network.live import CO_AUTHORSHIP
from recommender.network.selection import Selection

router = Router(tags=["Network"])


def one_of(values: tuple[str, ...], default: str) -> Any:
    """The network's own form checks the value."""
    return Field(default, json_schema_extra={"enum": list(values)})


class Ties(Schema):
    since: Year | None = Field(None, description="The first year of the papers that make links.")
    until: Year | None = Field(None, description="The last.")
    strength: int = Field(1, ge=1, le=9999, description="The least strength of a link.")


class Web(Ties):
    links: str = one_of(network.KINDS, CO_AUTHORSHIP)
    everyone: bool = Field(False, description="Include those who are not on the staff list.")


class Table(Web, Paging):
    sort: str = one_of(network.SORTS, "-degree")
    topic: int | None = Field(None, ge=1, description="Only this topic's community.")
    affiliation: Annotated[str, Cleaned] = ""


class Node(BaseModel):
    id: int
    name: str
    x: float
    y: float
    group: int = Field(description="From 1, or 0 for someone who is not on the map.")
    group_label: str
    community: str
    affiliation: str
    papers: int
    degree: int
    betweenness: float
    closeness: float
    estimated: bool = Field(description="Whether the last two come from a sample.")


class Link(BaseModel):
    source: int
    target: int
    strength: int


class Graph(BaseModel):
    nodes: list[Node]
    links: list[Link]


class ChainPerson(BaseModel):
    id: int
    name: str


class JointPaper(BaseModel):
    id: int
    title: str
    year: int | None


class Step(BaseModel):
    count: int = Field(description="How many papers the two wrote together.")
    papers: list[JointPaper] = Field(description="The newest three.")


class Chain(BaseModel):
    people: list[ChainPerson] = Field(description="With both ends. Empty if there is no chain.")
    steps: list[Step] = Field(description="From each person to the next.")


def nodes(query: network.Query, selection: Selection) -> list[Node]:
    estimated = query.live.build.centralities.estimated[selection.rows].tolist()
    return [
        Node(**node._asdict(), name=node.label, estimated=is_estimated)
        for node, is_estimated in zip(nodes_of(query, selection), estimated, strict=True)
    ]


def graph(query: network.Query) -> Graph:
    links = [Link(source=a, target=b, strength=n) for a, b, n in links_of(query.selection)]
    return Graph(nodes=nodes(query, query.selection), links=links)


@router.get("/network/people", response=Page[Node])
@costly
def list_centralities(request: HttpRequest, asked: Query[Table]) -> Any:
    """The people on the map with their centralities. A “-” in “sort” puts the highest first."""
    query = network.Query.of(required_build(), dict(asked))
    rows = query.selection.sorted_rows(query.values["sort"]).tolist()

    def described(page: list[int]) -> list[Node]:
        return nodes(query, replace(query.selection, rows=np.array(page, int)))

    return by_place(request, asked, rows, described)


@router.get("/network/people/{int:id}", response=Graph)
@costly
def get_graph_of_person(request: HttpRequest, id: int) -> Graph:
    """Someone and their closest co-authors, as on their page."""
    return graph(network.Query.of(required_build(), {"around": find_person(id).pk}))


@router.get("/network/people/{int:id}/chain/{int:to}", response=Chain)
@costly
def get_chain(request: HttpRequest, id: int, to: int, asked: Query[Ties]) -> Chain:
    """The shortest chain of co-authors between two people."""
    ends = {"person": find_person(id).pk, "to": find_person(to).pk}
    return Chain.model_validate(chain_of(network.Query.of(required_build(), dict(asked) | ends)))


@router.get("/network/topics/{int:id}", response=Graph)
@costly
def get_graph_of_community(request: HttpRequest, id: int, asked: Query[Web]) -> Graph:
    """The 50 members of a community with most papers on its topic."""
    branch = find_branch(id)
    if branch.is_field:
        raise Http404(f"{id} is a field: only its topics have graphs.")
    return graph(network.Query.of(branch.served, dict(asked) | {"topic": branch.pk, "core": True}))
