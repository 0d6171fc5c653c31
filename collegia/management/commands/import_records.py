from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from collegia.terminal import CollegiaCommand, progress_bars
from scholars.importing import Report, accepted_records, import_file


class Command(CollegiaCommand):
    help = "Import records from JSON Lines files, gzipped or not. Run `build` afterwards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--source", default="", metavar="NAME", help="whose ids these are (default: the file's)"
        )
        parser.add_argument(
            "--outside", action="store_true", help="recommend the papers, but profile no authors"
        )
        parser.add_argument("--strict", action="store_true", help="fail if any record is rejected")
        parser.add_argument("--dry-run", action="store_true", help="read only; store nothing")
        parser.add_argument("--json", action="store_true", help="with --dry-run: print each record")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["json"] and not options["dry_run"]:
            raise CommandError("--json goes with --dry-run.")
        failures = []
        for path in options["files"]:
            report = (
                self.preview(path, options) if options["dry_run"] else self.store(path, options)
            )
            for rejection in report.rejections:
                self.note(f"{path.name}, {rejection}")
            if report.failed or (options["strict"] and report.rejected):
                failures.append(str(report))
            else:
                self.note(report)
        if failures:
            raise CommandError("\n".join(failures))

    def store(self, path: Path, options: dict[str, Any]) -> Report:
        with progress_bars() as progress:
            return import_file(
                path, source=options["source"], outside=options["outside"], progress=progress
            )

    def preview(self, path: Path, options: dict[str, Any]) -> Report:
        report = Report(path.name, dry_run=True)
        for record in accepted_records(path, report):
            if options["json"]:
                self.emit(record.as_json())
        return report
