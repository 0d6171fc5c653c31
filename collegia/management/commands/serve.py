import secrets
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User

from collegia.hosting import serving
from collegia.hosting.checks import START_UP
from collegia.management.terminal import CollegiaCommand, number_between
from scholars.database.locks import lock
from scholars.jobs.queue import fail_abandoned_jobs

PARTS = ("web", "worker", "scheduler")


def add_port_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=number_between(0, 65535), default=8000, metavar="N")


class Command(CollegiaCommand):
    help = "Import any files, build if needed, and run the web server, workers and the scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        add_port_argument(parser)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument(
            "--only", choices=PARTS, action="append", help="run this part, and do not build first"
        )
        count = number_between(1, 256)
        parser.add_argument("--web-processes", type=count, default=2, metavar="N")
        parser.add_argument("--workers", type=count, default=1, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        self.check(tags=[START_UP], include_deployment_checks=True)
        parts = options["only"] or PARTS
        host = options["host"]
        address = ""
        programs = []
        if "worker" in parts:
            programs += [serving.WORKER] * options["workers"]
        if "scheduler" in parts:
            programs.append(serving.SCHEDULER)
        with ExitStack() as stack:
            if "web" in parts:
                # First, so that no one waits for a long build only to hear that the port is in use.
                listener = stack.enter_context(serving.listen(host, options["port"]))
                programs.append(serving.web_server(listener, host, options["web_processes"]))
                address = f"http://{serving.host_names(host)[0]}:{listener.getsockname()[1]}/"
            if settings.DEMO:
                from collegia.management.sample import load_sample  # it imports scikit-learn

                self.note("Loading the sample university.")
                load_sample()
            if options["files"]:
                serving.run_collegia("import_records", "--", *map(str, options["files"]))
            if not options["only"]:
                serving.run_collegia("build")
            fail_abandoned_jobs()
            serving.supervise(programs, on_ready=lambda: self.announce(address))

    def announce(self, address: str) -> None:
        with lock("first-account"):
            if address and not User.objects.filter(is_staff=True).exists():
                password = secrets.token_urlsafe(12)
                User.objects.create_superuser("admin", password=password)
                self.note(f"\nStaff sign-in, shown only this once:  admin  {password}")
        self.note(f"\nData is kept in {settings.DATA_DIR}")
        where = f" at {address}" if address else ""
        self.note(f"Collegia is running{where}  (Ctrl-C stops it)")
