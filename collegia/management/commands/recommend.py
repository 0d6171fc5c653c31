from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, number_between, read_text
from keywords.runtime.batches import batched
from recommender.corpus.methods import METHODS
from recommender.feeds.recommendations import LISTS_AT_ONCE, reading_lists
from recommender.feeds.wording import Recommendation
from recommender.ranking.authors import By
from scholars.lookup.people import NoSuchScholar, resolve_scholars
from scholars.lookup.public_ids import paper_ids, scholar_ids
from scholars.models import Scholar


class Command(CollegiaCommand):
    help = "Print researchers' reading lists, with reasons. With no one named, print everyone's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scholars", nargs="*", metavar="SCHOLAR", help="an id, ORCID or name")
        parser.add_argument("--scholars-from", type=Path, metavar="FILE", help="one on each line")
        parser.add_argument("--since", type=number_between(1, 9999), metavar="YEAR")
        parser.add_argument("--top", type=number_between(1, 1000), default=10, metavar="N")
        parser.add_argument(
            "--by", type=By, choices=list(By), default=By.ANYONE, help="whose papers to list"
        )
        parser.add_argument("--method", choices=METHODS, default="default")
        parser.add_argument(
            "--community", action="store_true", help="papers from topics that their community likes"
        )
        parser.add_argument("--json", action="store_true", help="one line of JSON a person")

    def handle(self, *args: Any, **options: Any) -> None:
        served = self.required_build()
        public_ids = scholar_ids()
        pks = self.wanted(options, public_ids)
        choices = {name: options[name] for name in ("method", "since", "by", "community")}
        feeds = zip(pks, reading_lists(served, pks, options["top"], **choices), strict=True)
        if options["json"]:
            for some in batched(feeds, LISTS_AT_ONCE):
                ids = paper_ids({paper.pk for _, feed in some for paper in feed})
                for pk, feed in some:
                    papers = [as_json(paper, ids) for paper in feed]
                    self.emit({"scholar": public_ids[pk], "papers": papers})
        else:
            names = dict(Scholar.objects.values_list("pk", "name"))
            for pk, feed in feeds:
                self.print_feed(f"{names[pk]} ({public_ids[pk]})", feed)

    def wanted(self, options: dict[str, Any], public_ids: dict[int, str]) -> list[int]:
        path = options["scholars_from"]
        if not (options["scholars"] or path):
            return list(Scholar.objects.researchers().order_by("pk").values_list("pk", flat=True))
        lines = read_text(path).splitlines() if path else []
        named = [text.strip() for text in [*options["scholars"], *lines] if text.strip()]
        try:
            return resolve_scholars(named, public_ids)
        except NoSuchScholar as error:
            raise CommandError(error) from error

    def print_feed(self, heading: str, feed: list[Recommendation]) -> None:
        self.stdout.write(heading)
        for place, recommendation in enumerate(feed, 1):
            self.stdout.write(f"{place:3}. {recommendation.title}")
            for sentence in recommendation.sentences:
                self.stdout.write(f"       {sentence}")
        self.stdout.write("\n" if feed else "  No paper here is close to their work yet.\n\n")


def as_json(recommendation: Recommendation, ids: dict[int, str]) -> dict[str, Any]:
    return {
        "id": ids[recommendation.pk],
        "title": recommendation.title,
        "score": round(recommendation.score, 4),
        "reasons": recommendation.sentences,
    }
