import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, number_between, read_text
from recommender.searching.algorithms.experts import CONFLICT_YEARS
from recommender.searching.people import everyone_called
from recommender.searching.reviewers import MAX_TEXT, find_experts
from scholars.lookup.public_ids import paper_ids, scholar_ids


class Command(CollegiaCommand):
    help = "Find the people who know the subject of an abstract, with their papers as evidence."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", metavar="TEXT", help="by default, standard input")
        parser.add_argument("--file", type=Path, help="read the text from this file")
        parser.add_argument(
            "--without",
            action="append",
            default=[],
            metavar="AUTHOR",
            help="leave out this id, ORCID or name, and their recent co-authors",
        )
        parser.add_argument(
            "--years", type=number_between(0, 100), default=CONFLICT_YEARS, help="what is recent"
        )
        parser.add_argument("--everyone", action="store_true", help="not the staff list alone")
        parser.add_argument("--top", type=number_between(1, 200), default=10, metavar="N")
        parser.add_argument("--json", action="store_true", help="one line of JSON a person")

    def handle(self, *args: Any, **options: Any) -> None:
        text = " ".join([*options["words"], read_text(options["file"]) if options["file"] else ""])
        text = text.strip() or sys.stdin.read(MAX_TEXT + 1)
        if not 0 < len(text.strip()) <= MAX_TEXT:
            raise CommandError(f"Give a text of up to {MAX_TEXT:,} characters.")
        served = self.required_build()
        authors = []
        for name in options["without"]:
            called = everyone_called(served.build.corpus, name)
            if not called:
                raise CommandError(f"No researcher has the id or name “{name}”.")
            authors += [scholar.pk for scholar in called]
        experts = find_experts(
            served, text, authors, options["years"], options["top"], everyone=options["everyone"]
        )
        people = scholar_ids()
        ids = paper_ids([paper.pk for expert in experts for paper in expert.papers])
        for place, (scholar, score, papers) in enumerate(experts, 1):
            if options["json"]:
                evidence = [{"id": ids[paper.pk], "title": paper.title} for paper in papers]
                person = {"scholar": people[scholar.pk], "name": scholar.name}
                self.emit({**person, "score": round(score, 4), "papers": evidence})
            else:
                self.stdout.write(f"{place:3}. {scholar.name} ({people[scholar.pk]})")
                for paper in papers:
                    self.stdout.write(f"       {paper.title}")
        if not experts:
            self.note("No one here has written on this.")
