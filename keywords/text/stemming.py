"""English stems, which Latin terms in other scripts' text get too."""

from functools import lru_cache

import Stemmer

from keywords.text.words import STOP_WORDS

PORTER = Stemmer.Stemmer("porter")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Porter's original stem. Short words stay whole, or "ads" and "AD" would be one."""
    lower = word.lower()
    return PORTER.stemWord(lower) if len(lower) > 3 else lower


def english_term(word: str) -> str:
    return "" if word.lower() in STOP_WORDS else stem(word)
