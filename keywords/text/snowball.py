"""Languages that are read with a Snowball stemmer and a list of stop words, and no tagger."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache

import Stemmer
from stop_words import AVAILABLE_LANGUAGES, get_stop_words

from keywords.text.language import Language, Word, word_set
from keywords.text.scripts import LATIN


class Snowball(Language):
    """Lists are words separated by spaces.

    `stop_words` adds to the stop-words package's list, and `nouns` takes from it. `links` may
    join two runs of words into a phrase. `boilerplate` is searchable, but never in a phrase.
    """

    def __init__(
        self,
        name: str,
        script: str = LATIN,
        *,
        stop_words: str = "",
        nouns: str = "",
        links: str = "",
        letters: str = "",
        boilerplate: str = "",
    ) -> None:
        self.name = name
        self.script = script
        self.letters = letters
        self.links = word_set(links)
        self.has_stemmer = name in Stemmer.algorithms()
        listed = get_stop_words(name) if name in AVAILABLE_LANGUAGES else []
        self.stop_words = word_set(stop_words).union(listed) - word_set(nouns)
        self.markers = self.stop_words
        self.boilerplate = frozenset(map(self.stem, boilerplate.split()))

    def __repr__(self) -> str:
        return self.name

    def stem(self, word: str) -> str:
        return snowball_stem(self.name, word) if self.has_stemmer else word

    def chunks(self, text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """Short runs. A single word is joined to the next run by a link: "qualité de vie"."""
        words = [w._replace(stem="") if w.stem in self.boilerplate else w for w in words]
        places = {word.start: place for place, word in enumerate(words)}
        found = deque(super().chunks(text, words))
        while found:
            run = found.popleft()
            if found and len(run) == 1 and len(found[0]) < self.max_phrase_words:
                between = text[run[-1].end : found[0][0].start].strip(" '’").lower()
                if between in self.links:
                    next_run = found.popleft()
                    first = places[run[0].start]
                    last = places[next_run[-1].start]
                    run = words[first : last + 1]
            yield run


@lru_cache(maxsize=200_000)
def snowball_stem(language: str, word: str) -> str:
    """A stemmer is cheap to make, and must not be shared between threads."""
    if len(word) <= 3:
        return word
    return Stemmer.Stemmer(language, maxCacheSize=0).stemWord(word) or word
