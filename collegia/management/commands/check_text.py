import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, progress_bars
from recommender.building.preparing import check_records
from scholars.database.locks import lock
from scholars.formats.errors import UnreadableFile
from scholars.lookup.public_ids import paper_ids
from scholars.records import clean_text


class Command(CollegiaCommand):
    help = "Find the records with which a text shares passages. The text is not stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, metavar="FILE", help="by default, standard input"
        )
        parser.add_argument("--json", action="store_true", help="one line of JSON a record")

    def handle(self, *args: Any, **options: Any) -> None:
        from scholars.reuse import outside_texts  # loads NumPy and SciPy

        path = options["file"]
        try:
            with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
                text = outside_texts.read_text(stream)
            with lock("records"), progress_bars() as progress:
                check_records(progress)
            outcome = outside_texts.check_text(text)
        except UnreadableFile as error:
            raise CommandError(f"Cannot read {path or 'the input'}: {error}.") from error
        except outside_texts.CannotCheck as error:
            raise CommandError(error) from error
        ids = paper_ids([match.paper.pk for match in outcome.matches])
        for match in outcome.matches:
            paper = match.paper
            passages = [
                {"start": start, "end": end, "text": text[start:end]}
                for start, end in match.in_text
            ]
            if options["json"]:
                record = {"id": ids[paper.pk], "title": paper.title}
                self.emit({**record, "share": match.share, "passages": passages})
            else:
                self.stdout.write(f"{match.percentage} shared with {paper.title} ({ids[paper.pk]})")
                for start, end in match.in_text:
                    self.stdout.write(f"    {clean_text(text[start:end])}")
        self.note(outcome.summary)
