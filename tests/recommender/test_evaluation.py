import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from recommender.evaluation.algorithms.hits import count_hits
from recommender.evaluation.conclusions import comparison
from scholars.models import Job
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
    hits, said = trial["hits"], " ".join(result["conclusions"])
    assert hits["readers"] >= hits["default"] > hits["readers"] / 2
    assert f"For {hits['default']} of {hits['readers']} researchers" in result["conclusions"][0]
    assert ("co-authors’ papers left out" in said) == citing != ("a different and easier" in said)
    assert "outside" not in said


def test_a_tiny_repository_has_nothing_to_replay(load, command):
    load([record("1", by="bo", year=2020)])
    [result] = command("evaluate", "--json")
    assert (result["trial"], result["conclusions"], result["sweep"]) == (None, [], [])


@pytest.mark.parametrize(
    ("wins", "losses", "team_size", "verdict"),
    [
        (12, 1, 1, "Collegia’s lead is real"),
        (12, 1, 6, "could be chance"),
        (5, 3, 1, "could be chance"),
        (1, 12, 1, "the simple method really does better"),
        (4, 4, 1, "neither leads"),
    ],
)
def test_a_lead_is_called_real_only_if_enough_teams_show_it(wins, losses, team_size, verdict):
    default = np.array([True] * wins + [False] * losses + [True] * 5)
    simple = np.array([False] * wins + [True] * losses + [True] * 5)
    hits = count_hits(default, simple, np.arange(len(default)) // team_size)
    sentence = comparison(hits, "helped")
    assert f"{wins + 5} of {len(default)} researchers" in sentence
    assert f"did so for {losses + 5} (" in sentence and verdict in sentence


def test_a_result_without_conclusions_is_still_shown_and_is_out_of_date(admin_client):
    methods = [{"method": "default", "mean": 0.127, "low": 0.1, "high": 0.15}]
    trial = {"year": 2020, "wanted": "what they cited", "readers": 60, "methods": methods}
    result = {"trial": trial, "sweep": []}
    Job.objects.create(kind=Job.Kind.EVALUATION, state=Job.State.DONE, result=result)
    page = admin_client.get("/staff/evidence/").text
    assert "0.127" in page and "out of date" in page


def test_the_staff_page_charts_the_replay_and_the_sweep(load, admin_client, eager):
    load(sample_records())
    page = admin_client.post("/staff/evidence/", {"replay": ""}, follow=True)
    sweep = page.context["result"]["sweep"]
    assert [row["alpha"] for row in sweep[::5]] == [0, 0.5, 1]
    assert all(row["precision"] > 0.8 < row["recall"] for row in sweep)
    assert page.text.count('class="bar"') == 3 and page.text.count("<polyline") == 2
    assert page.context["result"]["conclusions"][0] in page.text
    assert "out of date" not in page.text and "utside" not in page.text
    load([record("new", "Reed beds")], name="new.jsonl")
    assert "out of date" in admin_client.get("/staff/evidence/").text
    upload = SimpleUploadedFile("v.csv", "\n".join(["Judge 1;Judge 2", *WORKED_EXAMPLE]).encode())
    assert "kappa: 0.764" in admin_client.post("/staff/evidence/", {"file": upload}).text
