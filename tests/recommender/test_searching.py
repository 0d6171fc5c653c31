import io

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from keywords.search.highlighting import highlighted, snippet
from scholars.models import Paper, Scholar
from scholars.works.editing import edit_paper
from tests.records import planted, record, sample_records

CHINESE = [
    record("simple", "基于神经网络的机器翻译", abstract="本文提出一种机器翻译模型。"),
    record("traditional", "統計機器翻譯的詞彙對齊", abstract="詞彙對齊是機器翻譯的基礎。"),
    record("rice", "水稻产量与土壤水分", abstract="土壤水分影响水稻产量。"),
]
PERSIAN = [
    record("joined", "ارزیابی کتابخانه‌های دیجیتالی", abstract="کتابخانه‌های دیجیتالی ارزیابی شدند."),
    record("arabic", "كتابخانه هاي ديجيتالي در ايران"),
    record("other", "تحلیل استنادی مقالات پزشکی"),
]


@pytest.fixture
def found(command):
    def found(*query, kind="papers"):
        [results] = command("search", *query, "--json")
        return [item["id"] for item in results[kind]]

    return found


def test_search_finds_papers_that_share_no_word_with_the_query(built, found):
    others = [
        record("bare", "Perovskite solar cells"),
        record("kin", "Perovskite solar cell films"),
    ]
    built([*sample_records(), *others])
    ids = found("hysteresis", "--top", 60)
    assert "bare" in ids and len(ids) < 40


def test_a_doi_then_an_exact_title_then_a_quotation_come_first(built, found):
    built(
        [
            *planted(),
            record("doi", "Something else", doi="10.1234/AB.c"),
            record("title", "Salt Marsh!", abstract="Long. " + "Other words entirely. " * 60),
            record("quote", "Notes", abstract="Many words. " * 60 + "The marsh of the birds."),
            record("near", "Marsh birds", abstract="A marsh with birds. Marsh birds."),
        ]
    )
    assert found("salt marsh https://doi.org/10.1234/ab.C")[0] == "doi"
    assert found("salt marsh")[0] == "title"
    assert found("marsh of the birds")[0] == "near"
    assert (
        found('"marsh of the birds"')[:2] == found("“Marsh of the birds”")[:2] == ["quote", "near"]
    )


def test_a_word_that_one_paper_alone_has_finds_it(built, found):
    built([*planted(), record("rare", "Notes", abstract="On the dunlin.")])
    assert found("dunlins") == ["rare"]
    assert found("zzyzx") == []


def test_a_name_finds_the_person_and_their_papers(built, found):
    built(
        [
            *planted(),
            record("own", "Peat", authors=[{"given": "P.", "family": "Orlund", "id": "p"}]),
        ]
    )
    assert found("orlund", kind="people") == found("Pia Orlund", kind="people") == ["p"]
    assert found("Pia Orlund") == ["own"]
    assert found("Ilo Orlund", kind="people") == []


def test_filters(built, load, found):
    load([record("out", "Solar cells abroad", year=2023)], name="out.jsonl", outside=True)
    built([*planted(), record("old", "Solar cells", year=1999), record("undated", "Solar cells")])
    assert found("solar cells", "--until", 2000) == ["old"]
    assert found("solar cells", "--since", 2021) == ["out"]
    assert found("solar cells", "--since", 2021, "--ours") == []
    topic = found("minimum wage", kind="topics")[0]
    inside = found("minimum wage, solar cells, job search", "--topic", topic, "--top", 50)
    assert inside and all(name.startswith("wages") for name in inside)


@pytest.mark.parametrize(
    ("records", "queries", "expected"),
    [
        (CHINESE, ["机器翻译", "機器翻譯", '"机器翻译"'], {"simple", "traditional"}),
        (PERSIAN, ["کتابخانه‌های دیجیتالی", "كتابخانه هاي ديجيتالي"], {"joined", "arabic"}),
        ([record("de", "Die Bedeutung der Wälder für das Klima"), *CHINESE], ["Wäldern"], {"de"}),
    ],
)
def test_any_spelling_finds_every_spelling(built, found, records, queries, expected):
    built(records)
    assert [set(found(query)) for query in queries] == [expected] * len(queries)


def test_the_page_marks_matches_as_written_and_keeps_text_as_text(built, client):
    built([*CHINESE, record("x", "Reeds <b>& rushes</b>", abstract="1 < 2 for a reed.")])
    assert "統計<mark>機器翻譯</mark>" in client.get("/search/", {"q": "机器翻译"}).text
    page = client.get("/search/", {"q": 'reed "><script>'}).text
    assert "1 &lt; 2 for a <mark>reed</mark>" in page and "<script>" not in page


