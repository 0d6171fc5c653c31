import json
import os
import pty
import subprocess

import pytest
from django.core.management import CommandError, call_command

from scholars.importing.importer import BATCH_RECORDS
from scholars.models import Paper
from tests.records import SAMPLE, planted, record, write_lines
from tests.waiting import wait_for

EVERY_FIELD = {
    "id": "r17", "source": "repository", "type": "article", "title": "Salt marsh birds",
    "abstract": "Counts.", "keywords": ["waders"], "year": 2021, "date": "2021-04-09",
    "venue": "Coastal Notes", "volume": "4", "issue": "2", "pages": "11-19", "language": "en",
    "doi": "10.1234/x", "identifiers": ["hdl:123/17"], "url": "https://example.org/r17",
    "subjects": ["Ecology"], "references": ["r3", "10.1234/y"], "status": "hidden", "outside": True,
    "authors": [{"given": "Pia", "family": "Orlund", "id": "p4", "orcid": "0000-0002-1825-0097",
                 "affiliation": "Ecology"}],
    "advisors": [{"given": "Ilo", "family": "Vash"}],
}  # fmt: skip


def test_an_export_holds_every_field(load, command):
    load([EVERY_FIELD])
    [paper] = command("export", "papers")
    assert paper["authors"][0].pop("scholar") == "p4"
    assert EVERY_FIELD.items() <= paper.items()


def test_an_export_imports_again_without_loss_here_or_elsewhere(load, command, installation):
    load([EVERY_FIELD, record("1", "Reed beds", "bo"), {"title": "No id"}], "a.jsonl")
    load([record("1", "Peat cores", "ilo")], "b.jsonl")
    exported = command("export", "papers")
    assert {"a::1", "b::1"} < {paper["id"] for paper in exported}
    assert load(exported, "export.jsonl").counts == {"unchanged": 4}
    installation.run("import_records", "export.jsonl")
    elsewhere = installation.run("export", "papers").stdout
    assert [json.loads(line) for line in elsewhere.splitlines()] == exported


def test_a_dry_run_prints_records_and_stores_nothing(command, tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [EVERY_FIELD])
    assert command("import_records", path, "--dry-run", "--json") == [EVERY_FIELD]
    assert not Paper.objects.exists()


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ([], [], "it is empty"),
        (["{}"], [], "was rejected"),
        (["x", record("1")], ["--strict"], "1 rej"),
    ],
)
def test_an_import_fails_with_a_reason(command, tmp_path, lines, options, message):
    with pytest.raises(CommandError, match=message):
        command("import_records", write_lines(tmp_path / "a.jsonl", lines), *options)


def test_recommend_reads_names_from_a_file_and_builds_first(load, command, tmp_path):
    load(planted())
    (tmp_path / "who.txt").write_text("\ufeffbirds1\r\n\r\nTesk, Cells2\r\n", "utf-8")
    feeds = command("recommend", "--scholars-from", tmp_path / "who.txt", "--top", 3, "--json")
    assert [(f["scholar"], len(f["papers"])) for f in feeds] == [("birds1", 3), ("cells2", 3)]


@pytest.mark.any_database
def test_results_go_to_standard_output_and_all_else_to_standard_error(installation):
    write_lines(installation.folder / "a.jsonl", [*planted(), "oops"])
    imported = installation.run("import_records", "a.jsonl")
    assert (imported.returncode, imported.stdout) == (0, "")
    assert "a.jsonl, line 61: it is not JSON" in imported.stderr
    assert installation.run("recommend", "birds1").stdout.startswith("Birds1 Tesk (birds1)\n  1. ")
    for arguments in (["import_records", "missing.jsonl"], ["recommend", "nobody"]):
        failed = installation.run(*arguments)
        assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)


def test_a_killed_import_leaves_nothing_half_written_and_can_be_run_again(installation):
    records = [record(str(n), f"Notes {n}", "bo") for n in range(16_000)]
    path = write_lines(installation.folder / "many.jsonl", records)

    def stored():
        return installation.count("scholars_paper")

    command = [*installation.program, "import_records", path]
    with subprocess.Popen(command, env=installation.env) as process:
        wait_for(stored)
        process.kill()
    kept = stored()
    assert kept < 16_000 and kept % BATCH_RECORDS == 0
    assert f"{16_000 - kept:,} new, 0 changed" in installation.run("import_records", path).stderr
    assert "16,000 removed" in installation.run("undo_import").stderr


def test_a_report_never_overwrites_a_file(command, tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [record("1")])
    command("import_records", path, "--report", tmp_path / "report.csv")
    assert "a.jsonl,1,new,1,Salt marsh birds" in (tmp_path / "report.csv").read_text()
    with pytest.raises(FileExistsError):
        command("import_records", "--report", path, path)


def test_a_staff_list_is_imported_from_the_command_line(load, command, tmp_path):
    load([record("1", authors=["Orlund, P."])])
    command(
        "import_staff", write_lines(tmp_path / "staff.csv", ["First name,Surname", "Pia,Orlund"])
    )
    assert [person["name"] for person in command("export", "scholars")] == ["Pia Orlund"]


@pytest.mark.any_database
def test_a_terminal_gets_progress_bars(installation):
    screen, terminal = pty.openpty()
    command = [*installation.program, "import_records", SAMPLE]
    subprocess.run(command, env=installation.env | {"TERM": "xterm"}, stderr=terminal, check=True)
    os.close(terminal)
    with os.fdopen(screen, "rb") as shown:
        assert b"Importing" in shown.read1()


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.any_database
@pytest.mark.usefixtures("unlearned")
def test_a_real_corpus_gives_everyone_asked_for_a_full_feed(shared, command):
    command("import_records", shared / "data" / "vis.jsonl.gz")
    people = [person["id"] for person in command("export", "scholars")][::100]
    assert {len(feed["papers"]) for feed in command("recommend", *people, "--json")} == {10}
