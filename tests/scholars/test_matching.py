"""The rules that say whether two records are one work."""

import gzip
import io
import json

import numpy as np
import pytest

from scholars.duplicates.algorithms.blocking import candidates, entries_of, worth_comparing
from scholars.duplicates.algorithms.matching import Comparison, Finding, match
from scholars.duplicates.algorithms.normalised import NormalisedRecord
from scholars.formats import ris
from tests.records import TITLE

ABSTRACT = (
    "We followed four hundred nests through three summers. Those on restored ground flooded less "
    "often than those on old marsh, but foxes found more of them."
)
OTHER_ABSTRACT = (
    "Tidal creeks shift by metres each winter, which changes where mud settles and so which "
    "worms are within the reach of a short bill at low water."
)
CHINESE = "盐沼湿地恢复对水鸟繁殖的影响研究"
PERSIAN = "بررسی کتابخانه\u200cهای دیجیتالی دانشگاهی در ایران"
PIA, ILO = {"given": "Pia", "family": "Orlund"}, {"given": "Ilo", "family": "Väsh"}
THIN = {"title": TITLE, "authors": [PIA, ILO], "year": 2020}
ARTICLE = THIN | {"venue": "Journal of Coastal Ecology", "volume": "4", "pages": "211-219"}
EDITORIAL = ARTICLE | {"title": "Editorial", "authors": [PIA], "pages": "211"}
REPORT = THIN | {"title": "Annual report of the Institute of Coastal Ecology", "abstract": ABSTRACT}
CHAPTER = THIN | {"doi": "10.1234/book"}
COLUMN = THIN | {"title": "Notes from the marsh warden", "venue": "Coastal Notes"}
UPLOAD = THIN | {"identifiers": ["hdl:1234/56"]}
HARVEST = THIN | {"url": "https://repository.example.org/handle/1234/56"}
ADA = {"given": "Ada", "family": "Tesk"}
OTHER_TITLE = "Tidal creeks and their prey"


def finding(first, second):
    """As a build would come to it: records that share no key are never compared."""
    normalised = [NormalisedRecord(first), NormalisedRecord(second)]
    result = match(*normalised).finding
    assert match(*reversed(normalised)).finding == result
    titles = {number: record.title for number, record in enumerate(normalised)}
    compared = worth_comparing(entries_of(enumerate(normalised)), np.array([1]), titles)
    return result if compared else Finding.DIFFERENT


@pytest.mark.parametrize(
    "changes",
    [
        {"title": TITLE.upper() + "."},
        {"title": "Nest-survival of <i>wading birds</i> in restored saltmarshes"},
        {"title": f"[{TITLE}]. [Chinese]"},
        {"title": f"{TITLE}. [Review] [31 refs]"},
        {"title": f"{TITLE}.[Erratum appears in J Coast Ecol. 2021;5(1):9]"},
        {"title": f"RETRACTED: The {TITLE}"},
        {"title": f"{TITLE}: a study of three summers"},
        {"title": TITLE.replace("survival", "survivl")},
        {"venue": "J. Coast. Ecol.", "pages": "211-9", "volume": "4 Suppl 1"},
        {"venue": "JCE", "pages": ""},
        {"authors": [{"given": "P.", "family": "ORLUND"}, {"given": "I", "family": "Vash"}]},
        {"authors": [{"given": "Orlund", "family": "Pia"}]},
        {"authors": []},
        {"year": 2019},
        {"year": None, "venue": "", "volume": "", "pages": ""},
        {"pages": "01-Sep"},
        {"pages": "e10432"},
        {"pages": "104321"},
        {"volume": "2020", "pages": ""},
        {"title": TITLE.replace(" in ", " horizontal ellipsis in ")},
        dict.fromkeys(["authors", "date", "venue", "pages", "doi", "url", "identifiers", "type"]),
    ],
    ids=str,
)
def test_a_copy_is_known_however_it_is_written(changes):
    assert finding(ARTICLE, ARTICLE | changes) == Finding.SURE


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (CHINESE, "鹽沼濕地恢復對水鳥繁殖的影響研究。"),
        (PERSIAN, "بررسي كتابخانه هاي ديجيتالي دانشگاهي در ايران"),
        (f"{TITLE}, Part II", f"{TITLE}: part 2"),
        (f"TNF-α and {TITLE}", f"TNFalpha and {TITLE}"),
        (f"CD4+ cells and {TITLE}", f"CD4(+) cells and {TITLE}"),
        (f"Ca²⁺ and {TITLE}", f"Ca2+ and {TITLE}"),
        (f"{TITLE} aged ≥3", f"{TITLE} aged >=3"),
        (f"Long- term {TITLE}**", f"Long-term {TITLE}"),
    ],
)
def test_spellings_of_one_title(first, second):
    assert finding(THIN | {"title": first}, THIN | {"title": second}) == Finding.SURE


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (TITLE, f"Erratum: {TITLE}"),
        (TITLE, f"{TITLE} [Corrigendum]"),
        (TITLE, f"Reply to “{TITLE}”"),
        (TITLE, f"Re: {TITLE}"),
        (TITLE, f"Retraction: {TITLE}"),
        (f"Comment on “{TITLE}”", f"Reply to comment on “{TITLE}”"),
        (f"{TITLE}, part I", f"{TITLE}, part II"),
        (f"{TITLE} [Part 1]", f"{TITLE} [Part 2]"),
        (f"{TITLE} in 2018", f"{TITLE} in 2019"),
        (f"{CHINESE}（上）", f"{CHINESE}（下）"),
        (f"{CHINESE}第一部分", f"{CHINESE}第三部分"),
        (CHINESE, f"《{CHINESE}》勘误"),
        (f"{PERSIAN} (بخش اول)", f"{PERSIAN} (بخش دوم)"),
    ],
)
def test_notices_and_parts_stay_apart_though_all_else_agrees(first, second):
    both = THIN | {"abstract": ABSTRACT, "venue": "Coastal Notes"}
    assert finding(both | {"title": first}, both | {"title": second}) == Finding.DIFFERENT


