import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from tests.records import history, record, sample_records, write_lines

WORKED_EXAMPLE = ["no;No"] * 21 + ["Yes;yes"] * 187 + ["yes;no"] * 9 + ["no;yes"] * 2


def test_the_worked_example_of_two_judges(command, tmp_path):
    path = write_lines(
        tmp_path / "v.csv", ["Spring survey", "", "Judge 1;Judge 2", *WORKED_EXAMPLE]
    )
    [result] = command("evaluate", "--verdicts", path, "--json")
    assert (round(result["kappa"], 3), round(result["precision"], 3)) == (0.764, 0.899)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Judge A,Judge B", "yes,no", "yes,maybe"], "line 3 has “maybe”"),
        (["a,b", "1,0"], "Judge 1"),
    ],
)
def test_unclear_verdicts_are_refused(command, tmp_path, lines, message):
    with pytest.raises(CommandError, match=message):
        command("evaluate", "--verdicts", write_lines(tmp_path / "v.csv", lines))


@pytest.mark.parametrize(("citing", "wanted"), [(True, "cited next"), (False, "own next papers")])
def test_evaluate_replays_the_latest_year(load, command, citing, wanted):
    load(history(years=4, teams=30, citing=citing))
    [result] = command("evaluate", "--json")
    trial = result["trial"]
    assert trial["year"] == 2003 and wanted in trial["wanted"] and result["sweep"] == []
    assert [row["method"] for row in trial["methods"]] == ["default", "classic", "plain TF-IDF"]
    assert all(row["low"] <= row["mean"] <= row["high"] for row in trial["methods"])
    assert trial["methods"][0]["low"] > 0.2


def test_a_tiny_repository_has_nothing_to_replay(load, command):
    load([record("1", by="bo", year=2020)])
    assert command("evaluate", "--json") == [{"trial": None, "sweep": []}]


def test_the_staff_page_charts_the_replay_and_the_sweep(load, admin_client, eager):
    load(sample_records())
    page = admin_client.post("/staff/evidence/", {"replay": ""}, follow=True)
    sweep = page.context["result"]["sweep"]
    assert [row["alpha"] for row in sweep[::5]] == [0, 0.5, 1]
    assert all(row["precision"] > 0.8 < row["recall"] for row in sweep)
    assert page.text.count('class="bar"') == 3 and page.text.count("<polyline") == 2
    upload = SimpleUploadedFile("v.csv", "\n".join(["Judge 1;Judge 2", *WORKED_EXAMPLE]).encode())
    assert "kappa: 0.764" in admin_client.post("/staff/evidence/", {"file": upload}).text
