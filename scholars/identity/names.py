"""How a name is shown, and the normal form in which names and titles are compared."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from keywords.digests import number_for
from keywords.text.scripts import PERSIAN_LETTERS, simplified

HAN = re.compile(r"[\u3400-\u9fff]+")
# Letters that Unicode does not decompose, and Arabic forms of Persian letters.
LETTER_VARIANTS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", **PERSIAN_LETTERS}
)
# Latin and Arabic marks only: in Indic scripts, Thai and kana a mark makes another name.
ACCENTS = re.compile(r"[\u0300-\u036f\u064b-\u0655'’]")
ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()


def fold(text: str) -> str:
    """Lower-case words with no accents or punctuation, and Chinese in Simplified characters.

    >>> fold("  Søren O’Brien-Núñez ")
    'soren obrien nunez'
    """
    plain = (
        text if text.isascii() else ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    )
    if plain.isascii():
        return " ".join(plain.encode().translate(ASCII_WORDS, b"'").decode().split())
    if HAN.search(plain):
        plain = simplified(plain)
    return " ".join("".join(map(in_a_word, plain)).split())


@lru_cache(maxsize=20_000)
def in_a_word(character: str) -> str:
    is_kept = unicodedata.category(character)[0] in "LMN"
    return character.translate(LETTER_VARIANTS) if is_kept else " "


def full_name(given: str, family: str) -> str:
    """
    >>> full_name("Pia", "Orlund"), full_name("岫嵐", "林")
    ('Pia Orlund', '林岫嵐')
    """
    if HAN.fullmatch(family + given):
        return family + given
    return f"{given} {family}".strip()


def name_key(name: str) -> str:
    """What the spellings of one name have in common.

    >>> name_key("ORLUND, Pía") == name_key("Pia Orlund")
    True
    >>> name_key("Xiao-Ming Li") == name_key("Xiaoming Li") != name_key("Li Xiaoming")
    True
    """
    family, _, given = name.partition(",")
    return fold(full_name(given.strip(), family.strip())).replace(" ", "") or name


def name_parts(person: Mapping[str, Any]) -> list[str]:
    """A stored name as catalogues order it: family, then given."""
    return list(filter(None, (person.get("family"), person.get("given"))))


def work_key(title: str) -> int:
    """A number that copies of one work share. It is 0 for a title too short to tell them by."""
    words = fold(title)
    return number_for(words) if len(words) >= 20 or len(words.encode()) >= 24 else 0
