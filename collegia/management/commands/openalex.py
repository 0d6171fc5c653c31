from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from collegia.management.terminal import CollegiaCommand, progress_bars
from recommender.world.fetching import fetch
from recommender.world.models import OpenAlexSwitch
from recommender.world.switch import is_fetching, turn
from scholars.protocols.errors import HarvestError


class Command(CollegiaCommand):
    help = "Turn OpenAlex on or off, fetch from it, or say what it has covered."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "action",
            nargs="?",
            choices=["status", "on", "off", "fetch"],
            default="status",
            help="`fetch` does now what `serve` does daily; run `build` afterwards",
        )

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "status":
            self.show_status()
        elif action == "fetch":
            self.fetch_now()
        elif action == "on":
            turn(on=True)
            self.note("OpenAlex is on. `serve` fetches daily, and `openalex fetch` does so now.")
        else:
            turn(on=False)
            self.note("OpenAlex is off. What it brought stays.")

    def fetch_now(self) -> None:
        if not OpenAlexSwitch.get().on:
            raise CommandError("OpenAlex is off. Turn it on with `openalex on`.")
        try:
            with progress_bars() as progress:
                outcome = fetch(progress)
        except HarvestError as error:
            raise CommandError(error) from error
        self.note(outcome)

    def show_status(self) -> None:
        switch = OpenAlexSwitch.get()
        self.stdout.write(f"{switch}.")
        self.stdout.write(f"Credits used today: {switch.spent_today:,} of {switch.allowance:,}.")
        if is_fetching(switch):
            self.stdout.write("A fetch is running.")
        elif switch.last_attempt:
            self.stdout.write(
                f"Last fetch, {switch.last_attempt:%Y-%m-%d %H:%M} UTC: {switch.outcome}"
            )
