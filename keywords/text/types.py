"""What is kept of a paper's text. Making it takes NLTK; reading it does not."""

from typing import NamedTuple

# Raise this when a change to keywords.text alters its output: every paper is then analysed anew.
VERSION = 3
BREAK = "|"


class Text(NamedTuple):
    title: str
    abstract: str = ""
    keywords: tuple[str, ...] = ()


class Analysis(NamedTuple):
    title_stems: str  # separated by spaces, with BREAK where two words do not make a pair
    other_stems: str
    phrases: list[str]  # stemmed, each once, in order of appearance
    spellings: list[str]  # of each phrase, as written
    sentences: list[list[int]]  # the phrases in the title, the keywords, then each sentence
    acronyms: dict[str, int]  # those that the text defines, each with the place of its long form
