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
# A table for bytes.translate: letters to lower case, digits as they are, and all else to a space.
ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()


def normalise(text: str) -> str:
    """Lower-case words with no accents or punctuation, and Chinese in Simplified characters.

    >>> normalise("  Søren O’Brien-Núñez ")
    'soren obrien nunez'
    """
    plain = text
    if not plain.isascii():
        plain = ACCENTS.sub("", unicodedata.normalize("NFKD", plain).casefold())
    if plain.isascii():
        # Most text ends here, and bytes are far quicker to translate.
        spaced = plain.encode().translate(ASCII_WORDS, delete=b"'").decode()
        return " ".join(spaced.split())
    if HAN.search(plain):
        plain = simplified(plain)
    spaced = "".join(map(in_a_word, plain))
    return " ".join(spaced.split())


@lru_cache(maxsize=20_000)
def in_a_word(character: str) -> str:
    """A letter, mark or digit in its usual form. Anything else becomes a space."""
    is_kept = unicodedata.category(character)[0] in "LMN"
    return character.translate(LETTER_VARIANTS) if is_kept else " "
