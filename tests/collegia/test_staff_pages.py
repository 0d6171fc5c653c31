import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from collegia.pages.staff.urls import urlpatterns
from scholars.database.locks import lock
from scholars.jobs.pruning import remove_old_files
from scholars.models import Decision, Doubt, Job, Paper, Scholar
from scholars.works import editing
from tests.records import planted, record

pytestmark = pytest.mark.usefixtures("eager")
STAFF_LIST = b"Name;E-mail;Department\nBirds0 Tesk;b0@example.org;Ecology\nWages0 Tesk;;Economics\n"


def upload(client, content, path="/staff/", name="mine.jsonl"):
    return client.post(path, {"file": SimpleUploadedFile(name, content)}, follow=True).text


@pytest.mark.parametrize(
    ("path", "tab"), [("", "Records"), ("desk/", "Review desk"), ("desk/held/", "Review desk")]
)
def test_the_tab_that_a_page_lies_under_is_marked(admin_client, path, tab):
    tabs = admin_client.get(f"/staff/{path}").text.split('aria-label="Staff"')[1].split("</nav>")[0]
    assert re.findall("aria-current[^>]*>([^<]*)", tabs) == [tab]


@pytest.mark.parametrize("route", [str(url.pattern) for url in urlpatterns])
def test_staff_pages_are_for_staff(client, django_user_model, route):
    path = "/staff/" + re.sub("<.*?>", "1", route)
    assert all(ask(path).url.startswith("/accounts/login/") for ask in (client.get, client.post))
    client.force_login(django_user_model.objects.create_user("reader"))
    assert {ask(path).status_code for ask in (client.get, client.post)} == {403}
    assert not Job.objects.exists()


def test_an_upload_is_previewed_then_imported_once_and_reported(admin_client, settings):
    text = upload(admin_client, b'{"title": "Reed beds"}\n{"year": 1999}\n')
    assert "1 new" in text and "line 2: it has no title" in text and not Paper.objects.exists()
    confirm = f"/staff/jobs/{Job.objects.get().pk}/import/"
    for _ in range(2):
        assert "Up to date" in admin_client.post(confirm, follow=True).text
    assert Paper.objects.get().source == "mine"
    report = admin_client.get(f"/staff/jobs/{Job.objects.get(kind='import').pk}/report/")
    assert b"mine.jsonl,2,rejected" in report.getvalue()
    assert {path.suffix for path in settings.MEDIA_ROOT.iterdir()} == {".csv"}


def test_a_file_of_no_known_format_fails_and_cannot_be_imported(admin_client):
    text = upload(admin_client, b"Dear colleague,\nhere is nothing.\n", name="refs.ris")
    assert "Cannot read refs.ris" in text and "Import and build" not in text


def test_a_discarded_or_forgotten_upload_is_deleted(admin_client, settings):
    for _ in range(2):
        upload(admin_client, b'{"title": "Reed beds"}\n')
    admin_client.post(f"/staff/jobs/{Job.objects.first().pk}/import/", {"discard": ""})
    assert len(list(settings.MEDIA_ROOT.iterdir())) == 3
    Job.objects.update(created=timezone.now() - timedelta(days=8))
    remove_old_files()
    assert not list(settings.MEDIA_ROOT.iterdir()) and not Paper.objects.exists()


def test_staff_see_that_the_site_is_behind_and_can_build(built, load, admin_client):
    built([record("1")])
    load([record("2")])
    assert "Behind the records" in admin_client.get("/staff/").text
    assert "Up to date" in admin_client.post("/staff/build/", follow=True).text


def test_large_bodies_are_refused_unread(client, admin_client, settings):
    settings.MAX_UPLOAD_BYTES = 4_000_000
    assert client.post("/accounts/login/", {"username": "x" * 3_000_000}).status_code == 413
    too_large = SimpleUploadedFile("big.jsonl", b" " * 5_000_000)
    assert admin_client.post("/staff/", {"file": too_large}).status_code == 413


