from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, progress_bars
from scholars.formats import read_file
from scholars.importing.importer import import_items
from scholars.importing.report import Report
from scholars.records import Item, Record


class Command(CollegiaCommand):
    help = "Import records from export files of any usual format. Run `build` afterwards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--source", default="", metavar="NAME", help="whose ids these are (default: the file's)"
        )
        parser.add_argument(
            "--outside", action="store_true", help="recommend the papers, but profile no authors"
        )
        parser.add_argument(
            "--all-public", action="store_true", help="this DSpace export holds no private items"
        )
        parser.add_argument("--strict", action="store_true", help="fail if any record is rejected")
        parser.add_argument("--dry-run", action="store_true", help="preview; store nothing")
        parser.add_argument("--json", action="store_true", help="with --dry-run: print each record")
        parser.add_argument(
            "--report", type=Path, metavar="NEW.csv", help="write what became of each record"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["json"] and not options["dry_run"]:
            raise CommandError("--json goes with --dry-run.")
        failures = []
        # "x", as `--report a.csv b.csv` with the name forgotten would else wipe the first export.
        path = options["report"]
        with path.open("x", encoding="utf-8-sig", newline="") if path else nullcontext() as table:
            for file in options["files"]:
                report = Report(file.name, preview=options["dry_run"], table=table)
                self.read(file, report, options)
                for rejection in report.rejections:
                    self.note(f"{file.name}, {rejection}")
                if report.failed or (options["strict"] and report.rejections):
                    failures.append(str(report))
                else:
                    self.note(report)
        if failures:
            raise CommandError("\n".join(failures))

    def read(self, file: Path, report: Report, options: dict[str, Any]) -> None:
        with progress_bars() as progress:
            items = read_file(file, progress)
            items = self.printed(items) if options["json"] else items
            chosen = {name: options[name] for name in ("source", "outside", "all_public")}
            import_items(items, report, **chosen)

    def printed(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Record):
                self.emit(item.as_json())
            yield item
