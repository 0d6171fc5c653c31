"""Read queries and running text as papers are indexed, without loading the English tagger."""

from collections.abc import Callable, Sequence

from keywords.text.analyser import joined
from keywords.text.detection import Part, parts_of
from keywords.text.language import Language, Word
from keywords.text.languages import written_in
from keywords.text.types import BREAK

Reader = Callable[[str, Sequence[Word]], str]


def query_readings(text: str) -> list[list[str]]:
    """The streams of stems that indexing could give this text, the likeliest first.

    A few words do not show their language, so each language of their script has a reading.

    >>> query_readings("running waters")[0], ["wass"] in query_readings("Wasser")
    (['run', 'water'], True)
    """
    return readings(text, lambda language: language.stream)


def quotation_readings(text: str) -> list[list[str]]:
    """Likewise, the stems that stand side by side in the stream of any paper that quotes the text.

    >>> quotation_readings("機器學習")
    [['机', '器', '学', '习']]
    """
    return readings(text, lambda language: language.sequence)


def words_with_spans(text: str) -> list[Word]:
    """Where each word starts and ends, and its stem. Stop words and punctuation are left out.

    >>> [tuple(word) for word in words_with_spans("The salt-marshes")]
    [(4, 8, 'salt'), (9, 16, 'marsh')]
    """
    return [
        Word(part.start + start, part.start + end, stem)
        for part in parts_of([text])[0]
        for start, end, stem in part.language.words(part.text)
        if stem not in ("", BREAK)
    ]


def readings(text: str, reader_of: Callable[[Language], Reader]) -> list[list[str]]:
    def read(part: Part, rather: Language | None) -> str:
        language = rather if rather and rather.script == part.language.script else part.language
        return reader_of(language)(part.text, language.words(part.text))

    [parts] = parts_of([text])
    scripts = dict.fromkeys(part.language.script for part in parts)
    choices = [None, *(language for script in scripts for language in written_in(script))]
    streams = (joined(read(part, choice) for part in parts) for choice in choices)
    return [list(stream) for stream in dict.fromkeys(tuple(s.split()) for s in streams)]