def test_editing_changes_only_what_was_typed(built, admin_client, client):
    built([record("1", by="bo", keywords=["reeds"], year=2020)])
    paper = Paper.objects.get()
    address = f"/staff/papers/{paper.pk}/"
    typed = admin_client.get(address).context["form"].initial
    assert "holds no year" in admin_client.post(address, typed | {"year": "soon"}).text
    admin_client.post(address, typed | {"authors": "Vash, Ilo\r\nTesk, Bo", "status": "hidden"})
    edited = Paper.objects.get()
    assert set(edited.edits) == {"authors", "status"}
    bo = {"given": "Bo", "family": "Tesk", "ids": [["records", "bo"]]}
    assert edited.authors == [{"given": "Ilo", "family": "Vash"}, bo]
    assert client.get(paper.get_absolute_url()).status_code == 404
    assert "Salt marsh birds" in admin_client.get("/staff/papers/").text
    admin_client.post(address, {"restore": ""})
    assert Paper.objects.visible().get().described() == paper.described()


def test_a_change_during_an_import_is_turned_away(built, admin_client, monkeypatch):
    built([record("1")])
    monkeypatch.setattr(editing, "SECONDS_TO_WAIT", 0)
    with lock("records"):
        address = f"/staff/papers/{Paper.objects.get().pk}/"
        assert (
            "Nothing was changed" in admin_client.post(address, {"restore": ""}, follow=True).text
        )


def test_the_queue_shows_evidence_and_takes_decisions(built, admin_client):
    names = ["Orlund, Pia", "Orlund, Per", "Orlund, P."]
    built([record(name, f"Notes {n}", authors=[name]) for n, name in enumerate(names)])
    assert "No co-author in common" in admin_client.get("/staff/people/").text
    doubt = Doubt.objects.first()
    merge = f"/staff/people/{doubt.first_id}/and/{doubt.second_id}/"
    assert "Merged" in admin_client.post(merge, {"merge": ""}, follow=True).text
    assert "already one person" in admin_client.post(merge, {"merge": ""}, follow=True).text
    merged = Scholar.objects.get(paper_count=2)
    assert "Notes 2" in admin_client.get(f"/staff/people/{merged.pk}/").text
    paper = Paper.objects.get(title="Notes 2")
    admin_client.post(f"/staff/people/{merged.pk}/split/", {"paper": paper.pk})
    assert Scholar.objects.researchers().count() == 3
    admin_client.post(f"/staff/decisions/{Decision.objects.last().pk}/undo/")
    assert Scholar.objects.researchers().count() == 2


def test_with_a_staff_list_pages_show_ours_first_and_no_e_mail(
    built, admin_client, client, command
):
    built(planted())
    shown = upload(admin_client, STAFF_LIST, "/staff/list/", "staff.csv")
    assert "2 on the list, 2 of them matched" in " ".join(shown.split())

    def names(path, **query):
        return set(re.findall(r"<bdi>(\w+) Tesk", client.get(path, query).text))

    assert names("/", q="tesk") == {"Birds0", "Wages0"}
    assert names("/", among="Ecology") == {"Birds0"}
    assert "Birds1" in names("/", q="birds", among="*")
    person = next(p for p in command("export", "scholars") if p["id"] == "birds0")
    topic = f"/topics/{person['topics'][0]}/"
    assert names(topic) == {"Birds0"} < names(topic, among="*")
    page = admin_client.get(Scholar.objects.get(name="Birds0 Tesk").get_absolute_url()).text
    assert "Ecology" in page and "b0@" not in f"{shown}{page}{person}"

    assert "Cannot read the file" in upload(admin_client, b"a,b\n1,2\n", "/staff/list/")
    assert names("/", q="tesk") == {"Birds0", "Wages0"}
    admin_client.post("/staff/list/", {"remove": ""})
    assert len(names("/", q="tesk")) > 2
