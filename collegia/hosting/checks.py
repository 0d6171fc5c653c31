"""What is wrong with an installation, and how to mend it. `serve` and `check --deploy` ask."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection

from collegia.hosting.connections import SQLITE_FILE
from collegia.hosting.variables import env
from recommender.models import PublishedBuild
from scholars.models import Paper

START_UP = "start-up"


@checks.register(START_UP, deploy=True)
def start_up(**_: Any) -> list[checks.CheckMessage]:
    return [
        checks.Warning(problem, hint=hint, obj="Collegia")
        for problems in (variables(), surroundings(), stored_data())
        for problem, hint in problems
    ]


def variables() -> Iterator[tuple[str, str]]:
    for name in sorted(os.environ.keys() - env.read):
        # Kubernetes sets many names that start with a service's own.
        if not name.startswith("COLLEGIA_"):
            continue
        meant = get_close_matches(name, env.read, n=1, cutoff=0.85)
        if meant:
            yield f"{name} has no effect.", f"Did you mean {meant[0]}?"
    if settings.DEBUG and settings.PUBLIC_URL:
        yield "Debug pages show visitors your settings.", "Unset COLLEGIA_DEBUG."


def surroundings() -> Iterator[tuple[str, str]]:
    from collegia.hosting.health import broker_answers, disk_has_room  # these load Celery

    folder = settings.DATA_DIR
    if not broker_answers():
        yield "Redis does not answer, so jobs will wait.", "Start it, or mend COLLEGIA_BROKER_URL."
    if not disk_has_room():
        yield f"The disk of {folder} is nearly full.", "Make room, or builds will fail."
    if folder.stat().st_mode & 0o007:
        yield f"Other accounts can look into {folder}.", f"Run: chmod o= {folder}"


def stored_data() -> Iterator[tuple[str, str]]:
    if connection.vendor == "sqlite":
        return
    if (settings.DATA_DIR / SQLITE_FILE).stat().st_size and not Paper.objects.exists():
        yield (
            "PostgreSQL holds no records, but the data folder has a SQLite database.",
            f"To move it over, run: restore {settings.DATA_DIR / SQLITE_FILE}",
        )
    published = PublishedBuild.objects.first()
    if published and not published.folder.exists():
        yield (
            "The database names a build that is not in the data folder.",
            "Every process needs the same COLLEGIA_DATA_DIR, on a shared volume.",
        )
