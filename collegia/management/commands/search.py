from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, number_between
from recommender.searching.filters import Filters
from recommender.searching.results import MAX_QUERY, search
from scholars.lookup.public_ids import paper_ids, scholar_ids

SHOWN_FIELD = {"people": "name", "topics": "label", "papers": "title"}


class Command(CollegiaCommand):
    help = "Find papers, people and topics by words, meaning, title, DOI or name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="QUERY")
        parser.add_argument("--since", type=number_between(1, 9999), metavar="YEAR")
        parser.add_argument("--until", type=number_between(1, 9999), metavar="YEAR")
        parser.add_argument("--topic", type=number_between(1, 10**9), metavar="ID")
        parser.add_argument("--ours", action="store_true", help="leave out outside papers")
        parser.add_argument("--top", type=number_between(1, 1000), default=10, metavar="N")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        query = " ".join(options["words"])
        if len(query) > MAX_QUERY:
            raise CommandError(f"A query has at most {MAX_QUERY} characters; `experts` takes more.")
        served = self.required_build()
        filters = Filters(**{name: options[name] for name in ("since", "until", "topic", "ours")})
        if filters.topic and filters.topic not in served.topic_ids + served.tree.field_ids:
            raise CommandError(f"No topic or field has the id {filters.topic}.")
        found = search(served, query, filters, options["top"])
        hits = found.hits(list(found.scores)[: options["top"]])
        ids = paper_ids(list(found.scores))
        people = scholar_ids() if found.people else {}
        result: dict[str, list[dict[str, Any]]] = {
            "people": [{"id": people[person.pk], "name": person.name} for person in found.people],
            "topics": [
                {"id": served.topic_ids[row], "label": served.tree.topics.labels[row]}
                for row in found.topics
            ],
            "papers": [
                {
                    "id": ids[hit.paper.pk],
                    "title": hit.paper.title,
                    "score": round(hit.score, 4),
                    "outside": hit.paper.outside,
                }
                for hit in hits
            ],
        }
        if options["json"]:
            self.emit(result)
            return
        for kind, items in result.items():
            if items:
                self.stdout.write(kind.capitalize())
            for place, item in enumerate(items, 1):
                origin = ", from elsewhere" if item.get("outside") else ""
                self.stdout.write(f"{place:3}. {item[SHOWN_FIELD[kind]]} ({item['id']}{origin})")
        if not any(result.values()):
            self.note("Nothing matches.")
