"""English parts of speech and noun-phrase chunks, from NLTK without its data packages."""

from functools import cache, lru_cache
from itertools import groupby

from nltk import RegexpParser, RegexpTagger, Tree, UnigramTagger

from keywords.text.lexicon import commonest_tags

UNKNOWN_WORDS = RegexpTagger(
    [
        (r"[\d.,-]+$", "CD"),
        (r"\W", "SYM"),
        (r".*-.*(ed|ing|al|ic|ive|able|free|wise|like|aware|driven)$", "JJ"),
        (r".*ly$", "RB"),
        (r".*ing$", "VBG"),
        (r".*ed$", "VBN"),
        (r".*(al|ic|ive|ous|able|ible|less)$", "JJ"),
        (r".*[^su]s$", "NNS"),
        (r".*", "NN"),
    ]
)
CHUNKER = RegexpParser("NP: {<JJ|NN|NNS|VBN|VBG>*<NN|NNS>}")
CHUNK_TAGS = {"JJ", "NN", "NNS", "VBN", "VBG"}
SAME_AS = {"NNP": "NN", "NNPS": "NNS", "FW": "NN"}
MAX_RUN = 30  # words; the chunker's time grows with the square of a run


@cache
def tagger() -> UnigramTagger:
    return UnigramTagger(model=commonest_tags(), backoff=UNKNOWN_WORDS)


@lru_cache(maxsize=200_000)
def tag_of(word: str) -> str:
    is_acronym = word[1:] != word[1:].lower() and "-" not in word and word[0].isalnum()
    if is_acronym:
        return "NN"
    [(_, tag)] = tagger().tag([word.lower()])
    return SAME_AS.get(tag, tag)


def tag(tokens: list[str]) -> list[str]:
    """Tag each word alone, then mend the mistakes that would cut or swell a noun phrase."""
    tags = ["", *map(tag_of, tokens), ""]
    for place in range(1, len(tokens) + 1):
        tags[place] = in_context(tags[place - 1], tags[place], tags[place + 1])
    return tags[1:-1]


@cache
def in_context(before: str, current: str, after: str) -> str:
    takes_object = after in ("DT", "PRP$")
    if current in ("NN", "NNS", "JJ") and before in ("PRP", "MD", "WDT"):
        return "VB"  # "we model", "can process", "which results"
    if takes_object and (current == "NNS" or (current == "NN" and before == "TO")):
        return "VB"  # "it reports a", "to model the"
    if current in ("VB", "VBP") and before in ("DT", "JJ", "PRP$", "IN"):
        return "NN"  # "the transfer"
    if current == "VBD" and before in ("DT", "JJ", "IN"):
        return "VBN"  # "a distributed system"
    if current == "VBG" and before in ("NN", "JJ") and not takes_object and after != "JJ":
        return "NN"  # "machine learning"
    if current in ("VBG", "VBN") and before not in ("DT", "JJ", "RB", "IN", ""):
        return "VB"  # "the birds feeding on"
    return current


def noun_phrases(tags: list[str]) -> list[tuple[int, int]]:
    """Where each noun phrase starts and ends."""
    spans = []
    offset = 0
    for chunkable, group in groupby(tags, CHUNK_TAGS.__contains__):
        run = tuple(group)
        if chunkable and len(run) <= MAX_RUN:
            spans += [(offset + start, offset + end) for start, end in chunk(run)]
        offset += len(run)
    return spans


@lru_cache(maxsize=50_000)
def chunk(tags: tuple[str, ...]) -> list[tuple[int, int]]:
    """Few runs of tags occur, so the slow parser sees each of them once."""
    parsed = CHUNKER.parse(list(enumerate(tags)))
    spans = []
    for part in parsed:
        if isinstance(part, Tree):
            places = [place for place, _ in part]
            spans.append((places[0], places[-1] + 1))
    return spans
