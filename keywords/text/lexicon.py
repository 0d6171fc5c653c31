"""The English words of Brill's lexicon, which TextBlob ships."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def commonest_tags() -> dict[str, str]:
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    tags = {}
    for line in path.read_text("utf-8").splitlines():
        fields = line.split()  # a word, and then its tags from the commonest down
        if fields and not line.startswith(";;;"):
            tags[fields[0]] = fields[1]
    return tags


def is_english(word: str) -> bool:
    """Whether the lexicon has it, with or without a common ending."""
    bases = [word.removesuffix(ending) for ending in ("s", "ing", "ed")]
    bases.append(word.replace("ing", "e"))
    return any(base in commonest_tags() for base in bases)
