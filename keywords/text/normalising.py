"""The normal form in which names, titles and phrases are compared."""

import re
import unicodedata
from functools import lru_cache

from keywords.text.scripts import PERSIAN_LETTERS, simplified

HAN = re.compile(r"[\u3400-\u9fff]+")
# Letters that Unicode does not decompose, and Arabic forms of Persian letters.
LETTER_VARIANTS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", **PERSIAN_LETTERS}
)
# Latin and Arabic marks only: in Indic scripts, Thai and kana a mark makes another name.
ACCENTS = re.compile(r"[\u0300-\u036f\u064b-\u0655'’]")
ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()


def normalise(text: str) -> str:
    """Lower-case words with no accents or punctuation, and Chinese in Simplified characters.

    >>> normalise("  Søren O’Brien-Núñez ")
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