@pytest.mark.parametrize(
    ("first", "changes", "expected"),
    [
        (EDITORIAL, {"venue": "J Coast Ecol"}, Finding.SURE),
        (EDITORIAL, {"pages": "305"}, Finding.DIFFERENT),
        (EDITORIAL, {"pages": ""}, Finding.DIFFERENT),
        (EDITORIAL, {"authors": [ILO]}, Finding.DIFFERENT),
        (EDITORIAL | {"pages": "1", "issue": "1"}, {"issue": "2"}, Finding.DIFFERENT),
        (REPORT, {"year": 2021}, Finding.DOUBTFUL),
        (REPORT, {"year": 2022, "abstract": OTHER_ABSTRACT, "authors": []}, Finding.DIFFERENT),
        (ARTICLE, {"year": 2021, "volume": "5", "pages": "7-15"}, Finding.DIFFERENT),
        (CHAPTER, {"title": "Tidal creeks and their prey"}, Finding.DIFFERENT),
        (CHAPTER, {"doi": "10.1234/BOOK", "year": None}, Finding.SURE),
        (CHAPTER, {"doi": "10.1234/other"}, Finding.DOUBTFUL),
        (ARTICLE, {"venue": "Marsh Meeting", "volume": "", "pages": "12"}, Finding.DOUBTFUL),
        (THIN, {"authors": [{"given": "Ada", "family": "Tesk"}]}, Finding.DIFFERENT),
        (THIN, {"authors": [PIA | {"given": "Paul"}]}, Finding.DIFFERENT),
        (THIN | {"type": "article"}, {"type": "doctoral thesis"}, Finding.DOUBTFUL),
        (THIN | {"title": f"{TITLE} with rats"}, {"title": f"{TITLE} with cats"}, Finding.DOUBTFUL),
        ({"title": TITLE}, {}, Finding.DOUBTFUL),
        ({"title": "???", "year": 2020}, {"title": "!!!"}, Finding.DIFFERENT),
        (ARTICLE, {"venue": "arXiv", "volume": "", "pages": "", "year": 2018}, Finding.VERSION),
        (CHAPTER, {"doi": "10.1101/2020.01.02.123456"}, Finding.VERSION),
        (REPORT, {"title": "A year on the coast", "type": "preprint"}, Finding.VERSION),
    ],
)
def test_what_decides_between_like_records(first, changes, expected):
    assert finding(first, first | changes) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("HER2+ tumours", "HER2- tumours"),
        ("CD4(+) cells", "CD4− cells"),
        ("ER+/PR- tumours", "ER-/PR+ tumours"),
        ("p53+/- mice", "p53-/- mice"),
        ("(+)-menthol", "(-)-menthol"),
        ("C++", "C#"),
        ("ages <65", "ages >65"),
        ("PPARα", "PPARγ"),
        ("interferon alpha", "interferon β"),
    ],
)
def test_a_symbol_tells_works_apart(first, second):
    records = [
        THIN | {"title": f"{TITLE} and {end}", "abstract": ABSTRACT} for end in (first, second)
    ]
    assert finding(*records) == Finding.DIFFERENT
    assert Comparison(*map(NormalisedRecord, records)).contradictory


@pytest.mark.parametrize(
    ("first", "second"),
    [("C", "C++"), ("C", "C#"), ("CD4", "CD4+"), ("B", "B*"), ("at 20 C", "at -20 C")],
)
def test_a_missing_symbol_is_a_slip_only_in_the_same_place(first, second):
    one, other = ({"title": f"{TITLE} and {end}"} for end in (first, second))
    assert finding(THIN | one, THIN | other) == Finding.DOUBTFUL
    assert finding(ARTICLE | one, ARTICLE | other) == Finding.SURE


