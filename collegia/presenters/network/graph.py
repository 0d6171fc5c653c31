"""The network as a networkx graph, for people's own analyses."""

from typing import TYPE_CHECKING, Any

from collegia.presenters.network.facts import links_of, nodes_of
from collegia.presenters.network.query import Query
from recommender.published.current import current_build

if TYPE_CHECKING:
    import networkx

FILTERS = ("links", "since", "until", "strength", "topic", "affiliation", "around", "everyone")


def network_graph(**filters: Any) -> "networkx.Graph":
    """The network of the build being served, with the people and links that its exports have.

    A node is a researcher's number, as in the address of their page. Its attributes are `label`
    (their name), `x`, `y`, `group`, `group_label`, `community`, `affiliation`, `papers`, `degree`,
    `betweenness` and `closeness`. An edge's `weight` is the link's strength: for co-authors, the
    number of their joint papers. People who have opted out and withdrawn papers are left out at
    once, though betweenness and closeness stay as the last build measured them.

    The filters are those of the network page:

    - `links`: "co-authorship" (the default), "citation" or "co-citation"
    - `since`, `until`: years
    - `strength`: the least that a link must have
    - `topic`: the id of a topic, for its community
    - `affiliation`: its name
    - `around`: a researcher's number, for their circle
    - `everyone`: False for only those on the staff list

    Raises LookupError if nothing has been built, TypeError for an unknown filter, BadQuery for a
    bad value, and Http404 if `around` names no one in the network. In `collegia shell`:

        from collegia.presenters.network.graph import network_graph
        graph = network_graph(since=2020, strength=2)
    """
    import networkx  # the site itself never needs it

    unknown = sorted(filters.keys() - set(FILTERS))
    if unknown:
        raise TypeError(f"“{unknown[0]}” is no filter. The filters are {', '.join(FILTERS)}.")
    served = current_build()
    if served is None:
        raise LookupError("There is no network yet: run `build` first.")
    query = Query.of(served, {"everyone": True, **filters})

    graph = networkx.Graph()
    for node in nodes_of(query, query.selection):
        attributes = node._asdict()
        graph.add_node(attributes.pop("id"), **attributes)
    graph.add_weighted_edges_from(links_of(query.selection))
    return graph
