import random
import subprocess
import sys

import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from keywords.text.analyser import analyse
from keywords.text.detection import parts_of
from keywords.text.languages import LANGUAGES
from keywords.text.matching import query_readings, quotation_readings, words_with_spans
from keywords.text.types import BREAK, Text
from keywords.vectors.features import gather
from keywords.vectors.keyphrases import keyphrases, telling
from tests.records import record

PIECES = """
    the marsh der Vögel für l’eau des NER (NER) ( ) = . 。 ， ، - ‐ 3.5 ۱۹
    的 網絡 隨著 研究 々 ﬁ İ ß کتاب ها می شود
    ـ ً ﷺ カタカナ の ภาษา язык हिन्दी 한국어 αβγ <i> http://a.b © | _ \u200c \u0301 \ufa0c
""".split()  # noqa: SIM905
mixed_text = st.text() | st.lists(
    st.sampled_from([*PIECES, *" " * 12, "\t", "\n"]) | st.characters(codec="utf-8"), max_size=30
).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


def name_of(language):
    return getattr(language, "name", type(language).__name__.lower())


def languages_of(*texts):
    return [[name_of(part.language) for part in parts] for parts in parts_of(texts)]


def stems_of(text):
    return [word.stem for word in words_with_spans(text)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("De novo assembly of plant genomes in Los Angeles", "english"),
        ("Van der Waals forces", "english"),
        ("The α-helix and Schrödinger operators", "english"),
        ("Die Vögel der Salzwiesen", "german"),
        ("Les oiseaux des marais salants", "french"),
        ("Las aves de las marismas y sus nidos", "spanish"),
        ("De vogels van het wad en hun nesten", "dutch"),
        ("Птицы и растения на болотах", "russian"),
        ("الطيور في المستنقعات المالحة", "arabic"),
        ("پرندگان در تالاب‌های شور", "persian"),
        ("DNA序列的比对", "chinese"),
    ],
)
def test_the_text_shows_its_language(text, language):
    assert languages_of(text) == [[language]]


def test_each_part_of_a_record_has_its_own_language():
    abstract = "Die Vögel werden in den Wiesen gezählt. The birds are counted. 我们统计了鸟类。"
    assert languages_of("Salt marsh birds", abstract, "Salzwiesen", "wading birds") == [
        ["english"],
        ["german", "english", "chinese"],
        ["german"],
        ["english"],
    ]


@pytest.mark.parametrize(
    ("title", "spellings"),
    [
        ("湿地鸟类 (Wading birds of the salt marsh)", ["湿地鸟类", "Wading birds", "salt marsh"]),
        (
            "Les oiseaux et les marais (Birds of the salt marsh)",
            ["oiseaux", "marais", "Birds", "salt marsh"],
        ),
        ("基于卷积神经网络的DNA序列分类方法研究", ["卷积神经网络", "DNA序列分类"]),
        ("结果表明,自适应控制提高了稳定性", ["自适应控制", "稳定性"]),
        ("بررسی کیفیت آب در تالاب‌های ساحلی انجام شد", ["کیفیت آب", "تالاب‌های ساحلی"]),
        (
            "Wir zählen die seltenen Vögel auf der Nordsee-Insel",
            ["seltenen Vögel", "Nordsee-Insel"],
        ),
        (
            "Une étude sur la qualité de vie et les marais salants",
            ["qualité de vie", "marais salants"],
        ),
        ("湿地の鳥類とネットワーク", ["湿地", "鳥類", "ネットワーク"]),
    ],
)
def test_phrases_show_as_written(title, spellings):
    assert analyse(Text(title)).spellings == spellings


def test_traditional_and_simplified_differ_only_in_how_they_show():
    traditional = analyse(Text("隨著神經網絡的發展", "本文提出機器翻譯的評價指標。", ("語言學",)))
    simplified = analyse(Text("随着神经网络的发展", "本文提出机器翻译的评价指标。", ("语言学",)))
    assert traditional._replace(spellings=[]) == simplified._replace(spellings=[])
    assert {"神經網絡", "機器翻譯", "語言學"} <= set(traditional.spellings)
    assert {"神经网络", "机器翻译", "语言学"} <= set(simplified.spellings)


