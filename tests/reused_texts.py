"""Model-written abstracts, and invented ones that share nothing, for tests of shared text."""

import random

from tests.records import record

PASSAGE = (
    "Little terns abandon their colonies when spring tides flood the shingle ridge, and wardens "
    "therefore raise artificial platforms behind the dunes, where chicks fledge safely beyond the "
    "reach of foxes, storm surges and careless walkers"
)
TERNS = f"Coastal breeding seabirds decline across northern estuaries. {PASSAGE}."
TIDES = (
    "Tide gauges along the eastern seaboard record faster flooding of salt meadows since dredging "
    "deepened the harbour channel, and sediment cores confirm that cordgrass retreats landward "
    "wherever embankments leave room"
)
SIMPLIFIED = (
    "潮汐淹没沙洲时，小燕鸥会放弃原有的繁殖地，因此护鸟员在沙丘后方搭建人工平台，"
    "让雏鸟远离狐狸、风暴与游客，顺利长大并学会飞翔"
)
TRADITIONAL = (
    "潮汐淹沒沙洲時，小燕鷗會放棄原有的繁殖地，因此護鳥員在沙丘後方搭建人工平臺，"
    "讓雛鳥遠離狐狸、風暴與遊客，順利長大並學會飛翔"
)
PERSIAN = (
    "کتابخانه‌های روستایی با اطلاع‌رسانی دقیق درباره کشاورزی، دامداری و بهداشت خانواده، "
    "کودکان کوهستان را به کتاب‌های داستان علاقه‌مند می‌کنند و کتابداران سیار هر هفته با کامیون "
    "کوچک به دهکده‌های دورافتاده کویر"
)


def invented(seed, words=60):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("bdfgklmnprt", k=5)) + "orn" for _ in range(words)) + "."


def paper(id, abstract, year, by="", **fields):
    return record(id, invented(f"title {id}", 5), by or id, abstract=abstract, year=year, **fields)


def repository():
    """`other` has a passage of `first`, and `own` has one of `thesis`, by the same author."""
    return [
        paper("other", f"{invented(1, 20)} {PASSAGE}.", 2021, "ilo"),
        paper("first", TERNS, 2018, "pia"),
        paper("thesis", f"{TIDES}. {invented(2)}", 2019, "uma"),
        paper("own", f"{TIDES}. {invented(3)}", 2020, "rex uma"),
        *(paper(f"apart{n}", invented(f"apart {n}"), 2015) for n in range(12)),
    ]
