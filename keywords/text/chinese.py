"""Chinese, segmented and tagged by rjieba in its Simplified form, and shown as written."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import regex

from keywords.text.chinese_words import (
    BOILERPLATE_HEADS,
    GENERAL_WORDS,
    MISTAGGED_NOUNS,
    OUTSIDE_PHRASES,
    PARTICLES,
    PREFIXES,
    STOP_WORDS,
    TRIMMED_ENDS,
)
from keywords.text.language import Language, Phrase, Reading, Word, is_content
from keywords.text.scripts import simplified
from keywords.text.types import BREAK

HAN = regex.compile(r"\p{Han}+")
CHARACTER_OR_TERM = regex.compile(r"\p{Han}|\P{Han}+")
CHARACTERS_OR_OTHERS = regex.compile(r"(\p{Han}+)|\P{Han}+")
SPACE_BY_HAN = regex.compile(r"(?<=\p{Han}) | (?=\p{Han})")
# Taiwan writes 著 for the particle 着 too, as in 隨著; OpenCC leaves it, because of 著作.
TAIWAN_ASPECT = regex.compile(r"(?<=[随接沿朝藉借本跟]|意味|存在|扮演)著")
MAX_PHRASE_WORDS = 5
MAX_PHRASE_CHARACTERS = 12

# By the first letter of rjieba's tag: particles, prepositions, conjunctions, pronouns, ...
FUNCTION_TAGS = "upcryeo"
NOUN_TAGS = "njlsxz"
MODIFIER_TAGS = "vabikhg"
# The segmenter takes "结果表明" and "明显改善" for single words.
REPORTING = regex.compile(
    r"(?:明显|显著|深入|广泛|密切|大幅|重要|主要).+|.+(?:表明|说明|证明|发现)|结果.+"
)
BOILERPLATE = regex.compile(
    r"(?:\L<general>)+|.*\L<heads>", general=GENERAL_WORDS, heads=BOILERPLATE_HEADS
)


class Chinese(Language):
    script = "Han"

    def words(self, text: str) -> list[Word]:
        return [word for word, _ in self.tagged(text)]

    def tagged(self, text: str) -> list[tuple[Word, str]]:
        """Whatever is not in Chinese characters is taken for a noun."""
        found = []
        for stretch in CHARACTERS_OR_OTHERS.finditer(text):
            characters = stretch[1]
            if not characters:
                found += [(word, "x") for word in self.words_within(text, *stretch.span())]
                continue
            start = stretch.start()
            for written, tag in segment(characters):
                end = start + len(written)
                is_function_word = tag[0] in FUNCTION_TAGS and len(written) > 1
                stem = "" if is_function_word or written in STOP_WORDS else written
                found.append((Word(start, end, stem), tag))
                start = end
        return found

    def stream(self, text: str, words: Sequence[Word]) -> str:
        """Words, then characters, whose pairs match however the segmenter cut a term."""
        return f"{super().stream(text, words)} {BREAK} {self.sequence(text, words)}"

    def sequence(self, text: str, words: Sequence[Word]) -> str:
        """Stop words keep their characters, since which are stop words depends on the cutting."""
        parts = []
        for start, end, stem in words:
            if not stem:
                stem = "".join(map(plain, HAN.findall(text, start, end)))
            parts += CHARACTER_OR_TERM.findall(stem)
        return " ".join(part for part in parts if part not in PARTICLES)

    def read(self, text: str) -> Reading:
        tagged = self.tagged(text)
        phrases = [self.phrase(text, words) for words in noun_phrases(tagged)]
        return Reading(self.stream(text, [word for word, _ in tagged]), phrases)

    def phrase(self, text: str, words: Sequence[Word]) -> Phrase:
        """A phrase is the same however it was cut into words."""
        stems, spelling = super().phrase(text, words)
        unspaced = SPACE_BY_HAN.sub("", stems)
        return HAN.sub(lambda run: plain(run[0]), unspaced), spelling

    def word_count(self, phrase: str) -> int:
        """Most words have two characters."""
        characters = sum(map(len, HAN.findall(phrase)))
        other_words = len(HAN.sub(" ", phrase).split())
        return max(1, characters // 2 + other_words)

    def is_boilerplate(self, phrase: str) -> bool:
        return bool(BOILERPLATE.fullmatch(phrase))


CHINESE = Chinese()


@lru_cache(maxsize=20_000)
def plain(characters: str) -> str:
    """In Simplified characters, one for one, so that places in the text stay true."""
    simple = simplified(unicodedata.normalize("NFKC", characters))
    simple = TAIWAN_ASPECT.sub("着", simple)
    return simple if len(simple) == len(characters) else characters


def segment(characters: str) -> list[tuple[str, str]]:
    import rjieba  # its dictionary is large

    tagged = rjieba.tag(plain(characters))
    return [(word, "n" if word in MISTAGGED_NOUNS else tag) for word, tag in tagged]


def fits_a_phrase(tagged: tuple[Word, str]) -> bool:
    word, tag = tagged
    if not is_content(word) or word.stem in OUTSIDE_PHRASES or REPORTING.fullmatch(word.stem):
        return False
    if word.stem in PREFIXES:
        return True
    if tag[0] in NOUN_TAGS:
        return True
    # Terms are full of verbs, such as 学习 in 机器学习, but seldom of those of one character.
    return tag[0] in MODIFIER_TAGS and (tag != "v" or len(word.stem) > 1)


def can_end(word: Word, tag: str, length: int) -> bool:
    is_modifier = tag in ("a", "ad", "b") or word.stem in PREFIXES
    return not is_modifier and not (length > 2 and word.stem in TRIMMED_ENDS)


def noun_phrases(tagged: list[tuple[Word, str]]) -> Iterator[list[Word]]:
    for fits, group in groupby(tagged, fits_a_phrase):
        if not fits:
            continue
        run = list(group)
        while run and not can_end(*run[-1], len(run)):
            run.pop()
        words = [word for word, _ in run]
        characters = sum(min(len(word.stem), 4) for word in words)
        has_noun = any(tag[0] in NOUN_TAGS or tag in ("vn", "an") for _, tag in run)
        if has_noun and len(words) <= MAX_PHRASE_WORDS and 1 < characters <= MAX_PHRASE_CHARACTERS:
            yield words
