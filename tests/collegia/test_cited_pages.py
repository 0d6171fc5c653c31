"""Outside works that references bring, as visitors, staff and scripts meet them."""

import lxml.html
import pytest
from django.db.backends.base.base import BaseDatabaseWrapper

from collegia.hosting.backups import back_up, restore
from recommender.building.steps import build_site
from scholars.citations.links import citations_of
from scholars.identity.opting_out import set_opted_out
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.pages import OpenForm
from tests.records import planted

DOI = "10.1234/creeks"
TITLE = "Tidal creeks <b>and</b> wading birds of the salt marsh"
CITED = {"doi": DOI, "title": TITLE, "year": 2019, "authors": ["Maalt, Ines"]}
IN_PUBMED = {"title": "Nest survival on mudflats", "identifiers": ["pmid:77"]}


@pytest.fixture
def work(built):
    papers = planted(14)
    for paper in papers[:12]:
        paper["references"] = [CITED, IN_PUBMED]
    built(papers)
    return Paper.objects.get(doi=DOI)


def linked_from(client, paper, section):
    page = lxml.html.fromstring(client.get(paper.get_absolute_url()).text)
    return page.xpath(f"//section[@id='{section}']//a/@href")


def test_its_page_links_to_it_and_says_who_cites_it(work, client):
    page = client.get(work.get_absolute_url()).text
    assert f'href="https://doi.org/{DOI}"' in page and "By 12 papers" in page
    assert "<b>and</b>" not in page and "abstract" not in page.lower()
    other = Paper.objects.get(title=IN_PUBMED["title"])
    assert "https://pubmed.ncbi.nlm.nih.gov/77/" in client.get(other.get_absolute_url()).text

    papers, people = (linked_from(client, work, part) for part in ("citers", "colleagues"))
    assert len(papers) == 10
    edit_paper(int(papers[0].split("/")[-2]), {"status": "hidden"})
    set_opted_out(Scholar.objects.get(pk=people[0].split("/")[-2]), True)
    assert papers[0] not in linked_from(client, work, "citers")
    assert set(linked_from(client, work, "colleagues")) <= set(people[1:]) != set()


def test_it_is_recommended_by_its_doi_but_neither_exported_nor_counted(work, command, client):
    lists = command("recommend", "--json", "--top", 40)
    assert DOI in {paper["id"] for one in lists for paper in one["papers"]}
    assert len(command("export", "papers")) == 42
    assert "42 papers" in client.get("/").text
    assert not Scholar.objects.filter(name__contains="Maalt").exists()


def test_staff_find_correct_and_withdraw_it(work, staff, built):
    def listed(query=""):
        return list(staff.get("/staff/papers/", {"q": query}).context["page"])

    assert (listed(), listed("wading birds of the"), listed(DOI.upper())) == ([], [], [work])
    address = f"/staff/papers/{work.pk}/"
    assert "Corrected" in OpenForm(staff, address, "Save").submit(title="Corrected").text
    assert listed() == [work]
    assert "Tidal creeks" in OpenForm(staff, address, "Go back").submit().text

    OpenForm(staff, address, "Save").submit(status="hidden")
    built([{"id": "new", "title": "Dunes", "references": [CITED]}])
    assert not Paper.objects.visible().filter(doi=DOI).exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_it_with_its_citations(work, tmp_path, monkeypatch):
    # A backup is a second database, which Django's tests would refuse to open.
    monkeypatch.setattr(
        BaseDatabaseWrapper, "ensure_connection", lambda self: self.connection or self.connect()
    )
    citations = citations_of([work.pk])
    back_up(tmp_path / "backup.sqlite3")
    edit_paper(work.pk, {"status": "hidden"})
    restore(tmp_path / "backup.sqlite3", replace=True)
    build_site()
    assert Paper.objects.visible().get(doi=DOI) == work
    assert citations_of([work.pk]) == citations
