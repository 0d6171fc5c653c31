import io

import pytest
from django.core.management import call_command

from scholars.models import Paper
from scholars.protocols import fetching


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses that a harvest would have made."""
    waits = []
    monkeypatch.setattr(fetching, "sleep", waits.append)
    return waits


@pytest.fixture
def harvest(db):
    """Run the command, and give what it says."""

    def harvest(*arguments):
        output = io.StringIO()
        call_command("harvest", *arguments, stderr=output)
        return output.getvalue()

    return harvest


@pytest.fixture
def titles(db):
    return lambda: sorted(Paper.objects.visible().values_list("title", flat=True))