@pytest.mark.parametrize("asked", [{"q": "a" * 501}, {"q": "a", "since": "soon"}, {"q": "a\0"}])
def test_a_bad_query_is_refused_with_its_cause(built, client, asked):
    built(planted())
    response = client.get("/search/", asked)
    assert response.status_code == 400 and 'role="alert"' in response.text


def test_no_query_breaks_the_page(built, client):
    built([*planted(), *CHINESE])

    @given(st.text(st.sampled_from('"“”「」 ,.-10/salt机器کتاب\u200c%_\\'), max_size=30))
    def answers(query):
        assert client.get("/search/", {"q": query, "topic": 99999}).status_code == 200
        assert client.get("/search/", {"q": query}).status_code == 200

    answers()


@given(st.text(st.sampled_from("salt marsh.机器 "), max_size=600))
def test_highlighting_changes_no_text(text):
    assert "".join(piece.text for piece in highlighted(text, {"salt", "机器"})) == text
    assert "".join(piece.text for piece in snippet(text, {"salt"})).strip("… ") in text


def test_what_is_hidden_after_the_build_is_not_found(built, client):
    built([*planted(), record("secret", "Dunlin counts", "quiet", doi="10.1234/d")])
    edit_paper(Paper.objects.get(local_id="secret").pk, {"status": "hidden"})
    Scholar.objects.filter(name="Birds0 Tesk").update(opted_out=True)
    for query in ("dunlin", "10.1234/d", "quiet tesk", "birds0 tesk"):
        page = client.get("/search/", {"q": query}).text
        assert "Dunlin counts" not in page and "/researchers/" not in page
    page = client.post("/experts/", {"text": "dunlin counts in the salt marsh", "years": 0}).text
    assert "Birds1 Tesk" in page and "Birds0" not in page and "Quiet" not in page


def test_experts_come_with_evidence_and_without_conflicts(built, command):
    built(
        [
            *planted(),
            record("a", "Dunlin migration and dunlin moult", "ada", year=2019),
            record("b", "Dunlin migration routes", "ada old", year=2005),
            record("c", "Dunlin moult", "ben", year=2020),
            record("d", "Payroll taxes", "author ben", year=2020),
            record("e", "Job search", "author old", year=2001),
            record("f", "Dunlin migration and moult", "fraud", year=2020, status="retracted"),
        ]
    )

    def experts(*options):
        rows = command("experts", "The migration and moult of dunlin", "--json", *options)
        return {row["scholar"]: [paper["id"] for paper in row["papers"]] for row in rows}

    assert experts() == {"ada": ["a", "b"], "ben": ["c"], "old": ["b"]}
    assert next(iter(experts())) == "ada"
    assert set(experts("--without", "author")) == {"ada", "old"}
    assert set(experts("--without", "Tesk, Author", "--years", 30)) == {"ada"}
    assert set(experts("--without", "ada", "--years", 0)) == {"ben", "old"}
    with pytest.raises(CommandError, match="No researcher"):
        experts("--without", "Nobody Here")


def test_the_experts_page_says_whom_it_could_not_leave_out(built, client):
    built(planted())
    asked = {"text": "solar cells", "authors": "Cells0 Tesk; Nobody Here", "years": 0}
    left_out, listed = client.post("/experts/", asked).text.split('<ol class="papers">')
    assert "No one here is called “<bdi>Nobody Here" in left_out
    assert "Cells2 Tesk" in listed and "Cells0 Tesk" not in listed


@pytest.mark.parametrize(("weight", "expected"), [("binary", "0.707\n"), ("counts", "0.308\n")])
def test_compare_gives_the_worked_example_on_an_empty_repository(db, weight, expected):
    output, texts = io.StringIO(), ("ant ant bee", "dog bee dog hog dog ant dog")
    options = {"weight": weight, "measure": "cosine", "stdout": output, "stderr": io.StringIO()}
    call_command("compare", *texts, **options)
    assert output.getvalue() == expected


def test_compare_takes_ids_dois_and_files(built, command, tmp_path):
    built([*planted(), record("r1", "Salt marsh dunlin", doi="10.1234/x")])
    (tmp_path / "text.txt").write_text("Salt marshes: dunlin", "utf-16")
    [same] = command("compare", "10.1234/X", tmp_path / "text.txt", "--json")
    assert same["cosine"] == same["jaccard"] == pytest.approx(1, abs=1e-5)
    [apart] = command("compare", "r1", "wages-1", "--json")
    assert apart["cosine"] == 0 and abs(apart["latent"]) < 0.1
    for rarity in ("idf", "smooth-idf", "entropy"):
        rare, common = (
            command("compare", "r1", text, "--rarity", rarity, "--json")[0]["cosine"]
            for text in ("dunlin", "salt")
        )
        assert rare > common
    with pytest.raises(CommandError, match="neither a paper here nor a file"):
        command("compare", "r1", "r2")