def test_a_negating_letter_is_not_a_slip():
    records = [THIN | {"title": f"{word} {TITLE}"} for word in ("Typical", "Atypical")]
    assert finding(*records) == Finding.DOUBTFUL


def dated(date, link=""):
    return {"date": date, "url": link and f"https://{link}"}


@pytest.mark.parametrize(
    "column",
    [
        COLUMN,
        COLUMN | {"pages": "3", "abstract": ABSTRACT},
        COLUMN | {"title": f"The editor's thoughts on {TITLE}", "volume": "4", "pages": "4-9"},
    ],
)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (dated("2020-02-04", "example.org/1"), dated("2020-09-16", "example.org/2")),
        ({"issue": "1"}, {"issue": "2"}),
    ],
)
def test_issues_of_a_column_are_never_folded(column, first, second):
    assert finding(column | first, column | second) != Finding.SURE
    assert Comparison(
        NormalisedRecord(column | first), NormalisedRecord(column | second)
    ).contradictory


@pytest.mark.parametrize(
    ("record", "first", "second", "expected"),
    [
        (COLUMN, dated("2020-02", "a.example/1"), dated("2020-09", "a.example/2"), "different"),
        (COLUMN, dated("2020-02-04"), dated("2020-09-16"), "doubtful"),
        (COLUMN, dated("2020-02"), dated("2020-02-04"), "sure"),
        (COLUMN, dated("2020-01-01"), dated("2020-09-16"), "sure"),
        (ARTICLE, dated("2020-02", "a.example/1"), dated("2020-09", "b.example/2"), "sure"),
        (ARTICLE, {"issue": "1"}, {"issue": "2"}, "sure"),
    ],
)
def test_dates_tell_issues_apart_but_not_copies(record, first, second, expected):
    assert finding(record | first, record | second) == expected


@pytest.mark.parametrize("part", ["chapter", "book-chapter", "bookPart", "conference paper"])
def test_a_book_is_not_its_chapter_of_the_same_title(part):
    book = CHAPTER | UPLOAD | {"type": "book"}
    assert finding(book, book | {"type": part, "pages": "1-14"}) == Finding.DOUBTFUL
    assert finding(book, book | {"type": "monograph"}) == Finding.SURE


@pytest.mark.parametrize(
    ("early", "expected"),
    [
        ({"pages": "1-9"}, Finding.SURE),
        ({"pages": "1-10", "year": 2018}, Finding.SURE),
        ({"pages": ""}, Finding.SURE),
        ({"pages": "1-2"}, Finding.DIFFERENT),
        ({"pages": "1-9", "year": 2021}, Finding.DIFFERENT),
        ({"pages": "1-9", "venue": f"Meeting of the {ARTICLE['venue']}"}, Finding.DIFFERENT),
    ],
    ids=str,
)
def test_an_online_first_copy_joins_its_issue_copy(early, expected):
    assert finding(ARTICLE, ARTICLE | {"volume": "", "year": 2019} | early) == expected


@pytest.mark.parametrize(
    ("both", "changes", "expected"),
    [
        ({}, {}, Finding.SURE),
        ({"pages": "211-212"}, {}, Finding.DOUBTFUL),
        ({"pages": "1-9"}, {}, Finding.DOUBTFUL),
        ({"issue": "1"}, {"issue": "2"}, Finding.DOUBTFUL),
        ({}, {"authors": [PIA, ADA]}, Finding.DIFFERENT),
    ],
)
def test_a_translated_title_is_known_by_its_range_of_pages(both, changes, expected):
    translated = {"title": "Nestüberleben von Watvögeln"}
    assert finding(ARTICLE | both, ARTICLE | both | translated | changes) == expected


@pytest.mark.parametrize(
    ("first", "changes", "expected"),
    [
        (THIN | {"pages": "44-53"}, {"title": f"WadeNet: {TITLE}"}, Finding.SURE),
        (ARTICLE | {"pages": "", "issue": "2"}, {"venue": "Küstenökologie"}, Finding.SURE),
        (THIN | {"pages": "1-12"}, {"pages": "", "year": 2021}, Finding.SURE),
        (THIN, {"year": 2021}, Finding.DOUBTFUL),
        (
            THIN | {"pages": "1-12", "type": "conference paper"},
            {"pages": "", "year": 2021, "type": "article"},
            Finding.DOUBTFUL,
        ),
    ],
)
def test_copies_that_say_little_of_their_place(first, changes, expected):
    assert finding(first, first | changes) == expected


