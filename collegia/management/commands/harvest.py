from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, progress_bars
from scholars.harvesting.running import harvest
from scholars.harvesting.sources import add_trusted_source
from scholars.importing.report import Report
from scholars.models import Source
from scholars.protocols.errors import HarvestError


class Command(CollegiaCommand):
    help = "Add or update a source and harvest it, or harvest them all. Run `build` afterwards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "url", nargs="?", metavar="URL", help="an OAI-PMH address, or a ROR id for OpenAlex"
        )
        parser.add_argument("--name", help="what staff see it as (default: its host)")
        parser.add_argument(
            "--set", nargs="+", action="extend", help="harvest only these sets; '' for all"
        )
        parser.add_argument("--prefix", help="the metadata prefix (default: the richest on offer)")
        parser.add_argument(
            "--outside", action=BooleanOptionalAction, help="its authors are not our researchers"
        )
        parser.add_argument("--full", action="store_true", help="fetch all, not just the changes")
        parser.add_argument(
            "--withdraw-missing",
            action="store_true",
            help="confirm that the records which its last full harvest missed are gone",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        failures = []
        for source in self.chosen(options):
            report = Report(source.name)
            confirmed = source.missing if options["withdraw_missing"] else 0
            try:
                with progress_bars() as progress:
                    summary = harvest(
                        source.pk,
                        report,
                        full=options["full"],
                        confirmed=confirmed,
                        progress=progress,
                    )
                self.note(f"{source}: {summary}")
                if Source.objects.filter(pk=source.pk, missing__gt=0).exists():
                    command = f"harvest {source.address} --withdraw-missing"
                    self.note(f"To withdraw its missing records from here, run `{command}`.")
            except HarvestError as error:
                failures.append(f"{source}: {error}")
            for rejection in report.rejections:
                self.note(f"{source}, {rejection}")
        if failures:
            raise CommandError("\n".join(failures))

    def chosen(self, options: dict[str, Any]) -> list[Source]:
        changes = {name: options[name] for name in ("name", "prefix", "outside")}
        changes["sets"] = options["set"] and " ".join(options["set"])
        if options["url"] is not None:
            try:
                return [add_trusted_source(options["url"], **changes)]
            except HarvestError as error:
                raise CommandError(error) from error
        if any(value is not None for value in changes.values()):
            raise CommandError("--name, --set, --prefix and --outside go after a URL.")
        if options["withdraw_missing"]:
            raise CommandError("--withdraw-missing goes after a URL.")
        if sources := list(Source.objects.filter(paused=False)):
            return sources
        raise CommandError("There is no source, or all are paused. Add one with `harvest URL`.")