def test_a_chinese_term_is_found_within_a_longer_word():
    paper = analyse(Text("中华人民共和国的湿地")).title_stems
    assert "共和国" not in paper.split()
    assert " ".join(quotation_readings("共和國")[0]) in paper


def test_a_chinese_quotation_does_not_depend_on_the_cutting():
    title = "我们在中国南方的土壤中发现了对虾病毒"
    paper = analyse(Text(title)).title_stems
    for start in range(len(title) - 2):
        assert " ".join(quotation_readings(title[start : start + 3])[0]) in paper


def test_a_latin_term_is_the_same_in_any_script():
    titles = ["On LS-DYNA", "基于LS-DYNA的", "با LS-DYNA در"]
    assert [analyse(Text(title)).phrases for title in titles] == [["ls-dyna"]] * 3


@pytest.mark.parametrize(
    "spellings",
    [
        (
            "کتابخانه",
            "كتابخانه",
            "کتاب‌خانه",
            "کتاب خانه",
            "کتابخانه‌ها",
            "کتابخانه های",
            "کتـابخانهٔ",
        ),
        ("اطلاع‌رسانی", "اطلاع رسانی", "اطلاعرسانی", "اطّلاع\u00adرساني"),
        ("نرم‌افزارها", "نرم افزار", "نرمافزارهای"),
        ("دانشجو", "دانشجویان", "دانش‌جو"),
        ("مؤسسه", "موسسه"),
        ("کووید۱۹", "کووید19", "کووید١٩"),
    ],
)
def test_persian_spellings_are_one_word(spellings):
    [stems] = {tuple(stems_of(spelling)) for spelling in spellings}
    assert len(stems) == 1


def test_persian_verbs_are_dropped_and_unlike_nouns_kept_apart():
    assert stems_of("می‌شود می شود میشود شده‌اند نمی‌کنند") == []
    assert len(set(stems_of("مدیر، مدیریت، سازمان، ساز، داده"))) == 5


def test_a_list_given_as_one_keyword_is_split():
    found = analyse(Text("", "", ("علم و فناوری، کیفیت آب",))).spellings
    assert found == ["علم و فناوری", "کیفیت آب"]


def test_boilerplate_and_word_counts_in_each_script():
    boilerplate = ("研究", "方法", "分析", "研究方法", "پژوهش", "یافته‌ها", "روش", "روش پژوهش")
    subjects = {
        "神經網絡": 2,
        "因子分析": 2,
        "湿地": 1,
        "DNA序列": 2,
        "تحلیل استنادی": 2,
        "نرم افزار": 1,
    }
    features = gather([analyse(Text("", "", (*boilerplate, *subjects)))])
    assert features.spellings == [*boilerplate, *subjects]
    assert telling(features).tolist() == [False] * len(boilerplate) + [True] * len(subjects)
    assert features.word_counts[len(boilerplate) :].tolist() == list(subjects.values())


def test_every_snowball_stemmer_has_a_language_with_stop_words():
    served = {name_of(language) for language in LANGUAGES if language.markers}
    assert set(Stemmer.algorithms()) - served == {"porter", "dutch_porter"}


@pytest.mark.parametrize("word", ["한국어", "ქართული", "తెలుగు", "हिन्दी", "ภาษาไทย", "አማርኛ"])
def test_no_script_is_lost(word):
    text = f"{word} 2020"
    assert "".join(text[start:end] for start, end, _ in words_with_spans(text)) == word
    assert analyse(Text(text)).spellings == [word]


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("seltenen Zugvögeln", "Wir suchen nach den seltenen Zugvögeln und ihren Nestern"),
        ("marais salants", "Les oiseaux vivent dans les marais salants et sur la côte"),
        ("کیفیت آب", "این مقاله کیفیت آب را می‌سنجد"),
    ],
)
def test_one_reading_of_a_short_query_is_the_papers(query, sentence):
    indexed = f" {analyse(Text(sentence)).title_stems} "
    assert any(f" {' '.join(reading)} " in indexed for reading in query_readings(query))


