"""Split written names into given and family names, and tell organisations from people."""

import re
from functools import lru_cache

from keywords.text.normalising import HAN

ORGANISATION = re.compile(
    r"\b(?:univer[sz]i[tdn]\w*|institu[tiç]\w*|istituto|d[eé]parte?ment\w*|fa[ck]ult\w+|college"
    r"|school|laborato\w+|cent(?:er|re|ro)|consorti\w+|collaborat\w+|committee|commission"
    r"|council|associa\w+|society|foundation|organi[sz]ation|agency|ministry|bureau|office"
    r"|group|team|network|project|programme|initiative|alliance|investigators|trust|library"
    r"|museum|gallery|hospital|academy|corporation|company|inc|ltd|llc|gmbh|nations|task force"
    r"|survey|services?|authority|administration|federation|observatory|community"
    r"|دانشگاه|موسسه|سازمان|وزارت)\b"
    r"|大学|大學|学院|學院|研究所|研究院|委员会|委員會|公司|学会|學會|协会|協會|中心|课题组|出版社"
    r"|图书馆|圖書館|办公[室厅]|编辑部|国务院|[\u3400-\u9fff]{3}[局部厅]$"
)
SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|2nd|3rd|Ph\.?D)\.?")
LIFE_DATES = re.compile(r"\(?(?:(?:b|d|ca|fl)\. ?)?\d{3,4}\b")
PARTICLES = frozenset(
    "van von der den de del della di da das do dos du la le ten ter zu af al el bin ibn".split()  # noqa: SIM905
)
TWO_CHARACTER_FAMILIES = re.compile(
    "歐陽|欧阳|司馬|司马|司徒|上官|諸葛|诸葛|東方|东方|皇甫|尉遲|尉迟|公孫|公孙|慕容|令狐|夏侯|端木|宇文"
)
# Half-spaces and direction marks mean nothing at the edge of a name.
EDGES = " ,;\u200c\u200e\u200f\u202a\u202b\u202c"


@lru_cache(65_536)
def is_organisation(name: str) -> bool:
    """
    >>> [is_organisation(name) for name in ("Dune and Reed Trust", "Council, Pia", "Council")]
    [True, False, False]
    """
    head = name.partition(",")[0]
    first, *others = head.split() or [""]
    # One word is a family name, whatever else it means.
    if all(map(is_initials, others)) and not HAN.match(first) and name.count(" ") < 3:
        return False
    return ORGANISATION.search(name.lower()) is not None


def is_initials(word: str) -> bool:
    """
    >>> [is_initials(word) for word in ("P.A.", "PA", "J.-P.", "Yu.A.", "Pia", "ORLUND")]
    [True, True, True, True, False, False]
    """
    if word.endswith("."):
        return word[0].isupper() and all(len(part) < 3 for part in re.split(r"[.-]", word))
    return word.isupper() and len(word.replace("-", "").replace(".", "")) <= 3


@lru_cache(65_536)
def split_name(name: str) -> tuple[str, str]:
    """Given and family names. What cannot be split is all family; suffixes and dates are dropped.

    >>> split_name("Tesk, Jr., Bo R."), split_name("Pia van der Orlund"), split_name("Tesk B.R.")
    (('Bo R.', 'Tesk'), ('Pia', 'van der Orlund'), ('B.R.', 'Tesk'))
    """
    name = name.strip(EDGES) or name
    if is_organisation(name):
        return "", name
    family, *rest = (part.strip(EDGES) for part in re.split("[,，،]", name))
    rest = [part for part in rest if part and not LIFE_DATES.match(part)]
    # Alone after the comma, "IV" is more often initials than a suffix.
    given = [part for part in rest if not SUFFIX.fullmatch(part)]
    if not given and " " not in family:
        given = [part for part in rest if part.isupper()]
    if given and family:
        return without_suffix(given[0]), without_suffix(family)
    return split_without_comma(without_suffix(family or name))


def without_suffix(name: str) -> str:
    start, _, last = name.rpartition(" ")
    return start if start and SUFFIX.fullmatch(last) and last not in ("II", "IV") else name


def split_without_comma(name: str) -> tuple[str, str]:
    words = name.split()
    if HAN.fullmatch("".join(words)):
        return split_chinese(name)
    if len(words) < 2:
        return "", name
    end = len(words)
    while end > 1 and is_initials(words[end - 1]):
        end -= 1
    # "Wei LI" looks like "Orlund PA"; only a name that starts with initials settles it.
    if end < len(words) and not (is_initials(words[0]) and "." in words[0]):
        return " ".join(words[end:]), " ".join(words[:end])
    if len(words) == 3 and words[2].endswith(("вич", "вна")):  # family, given and patronymic
        return " ".join(words[1:]), words[0]
    start = start_of_family(words)
    return " ".join(words[:start]), " ".join(words[start:])


def start_of_family(words: list[str]) -> int:
    """At the first particle, or else at the last word."""
    # "Van" and "Al" with a capital are given names too, so not at the very start.
    if words[0] in PARTICLES:
        return 0
    for place, word in enumerate(words[1:], 1):
        if word.lower() in PARTICLES:
            return place
    return len(words) - 1


def split_chinese(name: str) -> tuple[str, str]:
    """The family name comes first, and a given name has one or two characters."""
    words = name.split()
    if len(words) == 2:
        family, given = words
        return given, family
    cut = 2 if TWO_CHARACTER_FAMILIES.match(name) else 1
    family, given = name[:cut], name[cut:]
    if len(words) == 1 and len(given) in (1, 2):
        return given, family
    return "", name
