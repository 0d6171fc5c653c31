"""Scripts that put no spaces between words, and for which there is no segmenter here."""

from collections.abc import Iterator, Sequence

import regex

from keywords.text.chinese import plain
from keywords.text.language import Language, Word, runs

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNIT = regex.compile(rf"([\p{{Katakana}}ー]+|(?=\p{{L}})[{UNSPACED}]\p{{M}}*)|[^{UNSPACED}]+|.")
HIRAGANA = regex.compile(r"\p{Hiragana}")
MAX_PHRASE_LETTERS = 12


class Unspaced(Language):
    """Each letter is a word, so that texts match by their pairs of letters."""

    def __init__(self, script: str) -> None:
        self.script = script

    def words(self, text: str) -> list[Word]:
        return [
            word for unit in UNIT.finditer(text) for word in self.words_within(text, *unit.span())
        ]

    def stem(self, word: str) -> str:
        """A Japanese query in kanji alone is taken for Chinese, so the two must agree."""
        return plain(word) if self.script == "Hiragana" else word

    def chunks(self, text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """Japanese writes its particles and endings in hiragana, and its terms between them."""
        marked = [w._replace(stem="") if HIRAGANA.match(w.stem) else w for w in words]
        return (run for run in runs(marked) if len(run) <= MAX_PHRASE_LETTERS)


JAPANESE = Unspaced("Hiragana")
UNSPACED_LANGUAGES = (JAPANESE, *map(Unspaced, ("Thai", "Lao", "Khmer", "Myanmar")))
