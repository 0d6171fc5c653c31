"""Make the files in `3e25c9a/`, with a checkout of that commit:

    python -m tests.released.make PATH_OF_THE_CHECKOUT

They stand for what installations of that release hold, so make them again only to add a scenario.
"""

import gzip
import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from tests.processes import Installation
from tests.released import faults, people, works
from tests.released.checks import PASSWORD, READER, STAFF, census, due, failures, visitors_of
from tests.released.release import Release
from tests.released.stories import profile
from tests.scholars.harvesting.servers import Server

OUTPUT = Path(__file__).parent / "3e25c9a"
# The latest import comes last, as nothing may be imported after it.
SCENARIOS = [*works.SCENARIOS, *people.SCENARIOS, *faults.SCENARIOS, works.latest_import]
BUILDS = 3
SECRET_KEY = "an-invented-key-that-signs-nothing-but-the-sessions-of-a-test"
MAKE_ACCOUNTS = f"""
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User

for name in ("{STAFF}", "{READER}"):
    user = User.objects.create_user(
        name, name + "@example.org", "{PASSWORD}", is_staff=name == "{STAFF}"
    )
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
"""


def make(checkout, folder):
    old = Installation(folder, (sys.executable, "-B", str(checkout / "manage.py")), DATABASE_URL="")
    old.data.mkdir()
    (old.data / "secret_key").write_text(SECRET_KEY)
    old.lines("migrate")
    old.lines("shell", "-c", MAKE_ACCOUNTS)
    with (
        Server() as oai_server,
        old.serving("serve", "--only", "web") as server,
        visitors_of(server.url, token="none") as visitors,
    ):
        Thread(target=oai_server.serve_forever, daemon=True).start()
        site = Release(old, oai_server, visitors)
        page = site.reader.submit("/feed/settings/tokens/", name="My script").text
        token = re.search(r"collegia_[\w-]{40,}", page)[0]
        visitors["token"].headers["Authorization"] = f"Bearer {token}"
        sample = (checkout / "collegia/sample/university.jsonl").read_text("utf-8")
        site.export(*sample.splitlines())
        scenarios = play(site)
        check_against_the_release(scenarios, visitors)
        public = untouched_pages(site, scenarios)
        oai_server.shutdown()
    old.lines("backup", folder / "backup.sqlite3")
    for database in (folder / "backup.sqlite3", old.data / "collegia.sqlite3"):
        pack(database, absent=[folder, checkout])
    expected = {"secret_key": SECRET_KEY, "token": token, "scenarios": scenarios, "public": public}
    text = json.dumps(expected, indent=1, ensure_ascii=False)
    (OUTPUT / "expected.json").write_text(text + "\n", "utf-8")


def play(site):
    """Take all scenarios a step at a time, and give what each returns."""
    running = {scenario.__name__: scenario(site) for scenario in SCENARIOS}
    outcomes = dict.fromkeys(running)
    for step in range(BUILDS + 1):
        if step:
            site.take_in()
            site.installation.lines("build")
        for name, scenario in list(running.items()):
            try:
                next(scenario)
            except StopIteration as end:
                outcomes[name] = end.value
                del running[name]
    assert not running, running
    return outcomes


def check_against_the_release(scenarios, visitors):
    """What is to be kept must hold now, and what is to be mended must not."""
    wrong = []
    for name, scenario in scenarios.items():
        # Its topics are built, but its latest import is not.
        kept = due(scenario.get("kept", []), built=name != works.latest_import.__name__)
        wrong += [f"{name}: {failure}" for failure in failures(kept, visitors)]
        for check in scenario.get("mended", []):
            if not failures([check], visitors):
                wrong.append(f"{name}: {check} holds already")
    assert not wrong, "\n".join(wrong)


def untouched_pages(site, scenarios):
    pages = census(site.visitors["visitor"])
    for scenario in scenarios.values():
        for record_id in scenario.pop("records", ()):
            pages.pop(site.page(record_id), None)
            authors = "SELECT scholar_id FROM scholars_authorship WHERE paper_id = {}"
            for (pk,) in site.installation.sql(authors.format(site.paper(record_id))):
                pages.pop(profile(pk), None)
    return pages


def pack(database, absent):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    content = database.read_bytes()
    assert not any(str(path).encode() in content for path in absent)
    (OUTPUT / f"{database.name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(Path(sys.argv[1]).resolve(), Path(scratch))