def test_queries_load_only_what_their_script_needs():
    program = (
        "import sys; from keywords.text.matching import query_readings\n"
        "for query in ('salt marsh', 'die Vögel', 'کیفیت آب', '湿地'):\n"
        "    query_readings(query); print(sorted({'nltk', 'opencc', 'rjieba'} & set(sys.modules)))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert loaded == ["[]", "[]", "[]", "['opencc', 'rjieba']"]


@seeded
@given(mixed_text)
def test_a_query_is_read_as_a_title_is(text):
    assert query_readings(text)[0] == analyse(Text(text)).title_stems.split()


@seeded
@given(mixed_text)
def test_spans_are_in_order_and_hold_whole_stems(text):
    reached = 0
    for start, end, stem in words_with_spans(text):
        assert reached <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert stem.split() == [stem] != [BREAK]
        reached = end


def test_spans_point_into_the_text_as_written():
    text = "<i>Marshes</i> of İzmir. 濕地的鳥類。كتاب ها و آب"
    found = [text[start:end] for start, end, _ in words_with_spans(text)]
    assert found == ["Marshes", "İzmir", "濕地", "鳥類", "كتاب ها", "آب"]


@seeded
@given(mixed_text, mixed_text, st.lists(mixed_text, max_size=3))
def test_any_mixture_of_scripts_can_be_gathered(title, abstract, keywords):
    analysis = analyse(Text(title, abstract, tuple(keywords)))
    features = gather([analysis])
    assert len(telling(features)) == len(analysis.phrases)
    assert all(map(str.strip, analysis.phrases + analysis.spellings))
    assert set(keyphrases(features)[0]) <= set(analysis.spellings)


# Model-written: a sentence with four gaps, and the terms of two fields, in each language.
MIXED = {
    "Der Einfluss von {} auf {} wird mit {} und {} untersucht, weil sie nicht zu sehen sind.": (
        "Zugvögel,Salzwiesen,Brutplätze,Wattenmeer,Gezeiten",
        "Zinsen,Banken,Geldpolitik,Kredite,Staatsanleihen",
    ),
    "Nous avons {} et {} dans cette étude, mais aussi {} avec {} pour les uns et les autres.": (
        "oiseaux migrateurs,marais salants,nids,vasières,marées",
        "taux directeurs,banques centrales,monnaie,crédits,obligations",
    ),
    "Hay {} y {} en los que también se han de ver {} con {} para todos ellos.": (
        "aves migratorias,marismas,polluelos,humedales,estuarios",
        "bancos centrales,monedas,hipotecas,deuda pública,ahorros",
    ),
    "Это {} и {}, но также {} или {}, которые были для них.": (
        "перелётные птицы,болота,гнёзда,приливы,отмели",
        "центральные банки,кредиты,облигации,валюта,вклады",
    ),
    "本文对{}与{}进行了研究,结果表明{}和{}是重要的。": (
        "候鸟,盐沼,栖息地,潮汐,滩涂",
        "利率,中央银行,货币政策,信贷,国债",
    ),
    "در این پژوهش {} و {} با {} برای {} بررسی شده است.": (
        "پرندگان مهاجر,تالاب,آشیانه,ساحل,نیزار",
        "بانک مرکزی,نرخ بهره,سیاست پولی,وام,تورم",
    ),
    "There are {} and {}, but also {} with {} for all of them.": (
        "shore birds,salt marshes,nests,mudflats,tides",
        "interest rates,central banks,monetary policy,loans,bonds",
    ),
}


def test_topics_of_a_mixed_repository_are_made_of_its_subjects(built):
    chance, records, planted = random.Random(0), [], set()
    for sentence, fields in MIXED.items():
        for terms in (field.split(",") for field in fields):
            planted.update(terms)
            for _ in range(12):
                title, abstract = (sentence.format(*chance.sample(terms, 4)) for _ in range(2))
                records.append(record(f"r{len(records)}", title, abstract=abstract))
    build = built(records).build
    topics = [build.topic_phrases(t, 10) for t in range(build.shown.topics.phrases.shape[0])]
    assert set() < {phrase for topic in topics for phrase in topic} <= planted
    assert {build.spellings[phrase] for phrase in build.telling.nonzero()[0]} == planted
