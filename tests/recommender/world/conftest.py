import io
from datetime import timedelta
from threading import Thread

import pytest
from django.core.management import call_command
from django.utils import timezone

from recommender.world.switch import turn
from scholars.protocols import fetching
from tests.recommender.world.openalex import OpenAlex


@pytest.fixture
def openalex(settings):
    """The stand-in. A test fails if it broke one of OpenAlex's rules and did not expect to."""
    with OpenAlex() as server:
        settings.OPENALEX_URL = server.base
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    assert server.refusals == []


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(fetching, "sleep", waits.append)
    return waits


@pytest.fixture
def fetch(db, openalex, waits):
    """Run the command with the switch on, and give what it says."""
    turn(on=True)

    def fetch():
        output = io.StringIO()
        call_command("openalex", "fetch", stderr=output)
        return output.getvalue()

    return fetch


@pytest.fixture
def later(monkeypatch):
    """Move the clock on, from noon today."""
    start, real_now = timezone.now(), timezone.now
    shift = [start.replace(hour=12) - start]
    monkeypatch.setattr(timezone, "now", lambda: real_now() + sum(shift, timedelta()))
    return lambda **time: shift.append(timedelta(**time))
