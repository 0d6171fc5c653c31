import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from collegia.hosting.serving import python_command
from collegia.management.commands.serve import add_port_argument
from collegia.management.terminal import CollegiaCommand


class Command(CollegiaCommand):
    help = "Serve a fictional sample university, from a data folder of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Settings are read once a process, so another data folder takes a fresh start.
        for name in [name for name in os.environ if name.startswith("COLLEGIA_")]:
            del os.environ[name]  # the real site's mail server and sign-ins are not the demo's
        os.environ["COLLEGIA_DATA_DIR"] = str(settings.DATA_DIR / "demo")
        os.environ["COLLEGIA_DEMO"] = "true"
        os.environ["COLLEGIA_SITE_NAME"] = "Wrenfield University"
        command = python_command("collegia", "serve", "--port", str(options["port"]))
        os.execv(sys.executable, command)
