"""Sentences of rights and funding, which are passed over even where few records have them."""

from itertools import pairwise

from keywords.text.sentences import SENTENCE_END

# In lower case. Plain searches for these are many times faster than one regular expression.
CUES = (
    "©", "copyright (c)", "copyright 19", "copyright 20", "rights reserved", "creative commons",
    "open access article", "published by elsevier", "permission of the publisher",
    "work was supported", "work is supported", "research was supported", "research is supported",
    "study was supported", "supported in part by", "funded by", "received funding",
    "grant agreement", "conflict of interest", "conflicts of interest", "competing interests",
)  # fmt: skip
NON_LATIN_CUES = (
    "版权所有", "版權所有", "基金资助", "基金資助", "项目资助", "項目資助", "基金项目", "基金項目",
    "حقوق محفوظ", "حقوق این", "حقوق اين", "حمایت مالی", "حمايت مالي", "تعارض منافع",
)  # fmt: skip
LONGEST = 500  # characters; a longer "sentence" is a text without full stops


def without_boilerplate(text: str) -> str:
    """Blanked out, so that the rest keeps its place.

    >>> without_boilerplate("Terns nest. All rights reserved. Gulls too.")
    'Terns nest.                      Gulls too.'
    """
    if not has_cue(text):
        return text
    edges = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    sentences = []
    for start, end in pairwise(edges):
        sentence = text[start:end]
        if len(sentence) <= LONGEST and has_cue(sentence):
            sentence = " " * len(sentence)
        sentences.append(sentence)
    return "".join(sentences)


def has_cue(text: str) -> bool:
    cues = CUES if text.isascii() else CUES + NON_LATIN_CUES
    return any(map(text.lower().__contains__, cues))
