from functools import lru_cache

import Stemmer

PORTER = Stemmer.Stemmer("porter")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Porter's original stem. Short words stay whole, or "ads" and "AD" would be one."""
    lower = word.lower()
    return PORTER.stemWord(lower) if len(lower) > 3 else lower
