"""Write a network for other programs, a piece at a time, so that none is ever whole in memory."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, get_type_hints

from keywords.runtime.batches import batched
from scholars.records.text import spreadsheet_text

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
XML_TYPES = {int: "long", float: "double", str: "string"}
XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Node(NamedTuple):
    id: int
    label: str
    x: float
    y: float
    group: int  # from 1
    group_label: str
    community: str
    affiliation: str
    papers: int
    degree: int
    betweenness: float
    closeness: float


Link = tuple[int, int, int]  # two ids and a strength
Nodes = Iterable[Node]
Links = Iterable[Link]
COLUMNS = {name: XML_TYPES[kind] for name, kind in get_type_hints(Node).items()}


def xml(value: object) -> object:
    return escape(NOT_IN_XML.sub("", value)) if isinstance(value, str) else value


def graphml(nodes: Nodes, links: Links) -> Iterator[str]:
    names = [name for name in Node._fields if name != "id"]
    yield XML_DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for name in names:
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{COLUMNS[name]}"/>\n'
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="long"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for node in nodes:
        data = "".join(f'<data key="{name}">{xml(getattr(node, name))}</data>' for name in names)
        yield f'<node id="{node.id}">{data}</node>\n'
    for one, other, strength in links:
        yield f'<edge source="{one}" target="{other}"><data key="weight">{strength}</data></edge>\n'
    yield "</graph>\n</graphml>\n"


def gexf(nodes: Nodes, links: Links) -> Iterator[str]:
    """Version 1.2, which more programs read than 1.3."""
    names = [name for name in Node._fields if name not in ("id", "label", "x", "y")]
    space = "http://www.gexf.net/1.2draft"
    yield XML_DECLARATION + f'<gexf xmlns="{space}" xmlns:viz="{space}/viz" version="1.2">\n'
    yield '<graph defaultedgetype="undirected">\n<attributes class="node">\n'
    for name in names:
        yield f'<attribute id="{name}" title="{name}" type="{COLUMNS[name]}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for node in nodes:
        values = "".join(f'<attvalue for="{n}" value="{xml(getattr(node, n))}"/>' for n in names)
        yield (
            f'<node id="{node.id}" label="{xml(node.label)}"><attvalues>{values}</attvalues>'
            f'<viz:position x="{node.x}" y="{node.y}" z="0"/></node>\n'
        )
    yield "</nodes>\n<edges>\n"
    for number, (one, other, strength) in enumerate(links):
        yield f'<edge id="{number}" source="{one}" target="{other}" weight="{strength}"/>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def vosviewer(nodes: Nodes, links: Links) -> Iterator[str]:
    clusters: dict[int, str] = {}

    def item(node: Node) -> dict[str, Any]:
        clusters[node.group] = node.group_label or f"Group {node.group}"
        return {
            "id": node.id,
            "label": node.label,
            "x": node.x,
            "y": node.y,
            "cluster": node.group,
            "weights": {"Papers": node.papers, "Degree": node.degree},
            "scores": {"Betweenness": node.betweenness, "Closeness": node.closeness},
        }

    yield '{"network": {"items": ['
    yield from json_items(map(item, nodes))
    yield '],\n"links": ['
    yield from json_items({"source_id": a, "target_id": b, "strength": s} for a, b, s in links)
    yield '],\n"clusters": ['
    yield from json_items({"cluster": n, "label": label} for n, label in sorted(clusters.items()))
    yield "]}}\n"


def json_items(items: Iterable[dict[str, Any]]) -> Iterator[str]:
    """The inside of a JSON array, without its brackets."""
    separator = ""
    for batch in batched(items):
        yield separator + json.dumps(batch, ensure_ascii=False)[1:-1]
        separator = ",\n"


def csv_table(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield ",".join(heading) + "\r\n"
    for batch in batched(rows):
        text = io.StringIO()
        csv.writer(text).writerows(map(spreadsheet_text, row) for row in batch)
        yield text.getvalue()


class Format(NamedTuple):
    title: str
    file_name: str
    media_type: str
    write: Callable[[Nodes, Links], Iterator[str]]


FORMATS = {
    "graphml": Format("GraphML", "network.graphml", "application/xml", graphml),
    "gexf": Format("GEXF", "network.gexf", "application/xml", gexf),
    "vosviewer": Format("VOSviewer JSON", "network.json", "application/json", vosviewer),
    "csv": Format(
        "CSV of people", "people.csv", "text/csv", lambda nodes, _: csv_table(Node._fields, nodes)
    ),
    "links-csv": Format(
        "CSV of links",
        "links.csv",
        "text/csv",
        lambda _, links: csv_table(("source", "target", "weight"), links),
    ),
}
