"""The terms in which reused text is looked for.

Each token is read alone, with no language detection and no Chinese segmenting, so that a passage
reads the same wherever it is pasted. Shingles of these terms are stored: if the terms change,
raise `VERSION` in scholars/reuse/algorithms/shingles.py.
"""

import regex

from keywords.text import chinese, persian
from keywords.text.chinese_words import PARTICLES
from keywords.text.detection import foreign_markers
from keywords.text.english import BOILERPLATE
from keywords.text.language import normal_form
from keywords.text.persian_words import PREFIXES
from keywords.text.stemming import english_term
from keywords.text.words import EMPTY_MODIFIERS

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
CHARACTER = regex.compile(f"[{UNSPACED}]")
TOKEN = regex.compile(rf"(?V1)[\p{{L}}&&[{UNSPACED}]]|[[\p{{L}}\p{{M}}\xad]--[{UNSPACED}]]+")
PERSIAN_SKIPPED = persian.STOP_WORDS | persian.INFLECTIONS | PREFIXES
PERSIAN_AFFIX = regex.compile(
    r"^(?:ن?می|غیر)(?=...)|(?<=...)(?:\L<suffixes>|تر|ترین|شده)$", suffixes=persian.SUFFIXES
)
# Papers in any field speak of themselves with these.
GENERAL_STEMS = BOILERPLATE | set(map(english_term, EMPTY_MODIFIERS)) | persian.GENERAL_WORDS


def reuse_term(token: str) -> str:
    """The stem of a match of TOKEN. Empty for a word that is skipped.

    >>> [reuse_term(token) for token in TOKEN.findall("The results: 12 nesting terns")]
    ['', '', 'nest', 'tern']
    """
    if CHARACTER.match(token):
        character = chinese.plain(token).replace("著", "着")
        return "" if character in PARTICLES else character
    if persian.PERSIAN_LETTER.match(token):
        stem = persian_stem(persian.plain(token))
    else:
        word = normal_form(token)
        if len(word) < 2 or word in foreign_markers():
            return ""
        stem = english_term(word)
    return "" if stem in GENERAL_STEMS else stem


def persian_stem(word: str) -> str:
    """Affixes are dropped, both apart and joined, so that it does not matter how they are spaced.

    >>> persian_stem("اطلاعرسانی") == persian_stem("اطلاع"), persian_stem("رسانی")
    (True, '')
    """
    core = PERSIAN_AFFIX.sub("", persian.PLURAL.sub("", word, count=1))
    skipped = word in PERSIAN_SKIPPED or core in PERSIAN_SKIPPED or persian.is_suffix(word)
    return "" if skipped else persian.light_stem(core)