@pytest.mark.parametrize(
    ("upload", "harvest"),
    [
        ({}, {"title": OTHER_TITLE}),
        ({"type": "Thesis"}, {"title": OTHER_TITLE, "type": "Text", "year": 2021}),
        ({"title": "Untitled"}, {}),
        ({"title": "Editorial"}, {"title": "Editorial"}),
        ({"title": "Editorial", "authors": []}, {"title": "Editorial", "authors": []}),
        ({}, {"title": f"Retraction: {TITLE}"}),
        ({"doi": "10.1234/slip"}, {"doi": "10.1234/right", "authors": [ADA], "year": 2012}),
        ({"abstract": ABSTRACT}, {"title": OTHER_TITLE, "authors": [], "abstract": ABSTRACT}),
    ],
    ids=str,
)
def test_a_handle_joins_an_item_to_its_corrected_self(upload, harvest):
    assert finding(UPLOAD | upload, HARVEST | harvest) == Finding.SURE
    assert not Comparison(
        NormalisedRecord(UPLOAD | upload), NormalisedRecord(HARVEST | harvest)
    ).contradictory


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {"title": OTHER_TITLE, "authors": [ADA]}, Finding.DIFFERENT),
        ({"pages": "1-14"}, {"title": OTHER_TITLE, "pages": "15-30"}, Finding.DIFFERENT),
        ({"title": "Preface"}, {"title": "Preface", "authors": [ADA]}, Finding.DIFFERENT),
        (
            {"identifiers": ["hdl:1234/56", "hdl:1234/57"]},
            {"identifiers": ["hdl:1234/58"], "title": OTHER_TITLE},
            Finding.DIFFERENT,
        ),
        ({"title": "Preface"}, {"title": "Conclusion"}, Finding.DOUBTFUL),
        ({"title": f"{TITLE}, part 1"}, {"title": f"{TITLE}, part 2"}, Finding.DOUBTFUL),
        ({"authors": []}, {"title": OTHER_TITLE}, Finding.DOUBTFUL),
        ({"abstract": ABSTRACT}, {"title": OTHER_TITLE, "abstract": OTHER_ABSTRACT}, "doubtful"),
    ],
    ids=str,
)
def test_the_handle_of_a_collection_joins_nothing(first, second, expected):
    assert finding(UPLOAD | first, HARVEST | second) == expected


@pytest.mark.parametrize(
    ("tags", "title", "venue"),
    [
        ("TY THES|T1 Mud|T2 a life|PY 2018", "Mud: a life", ""),
        ("TY JOUR|T1 Mud|T2 a life|PY 2018|Y1 2018|JO Tides|JF Tides", "Mud: a life", "Tides"),
        ("TY CONF|T1 Mud|T2 a life|PY 2018|Y1 2018|T2 Marsh Days", "Mud: a life", "Marsh Days"),
        ("TY CONF|T1 Mud|PY 2018|Y1 2018|T2 Marsh Days", "Mud", "Marsh Days"),
        ("TY JOUR|T1 Mud|T2 Tides|PY 2018|Y1 2018|JF Tides", "Mud", "Tides"),
        ("TY CHAP|T1 Mud|T2 Shores|PY 2018", "Mud", "Shores"),
        ("TY THES|T1 Mud|T2 Fen University|PY 2018", "Mud", "Fen University"),
    ],
)
def test_pure_gives_a_subtitle_where_other_ris_gives_a_venue(tags, title, venue):
    text = "".join(f"{tag[:2]}  - {tag[3:]}\n" for tag in [*tags.split("|"), "ER"])
    [record] = ris.read(io.BytesIO(text.encode()))
    assert (record.title, record.venue) == (title, venue)


def test_candidates_grow_no_faster_than_the_records():
    normalised = [NormalisedRecord(EDITORIAL | {"doi": "10.1234/journal"}) for _ in range(2000)]
    pairs = candidates(entries_of(enumerate(normalised)), np.arange(len(normalised)))
    assert len(normalised) - 1 <= len(pairs) < 3 * len(normalised)


@pytest.mark.parametrize("search", ["stroke", "respiratory", "cytology"])
def test_no_sure_match_in_a_real_search_is_wrong(shared, search):
    with gzip.open(shared / "data" / f"duplicates-{search}.jsonl.gz", "rt") as lines:
        records = [json.loads(line) for line in lines]
    normalised = [NormalisedRecord(record) for record in records]
    works = [record["gold_work"] for record in records]
    pairs = candidates(entries_of(enumerate(normalised)), np.arange(len(normalised)))
    sure = [(a, b) for a, b in pairs if match(normalised[a], normalised[b]).finding == Finding.SURE]
    wrong = [Comparison(normalised[a], normalised[b]) for a, b in sure if works[a] != works[b]]
    assert all(pair.online_first for pair in wrong)  # which these labels may count as two works
    assert len({b for _, b in sure}) > 0.95 * (len(works) - len(set(works)))
