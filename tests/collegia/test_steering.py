"""Whose papers a feed holds, and how a reader corrects its course."""

from collegia.models import ApiToken
from recommender.building.steps import build_site
from scholars.formats import read_file
from scholars.models import Paper
from tests.collegia.test_feed_pages import feed, fields, judge, upload
from tests.records import copy, planted, record

BOTH = [
    record("b1", "Salt marsh, nest survival", "both birds0", year=2020),
    record("c1", "Solar cells, band gap", "both", year=2020),
]


def by_birds0(listed):
    return {"Birds0 Tesk" in paper.author_names for paper, _ in listed}


def test_co_authors_papers_stand_apart_on_pages_and_in_the_api(built, sign_up, client):
    built(planted() + BOTH)
    me = sign_up("me", "both")
    own, public = me.get("/feed/").context, client.get(me.reader.scholar.get_absolute_url()).context
    assert by_birds0(own["feed"]) == by_birds0(public["personal"]) == {False}
    assert by_birds0(own["co_authors"]) == by_birds0(public["from_co_authors"]) == {True}
    assert by_birds0(me.get("/feed/co-authors/").context["feed"]) == {True}

    headers = {"Authorization": f"Bearer {ApiToken.objects.issue(me.reader.user, 'test')}"}
    cases = {"by=strangers": {False}, "by=co-authors": {True}, "": {False, True}}
    for query, expected in cases.items():
        private = client.get(f"/api/v1/me/feed?{query}", headers=headers).json()
        lists = client.get(f"/api/v1/people/{me.reader.scholar_id}/recommendations?{query}").json()
        for listed in (private, lists["personal"]):
            assert {"Birds0 Tesk" in each["paper"]["authors"] for each in listed} == expected


def test_where_all_is_by_co_authors_their_papers_fill_the_page(built, sign_up, client):
    team = " ".join(f"birds{n}" for n in range(8))
    built([*planted(12), record("b1", "Salt marsh, nest survival", f"both {team}", year=2020)])
    me = sign_up("me", "both")
    public = client.get(me.reader.scholar.get_absolute_url())
    assert len(public.context["from_co_authors"]) > 4 and "No other paper" not in public.text
    assert len(me.get("/feed/").context["co_authors"]) > 4


def test_less_lowers_a_subject_and_known_only_hides_a_paper(built, sign_up):
    built(planted() + BOTH)
    me = sign_up("me", "both")
    before = feed(me)
    first = before[0]
    subject = fields([first])

    def on_subject():
        return sum(fields([paper]) == subject for paper in feed(me)[:10])

    at_first = on_subject()
    judge(me, first, "known")
    assert first not in feed(me) and on_subject() >= at_first - 1 > 1
    assert first.title in me.get("/feed/known/").text

    judge(me, first, "less")
    build_site(force=True)
    assert first not in feed(me) and on_subject() <= 1
    [(paper, label)] = me.get("/feed/interests/").context["lowered"]
    assert paper == first and label
    assert [each["kind"] for each in me.get("/feed/settings/data/").json()["feedback"]] == ["less"]
    judge(me, first)
    assert feed(me) == before


def test_a_verdict_on_a_copy_follows_the_fold_and_can_be_undone_there(built, sign_up):
    built([*planted(6), *BOTH, copy("first", doi="10.1234/a"), copy("second", doi="10.1234/b")])
    me, first = sign_up("me", "both"), Paper.objects.get(local_id="first")
    judge(me, Paper.objects.get(local_id="second"), "less")
    built([copy("second", doi="10.1234/a")])
    assert [paper for paper, _ in me.get("/feed/interests/").context["lowered"]] == [first]
    assert first not in feed(me)
    judge(me, first)
    assert not me.get("/feed/interests/").context["lowered"] and first in feed(me)


def test_a_library_gets_its_own_subject_or_is_told_that_it_matches_nothing(built, sign_up):
    built(planted())
    me = sign_up("me")
    far = "@article{a, title = {氧化铝全瓷冠边缘抗压强度的影响与金属硫蛋白的分离纯化技术 gap}}"
    assert "No paper here is close to your library" in upload(me, far.encode()).text
    for view in ("", "new/", "communities/"):
        page = me.get(f"/feed/{view}")
        assert "close to your library" in page.text and 'class="papers' not in page.text
    assert "close to your library" not in upload(me).text
    assert fields(feed(me)) == {"wages"} and feed(me, "communities/") == []


def test_a_community_list_leaves_out_an_unrelated_science(built, command):
    bridges = [
        record(f"x{n}", f"Minimum wage and job search in town {n}", f"birds{n}", year=2020)
        for n in range(2)
    ]
    built(planted() + bridges)
    for method, expected in (("classic", True), ("default", False)):
        [line] = command("recommend", "birds5", "--community", "--method", method, "--json")
        assert any(paper["id"].startswith("wages") for paper in line["papers"]) == expected


def test_a_cited_work_is_marked_found_and_exported_but_floods_no_list(
    built, sign_up, client, tmp_path
):
    cited = {
        "title": "Nest survival of wading birds on a salt marsh",
        "year": 2015,
        "venue": "Wader Notes",
        "doi": "10.1234/waders",
        "authors": [{"given": "Ilo", "family": "Varn"}],
    }
    records = planted(6)
    built([records[0] | {"references": [cited]}, *records[1:], *BOTH])
    me, work = sign_up("me", "both"), Paper.objects.get(doi=cited["doi"])
    assert work in feed(me) and me.get("/feed/").text.count("From elsewhere") == 1
    matches = me.get("/feed/interests/", {"q": "salt marsh"}).context["matches"]
    assert len(matches) > 1 and matches[-1] == work
    for derived in (False, True):
        listed = client.get("/api/v1/papers", {"limit": 100, "derived": derived}).json()["items"]
        assert (work.pk in [paper["id"] for paper in listed]) == derived

    judge(me, work, "saved")
    for ending in ("bib", "ris"):
        (tmp_path / ending).write_text(me.get(f"/feed/saved.{ending}").text, "utf-8")
        [back] = read_file(tmp_path / ending)
        assert (back.year, back.venue, back.doi) == (2015, "Wader Notes", cited["doi"])
        assert [author.name for author in back.authors] == ["Ilo Varn"]
