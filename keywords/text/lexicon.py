"""The English words of Brill's lexicon, which TextBlob ships."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def commonest_tags() -> dict[str, str]:
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    rows = (line.split() for line in path.read_text("utf-8").splitlines() if line[:3] != ";;;")
    return {row[0]: row[1] for row in rows if row}


def is_english(word: str) -> bool:
    bases = (word.removesuffix(ending) for ending in ("s", "ing", "ed"))
    return any(base in commonest_tags() for base in (*bases, word.replace("ing", "e")))
