import json
import sqlite3
import stat
import subprocess
from contextlib import suppress
from itertools import count

import pytest

from tests.processes import Installation
from tests.records import SAMPLE, bulk, write_lines
from tests.released.opening import lay_out
from tests.visitors import Visitor
from tests.waiting import wait_for

DERIVED = ("keywords_storedanalysis", "recommender_publication", "django_migrations")


def contents(backup):
    with sqlite3.connect(backup) as file:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        tables = {name for (name,) in file.execute(query)}.difference(DERIVED)
        return {name: rows_of(file.execute(f"SELECT * FROM {name}")) for name in tables}


def rows_of(cursor):
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, map(parsed, row), strict=True)) for row in cursor]


def parsed(value):
    """PostgreSQL keeps an object's keys in an order of its own."""
    with suppress(ValueError):
        return json.loads(value) if str(value).startswith(("[", "{")) else value
    return value


def test_a_running_site_moves_from_sqlite_to_postgresql_whole(tmp_path, postgres, migrated):
    old = migrated.copied_to(Installation(tmp_path / "old"))
    new = Installation(tmp_path / "new", DATABASE_URL=postgres.new_database())
    first, second = tmp_path / "first.sqlite3", tmp_path / "second.sqlite3"
    with old.serving("serve", SAMPLE) as server, Visitor(server.url) as staff:
        staff.sign_in(server.password).submit("/feed/papers/7/", verdict="saved")
        staff.submit("/staff/topics/1/", name="Tides \\ 潮\t汐")
        staff.submit("/staff/desk/newest/decide/", action="r:9")
        old.lines("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    new.lines("restore", first)
    new.lines("backup", second)
    kept = contents(first)
    assert contents(second) == kept
    assert len(kept["scholars_paper"]) == 240 and len(kept["recommender_feedback"]) == 1

    more = write_lines(tmp_path / "more.jsonl", bulk(3))
    with new.serving("serve", more) as server, Visitor(server.url, cookies=staff.cookies) as staff:
        assert "/papers/7/" in staff.get("/feed/saved/").text
        assert "Tides" in staff.get("/topics/1/").text and "242 papers" in staff.get("/").text


def test_restore_and_backup_overwrite_nothing_unasked(installation, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    installation.lines("import_records", SAMPLE)
    installation.lines("backup", backup)
    installation.lines("import_records", write_lines(tmp_path / "more.jsonl", bulk(3)))
    (cut := tmp_path / "cut.sqlite3").write_bytes(backup.read_bytes()[:300_000])
    for arguments, cause in (
        (["backup", backup], "exists already"),
        (["restore", backup], "--replace"),
        (["restore", cut, "--replace"], "not a whole backup"),
        (["restore", SAMPLE, "--replace"], "not a whole backup"),
    ):
        done = installation.run(*arguments)
        assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1
    assert installation.count("scholars_paper") == 243

    installation.lines("restore", backup, "--replace")
    [copy] = (installation.data / "backups").iterdir()
    assert (installation.count("scholars_paper"), len(contents(copy)["scholars_paper"])) == (
        240,
        243,
    )


def works_in(export):
    """Without people's ids, as those who are new get higher ones after a restore."""
    papers = map(json.loads, export)
    return [paper | {"authors": [one["family"] for one in paper["authors"]]} for paper in papers]


@pytest.fixture
def released(tmp_path, settings):
    server = settings.TEST_POSTGRES
    site = Installation(tmp_path / "released", DATABASE_URL=server.new_database() if server else "")
    lay_out(site)
    return site


@pytest.mark.django_db
def test_an_older_database_is_copied_and_migrated_and_a_newer_one_refused(released, tmp_path):
    upgraded = released.lines("export", "papers")

    [copy] = (released.data / "backups").iterdir()
    assert "overridden" in contents(copy)["scholars_paper"][0]
    (elsewhere := Installation(tmp_path / "elsewhere")).lines("restore", copy)
    assert works_in(elsewhere.lines("export", "papers")) == works_in(upgraded)

    released.sql("INSERT INTO django_migrations VALUES (9999, 'scholars', '9_x', '2030-01-01')")
    done = released.run("serve", "--port", 0)
    assert done.returncode == 1 and "newer release" in done.stderr


def test_readers_save_and_a_backup_is_made_during_a_large_import(installation, tmp_path):
    path, backup = write_lines(tmp_path / "large.jsonl", bulk(40_000)), tmp_path / "backup"
    with installation.serving("serve", SAMPLE, "--only", "web") as server:
        reader = Visitor(server.url).sign_in(server.password)
        importing = subprocess.Popen(
            [*installation.program, "import_records", path], env=installation.env
        )
        wait_for(lambda: installation.count("scholars_paper") > 240)
        saving = subprocess.Popen([*installation.program, "backup", backup], env=installation.env)
        for paper in count(1):
            assert reader.submit(f"/feed/papers/{paper}/", verdict="saved").is_redirect
            if importing.poll() is not None:
                break
    assert (importing.returncode, saving.wait()) == (0, 0) and "locked" not in server.output
    assert installation.count("recommender_feedback") == paper > 5
    assert installation.count("scholars_paper") == 40_240
    assert len(contents(backup)["scholars_paper"]) % 2000 == 240


def paper_ids(installation):
    return {pk for (pk,) in installation.sql("SELECT id FROM scholars_paper")}


def import_some(installation, folder, name):
    """Gives the ids that the new papers get."""
    before = paper_ids(installation)
    installation.lines("import_records", write_lines(folder / f"{name}.jsonl", bulk(3, name)))
    return paper_ids(installation) - before


def test_no_id_is_handed_out_again_after_a_restore(installation, migrated, settings, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    import_some(installation, tmp_path, "kept")
    undone = import_some(installation, tmp_path, "undone")
    installation.lines("undo_import")
    installation.lines("backup", backup)
    with sqlite3.connect(backup) as file:
        marks = dict(file.execute("SELECT name, seq FROM sqlite_sequence"))
    assert marks["scholars_paper"] == max(undone)
    after_backup = import_some(installation, tmp_path, "later")

    new = migrated.copied_to(Installation(tmp_path / "new"), settings.TEST_POSTGRES)
    new.lines("restore", backup)
    after_restore = import_some(new, tmp_path, "restored")
    assert min(after_restore) > max(after_backup)
    new.lines("restore", backup, "--replace")
    assert min(import_some(new, tmp_path, "replaced")) > max(after_restore)
    new.lines("build")


@pytest.mark.django_db
def test_an_upgrade_hands_out_no_id_again(released, tmp_path):
    if released.env["COLLEGIA_DATABASE_URL"]:
        released.sql("SELECT setval('scholars_paper_id_seq', 5000)")
    else:
        released.sql("UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'scholars_paper'")
    assert min(import_some(released, tmp_path, "later")) > 5000
