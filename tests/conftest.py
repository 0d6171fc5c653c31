import io
import json
import os
from pathlib import Path
from threading import Thread

import pytest
from django.apps import apps
from django.conf import settings as django_settings
from django.core.cache import caches
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from collegia.celery import app as celery_app
from collegia.hosting import data_folder
from recommender.building.steps import build_site
from recommender.models import Reader
from recommender.personal.own_papers import link_profile
from recommender.published.current import current_build
from recommender.ranking import learning
from scholars.importing.importer import import_file
from scholars.importing.report import Report
from scholars.models import Scholar
from tests.processes import Installation
from tests.records import ROOT, sample_records, write_lines
from tests.scholars.harvesting.servers import Server
from tests.services import Postgres, Redis, program

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.register_profile(
    "long", hypothesis_settings.get_profile("seeded"), max_examples=2250
)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=60_000)  # tests run side by side, perhaps on a slow machine


def pytest_make_parametrize_id(val, argname):
    """Workers must agree on tests' names, and an archive's bytes hold the time it was made."""
    if isinstance(val, bytes):
        return argname
    return ascii(val[:60])[1:-1] if isinstance(val, str) else None


def pytest_collection_modifyitems(items):
    """A run on PostgreSQL leaves out the tests that would do just what they do on SQLite."""

    def differs(item):
        uses = set(getattr(item, "fixturenames", ()))
        has_database = uses & {"db", "installation"} or item.get_closest_marker("django_db")
        is_exempt = uses & {"page", "postgres"} or item.get_closest_marker("any_database")
        return has_database and not is_exempt

    if os.environ.get("COLLEGIA_TEST_POSTGRES"):
        items[:] = filter(differs, items)
    else:
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"
    data_folder.prepare(settings.DATA_DIR)
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def db(db):
    """Keys start from 1 in each test, also after one that has committed its rows."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


@pytest.fixture
def load(db, tmp_path):
    """Import records, or raw lines, from a file of the given name."""

    def load(records, name="records.jsonl", preview=False, **options):
        path = write_lines(tmp_path / name, records)
        return import_file(path, Report(name, preview=preview), **options)

    return load


@pytest.fixture
def built(load):
    def built(records, **options):
        load(records, **options)
        build_site()
        return current_build()

    return built


@pytest.fixture
def unlearned(monkeypatch):
    """Builds use the blend. On a real corpus, learning to rank takes most of their time."""
    monkeypatch.setattr(learning, "MIN_PAPERS", float("inf"))


@pytest.fixture
def sample(built):
    return built(sample_records())


@pytest.fixture
def command(db):
    """Run a command in this process, and give the JSON lines that it prints."""

    def command(*arguments):
        output = io.StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
        return [json.loads(line) for line in output.getvalue().split("\n") if line]

    return command


@pytest.fixture
def sign_up(db, django_user_model):
    """A signed-in browser for a new account, which is given the profile with this id."""

    def sign_up(name, scholar=None):
        user = django_user_model.objects.create_user(name, f"{name}@example.org")
        if scholar:
            link_profile(user.pk, Scholar.objects.get(ids__local_id=scholar))
        browser = Client()
        browser.reader = Reader.objects.get(user=user)
        browser.force_login(user)
        return browser

    return sign_up


@pytest.fixture
def staff(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("librarian", is_staff=True))
    return client


@pytest.fixture
def mail(settings, mailoutbox):
    settings.HAS_MAIL, settings.PUBLIC_URL = True, "https://research.example.org"
    return mailoutbox


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty installation, which is quicker to copy than to make."""
    server = django_settings.TEST_POSTGRES
    url = server.new_database() if server else ""
    (empty := Installation(tmp_path_factory.mktemp("empty"), DATABASE_URL=url)).lines("migrate")
    return empty


@pytest.fixture
def installation(tmp_path, settings, migrated):
    return migrated.copied_to(Installation(tmp_path), settings.TEST_POSTGRES)


@pytest.fixture(scope="module")
def postgres():
    yield (server := Postgres())
    server.remove()


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    yield (server := Redis(tmp_path_factory.mktemp("redis")))
    server.stop()


@pytest.fixture
def server(settings):
    """A stand-in for a repository or for OpenAlex, on loopback."""
    with Server() as server:
        settings.OPENALEX_URL = server.base
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def shared():
    folder = Path(os.environ.get("COLLEGIA_SHARED", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("the real corpora are not here: set COLLEGIA_SHARED to their folder")
    return folder


@pytest.fixture
def page():
    """A page in real Chromium. The test fails on any error in its console."""
    named = os.environ.get("COLLEGIA_CHROMIUM", "chromium")
    executable = program(named, "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        yield page
        browser.close()
    assert errors == []


@pytest.fixture
def eager():
    """Run tasks at once, in this process."""
    celery_app.loader.import_default_modules()
    celery_app.conf.task_always_eager = True
    yield
    celery_app.conf.task_always_eager = False
