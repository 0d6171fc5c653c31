import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from collegia.serving import listen, run_collegia, serve
from collegia.terminal import CollegiaCommand, number_between
from scholars.jobs import fail_abandoned_jobs


def add_port_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=number_between(0, 65535), default=8000, metavar="N")


class Command(CollegiaCommand):
    help = "Import any files, build if needed, and run the web server, the worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        add_port_argument(parser)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, **options: Any) -> None:
        # Take the port first, so that no one waits for a long build only to hear it is in use.
        with listen(options["host"], options["port"]) as listener:
            if options["files"]:
                run_collegia("import_records", "--", *map(str, options["files"]))
            run_collegia("build")
            fail_abandoned_jobs()
            serve(listener, options["host"], on_ready=self.announce)

    def announce(self, address: str) -> None:
        if not User.objects.filter(is_staff=True).exists():
            password = secrets.token_urlsafe(12)
            User.objects.create_superuser("admin", password=password)
            self.note(f"\nStaff sign-in, shown only this once:  admin  {password}")
        self.note(f"\nData is kept in {settings.DATA_DIR}")
        self.note(f"Collegia is running at {address}  (Ctrl-C stops it)")
