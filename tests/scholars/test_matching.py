"""The rules that say whether two records are one work."""

import gzip
import json

import numpy as np
import pytest

from scholars.duplicates.blocking import candidates, entries_of, worth_comparing
from scholars.duplicates.cards import Card
from scholars.duplicates.matching import Finding, match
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


def finding(first, second):
    """As a build would come to it: records that share no key are never compared."""
    cards = [Card(first), Card(second)]
    result = match(*cards).finding
    assert match(*reversed(cards)).finding == result
    titles = {number: card.title for number, card in enumerate(cards)}
    compared = worth_comparing(entries_of(enumerate(cards)), np.array([1]), titles)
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
        (ARTICLE, {"title": "Nestüberleben von Watvögeln"}, Finding.DOUBTFUL),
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


def test_candidates_grow_no_faster_than_the_records():
    cards = [Card(EDITORIAL | {"doi": "10.1234/journal"}) for _ in range(2000)]
    pairs = candidates(entries_of(enumerate(cards)), np.arange(len(cards)))
    assert len(cards) - 1 <= len(pairs) < 3 * len(cards)


@pytest.mark.parametrize("search", ["stroke", "respiratory", "cytology"])
def test_no_sure_match_in_a_real_search_is_wrong(shared, search):
    with gzip.open(shared / "data" / f"duplicates-{search}.jsonl.gz", "rt") as lines:
        records = [json.loads(line) for line in lines]
    cards, works = list(map(Card, records)), [record["gold_work"] for record in records]
    pairs = candidates(entries_of(enumerate(cards)), np.arange(len(cards)))
    sure = [(a, b) for a, b in pairs if match(cards[a], cards[b]).finding == Finding.SURE]
    assert all(works[a] == works[b] for a, b in sure)
    assert len({b for _, b in sure}) > 0.95 * (len(works) - len(set(works)))
