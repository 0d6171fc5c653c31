"""Read queries and running text as papers are indexed, without loading the English tagger."""

from collections.abc import Callable, Sequence

from keywords.text.analyser import joined
from keywords.text.detection import Part, parts_of
from keywords.text.language import Language, Word
from keywords.text.languages import written_in
from keywords.text.types import BREAK

Stream = Callable[[str, Sequence[Word]], str]  # from a text and its words to stems


def query_readings(text: str) -> list[list[str]]:
    """The streams of stems that indexing could give this text, the likeliest first.

    A few words do not show their language, so each language of their script has a reading.

    >>> query_readings("running waters")[0], ["wass"] in query_readings("Wasser")
    (['run', 'water'], True)
    """
    return readings(text, lambda language: language.stream)


def likeliest_reading(text: str) -> list[str]:
    """The first of those alone, which is much quicker."""
    [parts] = parts_of([text])
    return stems_in(parts, lambda language: language.stream)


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
    [parts] = parts_of([text])
    return [
        Word(part.start + start, part.start + end, stem)
        for part in parts
        for start, end, stem in part.language.words(part.text)
        if stem not in ("", BREAK)
    ]


def readings(text: str, stream_of: Callable[[Language], Stream]) -> list[list[str]]:
    """The distinct streams: in the detected languages, then in each other of their scripts."""
    [parts] = parts_of([text])
    found = [stems_in(parts, stream_of)]
    for script in dict.fromkeys(part.language.script for part in parts):
        for language in written_in(script):
            stems = stems_in(parts, stream_of, language)
            if stems not in found:
                found.append(stems)
    return found


def stems_in(
    parts: list[Part], stream_of: Callable[[Language], Stream], preferred: Language | None = None
) -> list[str]:
    streams = []
    for part in parts:
        language = part.language
        if preferred and preferred.script == language.script:
            language = preferred
        stream = stream_of(language)
        streams.append(stream(part.text, language.words(part.text)))
    return joined(streams).split()
