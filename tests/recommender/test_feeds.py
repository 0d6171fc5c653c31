import re

import pytest

from keywords.text.analyser import analyse
from keywords.text.english import as_phrase
from keywords.text.types import Text
from tests.records import person, planted, record, sample_records

pytestmark = pytest.mark.any_database


@pytest.fixture
def feed(command):
    def feed(person, *options):
        [line] = command("recommend", person, "--json", "--top", 100, *options)
        return {paper["id"]: paper["reasons"] for paper in line["papers"]}

    return feed


@pytest.mark.parametrize("method", ["default", "classic"])
def test_a_feed_starts_with_ones_own_field(built, feed, method):
    built(planted())
    first = list(feed("wages3", "--method", method))[:7]
    assert [paper.partition("-")[0] for paper in first] == ["wages"] * 7


@pytest.mark.parametrize("method", ["default", "classic"])
def test_own_cited_retracted_and_hidden_papers_are_never_offered(built, feed, method):
    title = "Salt marsh"
    built(
        [
            *planted(),
            record("own", title, "me", references=["cited", "doi:10.1234/X"]),
            record("cited", title, "birds0"),
            record("by-doi", title, "birds0", doi="10.1234/x"),
            record("retracted", title, "birds0", status="retracted"),
            record("hidden", title, "birds0", status="hidden"),
            record("fresh", title, "birds0"),
        ]
    )
    assert [paper for paper in feed("me", "--method", method) if "birds" not in paper] == ["fresh"]


def test_since_leaves_out_older_and_undated_papers(built, feed):
    built([record("own", by="me"), record("a", year=2019), record("b", year=2020), record("c")])
    assert list(feed("me", "--since", 2020)) == ["b"]


def test_of_two_like_papers_the_newer_comes_first(built, feed):
    built([*planted(), record("own", by="me"), record("a", year=1990), record("b", year=2020)])
    order = list(feed("me"))
    assert order.index("b") < order.index("a")


def test_the_network_brings_papers_that_share_no_words(built, feed):
    built(
        [
            record("own", "Reed beds", "me bo"),
            record("bos", "Payroll taxes", "bo ilo", references=["read"]),
            record("read", "Thin films", "far"),
            record("ilos", "Scribal hands", "ilo"),
            record("fan", "Port books", "fan", references=["own"]),
            record("unrelated", "Leader election", "other"),
        ]
    )
    assert feed("me") == {
        "bos": ["Written by your co-author Bo Tesk"],
        "read": ["Cited by two colleagues, among them your co-author Bo Tesk"],
        "ilos": ["Written by Ilo Tesk, who has published with your co-author Bo Tesk"],
        "fan": ["Cites your paper “Reed beds”"],
    }


@pytest.mark.parametrize("options", [[], ["--community"], ["--method", "classic"]])
def test_every_reason_in_the_sample_is_true(sample, command, options):
    papers = {paper["id"]: paper for paper in sample_records()}
    by_title = {paper["title"]: paper for paper in papers.values()}
    phrases = {
        id: set(analyse(Text(p["title"], p.get("abstract", ""), p.get("keywords", ()))).phrases)
        for id, p in papers.items()
    }

    def names(paper):
        return {f"{author['given']} {author['family']}" for author in paper["authors"]}

    def cites(paper):
        return paper.get("references", [])

    checked = 0
    for line in command("recommend", "--json", *options):
        own = [p for p in papers.values() if line["scholar"] in [a["id"] for a in p["authors"]]]
        circle = set().union(*map(names, own))
        for offered in line["papers"]:
            paper = papers[offered["id"]]
            assert offered["reasons"] and paper not in own
            assert not any(paper["id"] in cites(mine) for mine in own)
            for reason in offered["reasons"]:
                quoted = re.findall("“(.*?)”", reason)
                name = reason.partition("your co-author ")[2]
                assert not name or name in circle
                if reason.endswith("with your work"):
                    shared = {as_phrase(phrase.split())[0] for phrase in quoted}
                    assert shared <= phrases[paper["id"]]
                    assert shared <= set().union(*(phrases[mine["id"]] for mine in own))
                elif "your paper" in reason:
                    assert by_title[quoted[0]] in own
                    assert not reason.startswith("Cites") or by_title[quoted[0]]["id"] in cites(
                        paper
                    )
                elif reason.startswith("Written by your"):
                    assert name in names(paper)
                elif reason.startswith("Cited by your"):
                    assert any(
                        name in names(p) and paper["id"] in cites(p) for p in papers.values()
                    )
                elif reason.startswith("Cited by “"):
                    assert paper["id"] in cites(by_title[quoted[0]])
                checked += 1
    assert checked > 500


def test_community_recommendations_lie_outside_ones_own_topics(sample, command):
    topic_of = {paper["id"]: paper["topic"] for paper in command("export", "papers")}
    own = {person["id"]: person["topics"] for person in command("export", "scholars")}
    lines = command("recommend", "--community", "--json")
    assert sum(bool(line["papers"]) for line in lines) > 0.6 * len(own)
    for line in lines:
        assert not {topic_of[paper["id"]] for paper in line["papers"]} & set(own[line["scholar"]])


def test_a_supervised_thesis_counts_a_little_and_is_not_offered(built, feed):
    thesis = record("thesis", "Minimum wage and job search", "student", advisors=[person("me")])
    built([*planted(), record("own", "Salt marsh and wading birds", "me"), thesis])
    offered = feed("me")
    assert {paper.partition("-")[0] for paper in list(offered)[:5]} == {"birds"}
    assert any("which you supervised" in reason for why in offered.values() for reason in why)
    assert "thesis" not in offered
